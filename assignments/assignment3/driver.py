"""How bfs is called. This runs in the student's process."""

from typing import Any

from grader.problems import Problem
from grader.recording.perform import Function
from grader.recording.watch import Watch


def bfs(function: Function, watch: Watch, problem: Problem) -> Any:
    return watch.solution(function(watch.problem(problem), watch.trace("OPEN", "CLOSED")))
