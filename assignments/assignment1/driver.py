"""How backtrack1 is called. This runs in the student's process."""

from typing import Any

from grader.problems import Problem
from grader.recording.perform import Function
from grader.recording.watch import Watch


def backtrack1(function: Function, watch: Watch, problem: Problem, bound: int) -> Any:
    trace = watch.trace("DATALIST", ordered=True)
    return function(watch.problem(problem, revisits=True), [problem.start], bound, trace)
