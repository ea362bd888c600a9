"""The four searches of the Pacman project. Each test runs once for every case."""

import math
from typing import Any

from grader import checks
from grader.cases import Case
from grader.checks import Mismatch, show
from grader.messages import Message
from grader.model.run import Run
from grader.model.values import spelled
from grader.problems import Problem


def test_order(case: Case, run: Run, expected: Run) -> None:
    if "f" in case.facts:  # a maze, where ties cannot be avoided
        checks.best_first_order(run, case.facts["f"], case.facts["best"])
    else:
        checks.same_order(run, expected)


def test_path(case: Case, run: Run, expected: Run, problem: Problem) -> None:
    wanted, got = expected.result, run.result
    message = _fault(got, wanted, problem, has_ties="f" in case.facts)
    if not wanted and not message and not run.tested_goal:
        message = Message("actions.guess", "You returned [] without testing the start.")
    if not wanted and not message and run.order:
        message = Message("actions.idle", "The start is a goal, so nothing should be expanded.")
    if message:
        worded = show if message.id == "actions.shape" else spelled
        raise Mismatch(
            message.given(wanted=worded(wanted), got=worded(got)[:300]),
            kind=message.id,
            whole=show(got),
            expected=show(wanted),
            actual=show(got),
        )


def _fault(got: Any, wanted: list[str], problem: Problem, has_ties: bool) -> Message | None:
    if not isinstance(got, list):
        return Message("actions.shape", "Return a list of actions: {wanted}. You returned {got}.")
    if isinstance(cost := _cost(got, problem), Message):
        return cost
    best = _cost(wanted, problem)
    assert not isinstance(best, Message)
    if got == wanted or (has_ties and math.isclose(cost, best)):
        return None
    message = Message(
        "actions.other", "Your actions {got} cost {cost}. This search finds {wanted}, for {best}."
    )
    return message.given(cost=cost, best=best)


def _cost(actions: list[Any], problem: Problem) -> float | Message:
    state, total = problem.start, 0.0
    for action in actions:
        steps = [it for it in problem.successors(state) if it[0] == action]
        if not steps:
            message = Message("actions.illegal", "Your list has {action}, which {node} lacks.")
            return message.given(action=show(action), node=problem.label(state))
        state, total = steps[0][1], total + steps[0][2]
    if not problem.is_goal(state):
        message = Message("actions.short", "Your actions end at {node}, which is not a goal.")
        return message.given(node=problem.label(state))
    return total
