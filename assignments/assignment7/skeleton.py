"""Assignment 7: more informed search. Read the handout, then check with `grade assignment7`."""


def greedy(problem, trace):
    """Return (path, cost), or None if the search fails. The lowest problem.h(state) goes first.

    Call trace(open, closed) at the top of each pass, before taking a node from OPEN.
    """
    raise NotImplementedError


def local_best_first(problem, trace):
    """Return (path, cost), or None. New children are sorted by f and go to the front of OPEN.

    Call trace(open, closed) at the top of each pass, before taking a node from OPEN.
    """
    raise NotImplementedError


def ida_star(problem, trace):
    """Return (path, cost), or None. Search depth-first, cutting off each f above a threshold.

    Call trace(threshold) at the beginning of each iteration.
    """
    raise NotImplementedError


def improved_astar(problem, trace):
    """Return (path, cost), or None. This is A*, but among nodes with f < f_m the lowest g wins.

    Call trace(open, closed) at the top of each pass, before taking a node from OPEN.
    """
    raise NotImplementedError


if __name__ == "__main__":
    from grader.problems import Graph

    edges = [("S", "A", 2), ("S", "B", 1), ("A", "C", 1), ("A", "D", 4)]
    edges += [("C", "G", 9), ("B", "G", 5), ("D", "G", 2)]
    h = {"S": 5, "A": 2, "B": 5, "C": 7, "D": 6}
    problem = Graph(edges, start="S", goals=["G"], estimates=h)
    print(greedy(problem, print))  # or any other of your searches
