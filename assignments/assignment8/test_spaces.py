"""The state spaces. Each test runs once for every case of its function."""

from collections.abc import Iterator
from typing import NamedTuple

from assignments.assignment8 import space_rules
from assignments.common.naming import explained_by
from grader.cases import Case
from grader.checks import Mismatch
from grader.messages import Message, Text, from_json, joined
from grader.model.run import Run

SITUATION = {
    "water_jugs": Message("space.jugs", "the jugs hold {state}"),
    "queens": Message("space.queens", "the queens' columns are {state}"),
    "sliding_puzzle": Message("space.board", "the board is {state}"),
}
AT_FIRST = Message("space.at-first", "At the start {situation}. Your state is {yours}.")
LATER = Message("space.later", "After [{route}] {situation}. Your state is {yours}.")
GOAL = {
    True: Message("space.goal", "It should be a goal."),
    False: Message("space.no-goal", "It should not be a goal."),
}
OPERATORS = Message(
    "space.operators", "The operators that change it should be: {wanted}.\nYours are: {got}."
)
EXTRA = Message("space.extra", "Your {action} leads to {yours}.")
SPLIT = Message(
    "space.split", "After [{route}] the situation is the same, but your state is {yours}."
)
BORROWED = Message(
    "space.borrowed",
    "Code outside your functions that uses grader.problems is not run; write that part yourself.",
)
Route = tuple[str, ...]


class Difference(NamedTuple):
    """Only the message shows a state, so the rest is the same for every representation."""

    what: str
    route: Route
    message: Text


def _differences(case: Case, run: Run, expected: Run) -> Iterator[Difference]:
    """Applies the same operators in both spaces, and compares what can be done next."""
    if "borrows" in run.notes:
        raise Mismatch(BORROWED, early=True)
    if "fault" in run.notes:
        mistake, message = run.notes["fault"]
        raise Mismatch(from_json(message), kind=mistake, whole=mistake, mistake=str(mistake))
    ours, yours = expected.notes["states"], run.notes["states"]
    twins: dict[int, tuple[int, Route]] = {0: (0, ())}  # for each of our states, yours

    def situation(number: int) -> Message:
        return SITUATION[case.function].given(state=ours[number][0])

    def where(number: int) -> Message:
        twin, route = twins[number]
        values = {"route": ", ".join(route), "situation": situation(number), "yours": text(twin)}
        return (LATER if route else AT_FIRST).given(**values)

    def text(twin: int) -> Text:
        return str(yours[twin][0]) if twin < len(yours) else Message("space.new", "a new one")

    waiting = [0]
    for number in waiting:
        twin, route = twins[number]
        if twin >= len(yours):
            message = Message("space.size", "Your space has far more states than the problem has.")
            yield Difference("size", (), message)
            return
        (_, goal, operators), (_, your_goal, your_operators) = ours[number], yours[twin]
        if goal != your_goal:
            yield Difference(f"goal {goal}", route, joined([where(number), GOAL[goal]]))
        if operators is None:  # as deep as the case goes
            continue
        # An operator that changes nothing may be listed or left out.
        wanted = {action: to for action, to in operators.items() if to != number}
        offered = {action: to for action, to in your_operators.items() if to != twin}
        if odd := sorted(wanted.keys() ^ offered.keys()):
            none = Message("space.none", "none")
            right, given = (", ".join(map(repr, it)) or none for it in (wanted, offered))
            lines = [where(number), OPERATORS.given(wanted=right, got=given)]
            for extra in [it for it in offered if it not in wanted][:1]:
                lines.append(EXTRA.given(action=repr(extra), yours=text(offered[extra])))
            yield Difference(f"operators {odd}", route, joined(lines, "\n"))
        for action in filter(offered.__contains__, wanted):
            onward, to = (*route, action), wanted[action]
            if to not in twins:
                twins[to] = offered[action], onward
                waiting.append(to)
            elif twins[to][0] != offered[action]:
                again = SPLIT.given(route=", ".join(onward), yours=text(offered[action]))
                yield Difference("split", onward, joined([where(to), again], "\n"))
    for number, (_, goal, _) in enumerate(ours):
        if goal and number not in twins:
            message = Message("space.missed", "Your operators miss the goal where {situation}.")
            yield Difference("goal missed", (), message.given(situation=situation(number)))


def _report(found: list[Difference], causes: list[Difference]) -> None:
    if found:
        whole = [it[:2] for it in causes]
        exhibit = None if found[0].what == "goal missed" else {"route": list(found[0].route)}
        raise Mismatch(found[0].message, kind=causes[0][:2], whole=whole, exhibit=exhibit)


def test_operators(case: Case, run: Run, expected: Run) -> None:
    found = [it for it in _differences(case, run, expected) if not it.what.startswith("goal")]
    kinds = {it.what.split()[0] for it in found}
    spaces = expected.notes["states"], run.notes["states"]
    with explained_by(case, space_rules.of_operators(case, *spaces, kinds)):
        _report(found, found)


def test_goals(case: Case, run: Run, expected: Run) -> None:
    every = list(_differences(case, run, expected))
    found = [it for it in every if it.what.startswith(("goal", "size"))]
    kinds = {it.what.split()[0] for it in every}
    spaces = expected.notes["states"], run.notes["states"]
    with explained_by(case, space_rules.of_goals(case, *spaces, kinds)):
        # That a goal is out of reach says little about the mistake, but the operators do.
        _report(found, every if found and found[0].what == "goal missed" else found)
