"""The four searches of Pacman project 1. The project's own search.py can be graded unchanged."""

import util


def depthFirstSearch(problem):
    """Return the list of actions that leads to a goal. The newest node goes next."""
    util.raiseNotDefined()


def breadthFirstSearch(problem):
    """The oldest node goes next."""
    util.raiseNotDefined()


def uniformCostSearch(problem):
    """The node with the cheapest path goes next."""
    util.raiseNotDefined()


def aStarSearch(problem, heuristic):
    """The node with the lowest sum of its path's cost and heuristic(state, problem) goes next."""
    util.raiseNotDefined()
