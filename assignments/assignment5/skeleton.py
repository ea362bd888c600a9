"""Assignment 5: heuristic search. Read the handout, then check with `grade assignment5`."""


def astar(problem, trace):
    """Return (path, cost), or None if the search fails. The lowest g + problem.h(state) goes first.

    Call trace(open, closed) at the top of each pass, before taking a node from OPEN.
    """
    raise NotImplementedError


def misplaced(board, goal):
    """Return how many tiles are not where goal has them. The blank, 0, is not a tile."""
    raise NotImplementedError


def manhattan(board, goal):
    """Return the sum of the rows and columns between each tile and its square in goal."""
    raise NotImplementedError


if __name__ == "__main__":
    from grader.problems import Graph

    def show(open_, closed):
        print("OPEN", open_, "CLOSED", closed)

    edges = [("s", "A", 6), ("s", "B", 3), ("s", "C", 1)]
    edges += [("C", "B", 1), ("B", "A", 1), ("A", "G", 8)]
    h = {"s": 10, "A": 1, "B": 5, "C": 8, "G": 0}
    print(astar(Graph(edges, start="s", goals=["G"], estimates=h), show))
