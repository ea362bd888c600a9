"""Assignment 10: AND/OR graphs and games. Read the handout, then `grade assignment10`."""


def label_nodes(problem):
    """Return a dict from the start and every node below it to whether that node is solved."""
    raise NotImplementedError


def ao_star(problem):
    """Return (solution, cost), or None if the start is unsolvable.

    solution is a dict from each node of the solution graph to the children of its connector.
    """
    raise NotImplementedError


def minimax(problem, depth):
    """Return (value, move) for problem.start, looking depth moves ahead."""
    raise NotImplementedError


def alphabeta(problem, depth, cutoff):
    """Return what minimax does, from fewer leaves.

    Call cutoff(state, "alpha") when a MIN node stops, and cutoff(state, "beta") when a MAX does.
    """
    raise NotImplementedError


def open_lines(board):
    """Return the lines open for X less those open for O; 100 if X has won, -100 if O has."""
    raise NotImplementedError


if __name__ == "__main__":
    from grader.problems.games import game_tree

    print(minimax(game_tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]), 2))
