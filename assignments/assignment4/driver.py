"""How dfs is called. This runs in the student's process."""

from typing import Any

from grader.problems import Problem
from grader.recording.perform import Function
from grader.recording.watch import Watch


def dfs(function: Function, watch: Watch, problem: Problem, bound: int) -> Any:
    return watch.solution(function(watch.problem(problem), bound, watch.trace("OPEN", "CLOSED")))
