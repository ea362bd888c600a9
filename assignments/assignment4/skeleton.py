"""Assignment 4: depth-first search. Read the handout, then check with `grade assignment4`."""


def dfs(problem, bound, trace):
    """Return (path, cost), or None if the search fails. Expand no node at depth bound or more.

    Call trace(open, closed) at the top of each pass, before taking a node from OPEN.
    """
    raise NotImplementedError


if __name__ == "__main__":
    from grader.problems import binary_tree

    def show(open_, closed):
        print("OPEN", open_, "CLOSED", closed)

    print(dfs(binary_tree(4, goals=["K"]), 4, show))
