"""How bfs is called. This runs in the student's process."""

from typing import Any

from grader.problems import Problem
from grader.recording.perform import Function
from grader.recording.watch import Watch


def bfs(function: Function, watch: Watch, problem: Problem) -> Any:
    trace = watch.trace(
        "OPEN", "CLOSED", lazy=watch.switches.get("repeats", "refused") != "refused"
    )
    return watch.solution(function(watch.problem(problem), trace))
