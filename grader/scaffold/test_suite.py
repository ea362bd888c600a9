"""Each test runs once for every case. It can take result, run, expected, problem and case."""

from grader.authoring import Problem, Run, same_order, same_path


def test_order(run: Run, expected: Run) -> None:
    same_order(run, expected)


def test_path(run: Run, expected: Run, problem: Problem) -> None:
    same_path(run, expected, problem)
