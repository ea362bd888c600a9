"""How the searches are called. This runs in the student's process."""

from typing import Any

from grader.problems import Problem, State
from grader.problems.base import Successor
from grader.recording.perform import Function
from grader.recording.watch import Watch, WatchedProblem


def ucs(function: Function, watch: Watch, problem: Problem) -> Any:
    trace = watch.trace("OPEN", "CLOSED", lazy=True)
    return watch.solution(function(watch.problem(problem), trace))


def tree_search(function: Function, watch: Watch, problem: Problem) -> Any:
    return function(watch.problem(problem, revisits=True), watch.trace("OPEN"))


def dls(function: Function, watch: Watch, problem: Problem, limit: int) -> Any:
    return function(watch.problem(problem, revisits=True), limit, watch.trace("PATH", ordered=True))


def ids(function: Function, watch: Watch, problem: Problem) -> Any:
    return function(watch.problem(problem, revisits=True), watch.trace("PATH", ordered=True))


def bidirectional(function: Function, watch: Watch, problem: Problem) -> Any:
    labels = watch.entries.labels
    goal = labels[problem.goal] = problem.label(problem.goal)

    class TwoWayProblem(WatchedProblem):
        @property
        def goal(self) -> State:
            watch.goal_tests += 1  # comparing a state with the goal is a goal test too
            return problem.goal

        def predecessors(self, state: State) -> list[Successor]:
            if not isinstance(state, str | tuple):
                raise TypeError(f"problem.predecessors takes a state, not a {type(state).__name__}")
            watch.spend()
            if watch.order[-1:] != [problem.label(state)]:
                watch.record(problem.label(state))
            found = problem.predecessors(state)
            labels.update((before, problem.label(before)) for _, before, _ in found)
            watch.entries.steps.update((problem.label(state), labels[it]) for _, it, _ in found)
            return found

    trace = watch.trace("OPEN", "CLOSED", "OPEN_BACK", "CLOSED_BACK", lazy=True, goal=goal)
    return function(TwoWayProblem(**vars(watch.problem(problem))), trace)
