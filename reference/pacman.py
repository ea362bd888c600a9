"""The four searches of Berkeley's Pacman project 1: one graph search, with four orders of OPEN."""

from collections.abc import Callable
from typing import Any

from grader.recording.pacman import util
from grader.recording.pacman.problem import SearchProblem


def depthFirstSearch(problem: SearchProblem) -> list[str] | None:
    return search(problem, util.Stack())


def breadthFirstSearch(problem: SearchProblem) -> list[str] | None:
    return search(problem, util.Queue())


def uniformCostSearch(problem: SearchProblem) -> list[str] | None:
    return search(problem, util.PriorityQueueWithFunction(lambda node: node[2]))


def aStarSearch(problem: SearchProblem, heuristic: Callable[..., float]) -> list[str] | None:
    open_ = util.PriorityQueueWithFunction(lambda node: node[2] + heuristic(node[0], problem))
    return search(problem, open_)


def search(problem: SearchProblem, open_: Any) -> list[str] | None:
    actions: list[str]
    open_.push((problem.getStartState(), [], 0))  # step 1
    closed = set()
    while not open_.isEmpty():  # step 2
        state, actions, g = open_.pop()  # step 3
        if state in closed:
            continue
        if problem.isGoalState(state):  # step 4
            return list(actions)
        closed.add(state)  # step 5
        for successor, action, cost in problem.getSuccessors(state):  # step 6
            if successor not in closed:  # step 7
                open_.push((successor, [*actions, action], g + cost))
    return None
