"""A student's run and the expected one, pass by pass."""

from dataclasses import replace
from typing import NamedTuple

from grader.model.case import Case
from grader.model.passes import Step, first_difference, steps_of
from grader.model.run import Run

SEQUENCES = ("DATALIST", "PATH")  # tables in which the order of the entries counts


class Aligned(NamedTuple):
    ours: list[Step]
    yours: list[Step]
    parting: int | None  # the first step at which they differ
    by_pass: bool  # otherwise one has no tables, and each step is an expansion


def expected_run(case: Case, reading: str) -> Run:
    """The run that messages speak of, with any expansion that its leniency dropped."""
    lenient, exact = case.expected[reading], case.true_run(reading)
    return lenient if exact.order == lenient.order else exact


def align(expected: Run, run: Run) -> Aligned:
    ours, yours = steps_of(expected), steps_of(replace(run, tables=[]) if run.trace_fault else run)
    by_pass = all(any(step.tables for step in steps) for steps in (ours, yours))
    if not by_pass:
        ours, yours = ([step for step in steps if step.expands] for steps in (ours, yours))
    ordered = any(name in SEQUENCES for shot in expected.tables[:1] for name in shot.tables)
    return Aligned(ours, yours, first_difference(ours, yours, ordered), by_pass)
