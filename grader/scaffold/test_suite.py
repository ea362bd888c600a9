"""Each test runs once for every case. It can take result, run, expected, problem and case."""

from grader import checks
from grader.model.run import Run
from grader.problems import Problem


def test_order(run: Run, expected: Run) -> None:
    checks.same_order(run, expected)


def test_path(run: Run, expected: Run, problem: Problem) -> None:
    checks.same_path(run, expected, problem)
