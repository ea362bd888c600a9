"""Assignment 3: breadth-first search. Read the handout, then check with `grade assignment3`."""


def bfs(problem, trace):
    """Return (path, cost), or None if the search fails.

    Call trace(open, closed) at the top of each pass, before taking a node from OPEN.
    """
    raise NotImplementedError


if __name__ == "__main__":
    from grader.problems import binary_tree

    def show(open_, closed):
        print("OPEN", open_, "CLOSED", closed)

    print(bfs(binary_tree(3, goals=["E"]), show))
