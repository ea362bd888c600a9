"""How each function is called, in the student's process. Without this, inputs go in as they are."""

from typing import Any

from grader.authoring import Function, Problem, Watch


def walk(function: Function, watch: Watch, problem: Problem) -> Any:
    # A watched problem records each expansion in `run.order`.
    return watch.solution(function(watch.problem(problem)))
