"""How bfs is called. This runs in the student's process."""

from typing import Any

from grader.child.perform import Function
from grader.child.watch import Watch
from grader.problems import Problem


def bfs(function: Function, watch: Watch, problem: Problem) -> Any:
    return watch.solution(function(watch.problem(problem), watch.trace("OPEN", "CLOSED")))
