"""Assignment 6: more uninformed search. Read the handout, then check with `grade assignment6`."""


def ucs(problem, trace):
    """Return (path, cost), or None if the search fails. The lowest g goes first.

    Call trace(open, closed) at the top of each pass, before taking a node from OPEN.
    """
    raise NotImplementedError


def tree_search(problem, trace):
    """Return (path, cost), or None. The lowest g goes first, and no successor is ever left out.

    Call trace(open) at the top of each pass, before taking a node from OPEN.
    """
    raise NotImplementedError


def dls(problem, limit, trace):
    """Return (path, cost); or "cutoff" if the limit stopped a branch; or else None.

    Call trace(path) on visiting each node, with the states from the start to that node.
    """
    raise NotImplementedError


def ids(problem, trace):
    """Return (path, cost), or None. Search with the limits 0, 1, 2, ... while there is a cutoff.

    Call trace(path) on visiting each node, in every iteration.
    """
    raise NotImplementedError


def bidirectional(problem, trace):
    """Return (path, cost), or None. Search on from problem.start and back from problem.goal.

    Call trace(open, closed, open_back, closed_back) at the top of each pass.
    """
    raise NotImplementedError


if __name__ == "__main__":
    from grader.problems import Graph

    edges = [("S", "A", 1), ("S", "B", 5), ("S", "C", 4), ("S", "G", 12)]
    edges += [("A", "B", 1), ("B", "G", 7)]
    problem = Graph(edges, start="S", goals=["G"])
    print(ucs(problem, print))  # or any other of your searches
