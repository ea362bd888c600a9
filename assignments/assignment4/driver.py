"""How dfs is called. This runs in the student's process."""

from typing import Any

from grader.child.perform import Function
from grader.child.watch import Watch
from grader.problems import Problem


def dfs(function: Function, watch: Watch, problem: Problem, bound: int) -> Any:
    return watch.solution(function(watch.problem(problem), bound, watch.trace("OPEN", "CLOSED")))
