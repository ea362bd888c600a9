"""How backtrack1 is called. This runs in the student's process."""

from typing import Any

from grader.child.perform import Function
from grader.child.watch import Watch
from grader.problems import Problem


def backtrack1(function: Function, watch: Watch, problem: Problem, bound: int) -> Any:
    trace = watch.trace("DATALIST", ordered=True)
    return function(watch.problem(problem), [problem.start], bound, trace)
