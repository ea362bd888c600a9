"""GGS. Each test runs once for every case. The tables include the parent pointers."""

from grader import checks
from grader.cases import Case
from grader.model.run import Run
from grader.problems import Problem


def test_order(run: Run, expected: Run) -> None:
    checks.same_order(run, expected)


def test_tables(run: Run, expected: Run) -> None:
    checks.same_tables(run, expected)


def test_path(case: Case, run: Run, expected: Run, problem: Problem) -> None:
    checks.same_path(run, expected, problem, best=case.facts.get("best"))
