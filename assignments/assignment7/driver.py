"""How the searches are called. This runs in the student's process."""

from numbers import Real
from typing import Any

from grader.messages import Message
from grader.problems import Problem
from grader.recording.perform import Function
from grader.recording.tables import Unreadable
from grader.recording.watch import Watch


def greedy(function: Function, watch: Watch, problem: Problem) -> Any:
    trace = watch.trace("OPEN", "CLOSED", lazy=True)
    return watch.solution(function(watch.problem(problem), trace))


improved_astar = greedy


def local_best_first(function: Function, watch: Watch, problem: Problem) -> Any:
    return watch.solution(function(watch.problem(problem), watch.trace("OPEN", "CLOSED")))


def ida_star(function: Function, watch: Watch, problem: Problem) -> Any:
    def read(*given: Any, **named: Any) -> dict[str, list[str]]:
        match [*given, *named.values()]:
            case [Real() as threshold]:
                return {"THRESHOLD": [f"{float(threshold):.12g}"]}
        raise Unreadable(Message("trace.threshold", "It takes one number: call trace(threshold)."))

    return function(watch.problem(problem, revisits=True), watch.recorder(read, ordered=True))
