"""Assignment 11: the weak methods. Read the handout, then check with `grade assignment11`."""


def generate_and_test(domains, test):
    """Return the first tuple, with one value from each domain, that passes test; or None."""
    raise NotImplementedError


def forward_checking(domains, allowed, trace):
    """Return a dict with a value for each variable, or None if there is no solution.

    Call trace(assignment, domains) on entering each call.
    """
    raise NotImplementedError


def weighted_astar(problem, weight, trace):
    """Return (path, cost), or None. The lowest g + weight * problem.h(state) goes first.

    Call trace(open, closed) at the top of each pass, before taking a node from OPEN.
    """
    raise NotImplementedError


def diag(size, row, column):
    """Return the length of the longer diagonal through the square. Rows and columns start at 1."""
    raise NotImplementedError


def queens(size, trace):
    """Return the queens' columns, row by row, or None. Try the smallest diag first.

    Call trace(placed) on entering each call.
    """
    raise NotImplementedError


def distinct_boards(board, plies):
    """Return one board for each position that lies so many plies ahead, symmetry aside."""
    raise NotImplementedError


if __name__ == "__main__":
    print(generate_and_test([[1, 2, 3], [1, 2, 3]], lambda pair: sum(pair) == 5))
