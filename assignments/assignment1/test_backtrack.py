"""BACKTRACK1. Each test runs once for every case."""

from grader import checks
from grader.checks import Mismatch, show
from grader.messages import Message
from grader.model.run import Run
from grader.model.values import spelled
from grader.problems import Problem


def test_order(run: Run, expected: Run, problem: Problem) -> None:
    checks.same_visits(run, expected, problem)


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
        message = Message(
            "rules.start", "Test the start: it is a goal, so the answer is the empty list."
        )
    elif got is None:
        message = Message("rules.none", "You returned None, but the rules {wanted} reach a goal.")
    elif not isinstance(got, list):
        message = Message("rules.shape", "Return a list of rules, or None. You returned {got}.")
    elif got == wanted[::-1]:
        message = Message("rules.backwards", "Your rules are backwards: {got}.")
    else:
        message = _follow(got, problem)
    raise Mismatch(
        message.given(
            wanted=spelled(wanted), got=(spelled if isinstance(got, list) else show)(got)[:300]
        ),
        kind=message.id,
        whole=show(got) if wanted else message.id,
        expected=show(wanted),
        actual=show(got),
    )


def _follow(rules: list[str], problem: Problem) -> Message:
    state = problem.start
    for rule in rules:
        if rule not in problem.rules(state):
            message = Message("rules.illegal", "Your list has {rule}, which is no rule of {state}.")
            return message.given(rule=show(rule), state=repr(state))
        state = problem.apply(rule, state)
    if not problem.is_goal(state):
        message = Message("rules.short", "Your rules end at {node}, which is not a goal.")
        return message.given(node=problem.label(state))
    return Message("rules.other", "Your rules reach a goal, but BACKTRACK1 finds {wanted} first.")
