"""Assignment 8: modelling and heuristics. Read the handout, then check with `grade assignment8`."""


def water_jugs(capacities, target):
    """Return (start, successors, is_goal). The actions are "fill 0", "empty 0", "pour 0 1", ..."""
    raise NotImplementedError


def queens(n):
    """Return (start, successors, is_goal). The actions are "column 1" to "column n"."""
    raise NotImplementedError


def sliding_puzzle(board, goal, width):
    """Return (start, successors, is_goal). The blank moves "left", "up", "right" or "down"."""
    raise NotImplementedError


def is_admissible(problem, states):
    """Return whether problem.h never exceeds the true cost to a goal, in any of the states."""
    raise NotImplementedError


def is_consistent(problem, states):
    """Return whether problem.h is 0 at every goal, and never drops by more than a step costs."""
    raise NotImplementedError


def solvable(board, goal):
    """Return whether the square board can be slid into the goal. Do not search."""
    raise NotImplementedError


def heuristic(board, goal):
    """Return an estimate of the 8-puzzle's moves that beats Manhattan but never overestimates."""
    raise NotImplementedError


if __name__ == "__main__":
    start, successors, is_goal = water_jugs((4, 3), 2)
    print(start, is_goal(start), list(successors(start)))
