"""How each function is called, in the student's process. Without this, inputs go in as they are."""

from typing import Any

from grader.child.perform import Function
from grader.child.watch import Watch
from grader.problems import Problem


def walk(function: Function, watch: Watch, problem: Problem) -> Any:
    # A watched problem records each expansion in `run.order`.
    return watch.solution(function(watch.problem(problem)))
