"""BACKTRACK1. Each test runs once for every case."""

from grader import checks
from grader.checks import Mismatch, show
from grader.model.run import Run
from grader.problems import Problem


def test_order(run: Run, expected: Run) -> None:
    checks.same_order(run, expected)


def test_tables(run: Run, expected: Run) -> None:
    checks.same_tables(run, expected, ordered=True)


def test_path(run: Run, expected: Run, problem: Problem) -> None:
    wanted = expected.result
    if wanted is None:
        return checks.searched_everything(run, expected)
    got = list(run.result) if isinstance(run.result, list | tuple) else run.result
    if got == wanted and run.tested_goal:
        return None
    if not wanted:
        kind, message = "start", "Test the start: it is a goal, so the answer is the empty list."
    elif got is None:
        kind, message = "none", f"You returned None, but the rules {show(wanted)} reach a goal."
    elif not isinstance(got, list):
        kind, message = "shape", f"Return a list of rules, or None. You returned {show(got)}."
    elif got == wanted[::-1]:
        kind, message = "backwards", f"Your rules are backwards: {show(got)}."
    else:
        kind, message = _follow(got, wanted, problem)
    whole = kind if not wanted else show(got)
    raise Mismatch(message, kind=kind, whole=whole, expected=show(wanted), actual=show(got))


def _follow(rules: list[str], wanted: list[str], problem: Problem) -> tuple[str, str]:
    state = problem.start
    for rule in rules:
        if rule not in problem.rules(state):
            return "illegal", f"Your list has {show(rule)}, which is no rule of {state!r}."
        state = problem.apply(rule, state)
    if not problem.is_goal(state):
        return "short", f"Your rules end at {problem.label(state)}, which is not a goal."
    return "other", f"Your rules reach a goal, but BACKTRACK1 finds {show(wanted)} first."
