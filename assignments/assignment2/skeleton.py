"""Assignment 2: general graph search. Read the handout, then check with `grade assignment2`."""


def ggs(problem, priority, trace):
    """Return (path, cost), or None if the search fails. The lowest priority(state, g) goes first.

    Call trace(open, closed, parent) at the top of each pass, before taking a node from OPEN.
    """
    raise NotImplementedError


if __name__ == "__main__":
    from grader.problems import Graph

    def show(open_, closed, parent):
        print("OPEN", open_, "CLOSED", closed, "parent", parent)

    edges = [("s", "n3", 3), ("s", "n6", 3), ("s", "n1", 1), ("n3", "n2", 1), ("n2", "n4", 1)]
    edges += [("n2", "n5", 1), ("n6", "n4", 1), ("n6", "n7", 1), ("n1", "n2", 1)]
    rank = ["s", "n3", "n2", "n6", "n1", "n4", "n5", "n7"]
    print(ggs(Graph(edges, start="s", goals=["n4"]), lambda state, g: rank.index(state), show))
