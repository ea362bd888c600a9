"""How the four searches are called. This runs in the student's process, before their code."""

from collections.abc import Iterable
from typing import Any

from grader.problems import Graph
from grader.recording import pacman
from grader.recording.pacman import util
from grader.recording.pacman.problem import SearchProblem
from grader.recording.perform import Function
from grader.recording.watch import Watch

if __name__ == "driver":  # and not where keys are built
    pacman.install()


def depthFirstSearch(function: Function, watch: Watch, problem: Graph) -> Any:
    return _search(function, watch, SearchProblem(problem, watch))


breadthFirstSearch = uniformCostSearch = depthFirstSearch


def aStarSearch(function: Function, watch: Watch, problem: Graph) -> Any:
    given = SearchProblem(problem, watch)
    return _search(function, watch, given, given.heuristic)


def _search(function: Function, watch: Watch, problem: SearchProblem, *rest: Any) -> Any:
    util.listeners[:] = [problem.before_pop]
    try:
        actions = function(problem, *rest)
    except NotImplementedError as error:
        # The project's skeleton suggests printing the start's successors before anything else.
        if len(watch.order) <= 1:
            raise
        fault = RuntimeError("the search ended without a return, at util.raiseNotDefined()")
        raise fault.with_traceback(error.__traceback__) from None
    finally:
        util.listeners.clear()
    # The project takes nothing but a list, and a deque would be recorded as one.
    is_other = isinstance(actions, Iterable) and not isinstance(actions, list | str | dict | set)
    return tuple(actions) if is_other and hasattr(actions, "__len__") else actions
