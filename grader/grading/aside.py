"""For one submission, pytest loads and judges in a fork while this process runs the code."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from grader.messages import use_language

if TYPE_CHECKING:
    from grader.model.case import Case
    from grader.model.run import Run
    from grader.model.verdict import Verdict


def judge_aside(receive: Callable[[], Any]) -> "dict[str, Verdict]":
    """It is sent the language, the assignment and the cases, then each case's name and run."""
    from grader.judging.judge import Judge
    from grader.judging.suite import choose_reading

    language, assignment, cases = receive()
    use_language(*language)
    runs: dict[str, Run] = {}

    def run_of(case: "Case") -> "Run":
        while case.name not in runs:
            runs.update([receive()])
        return runs[case.name]

    @cache
    def reading_of(function: str) -> str:
        own = [it for it in cases if it.function == function]
        if len(readings := {name for it in own for name in it.expected}) == 1:
            return str(readings.pop())  # so its tests need not wait for its last run
        return choose_reading(own, {it.name: run_of(it) for it in own})

    return Judge(assignment, cases).verdicts_when(lambda it: (run_of(it), reading_of(it.function)))
