"""The heuristic: it never overestimates, and it saves A* enough work."""

from functools import lru_cache
from math import ceil
from operator import le
from statistics import fmean
from typing import Any

from assignments.assignment8 import estimate_rules
from assignments.common.naming import explained_by
from grader.cases import Case
from grader.checks import Mismatch, is_number, show
from grader.messages import Message, Text, joined
from grader.model.run import Run
from grader.model.verdict import remark
from grader.problems import Board, SlidingPuzzle
from grader.problems.effort import ALL, ROUNDING, Effort, effort, listed, lookup

ALONE = Message("heuristic.alone", "Your heuristic must depend on the board and the goal alone.")
NAMES = {
    "Yours": Message("heuristic.yours", "Yours     "),
    "Manhattan": Message("heuristic.manhattan", "Manhattan "),
    "Suggested": Message("heuristic.suggested", "Suggested "),
    "Conflict": Message("heuristic.conflict", "Linear conflict "),
    "Patterns": Message("heuristic.patterns", "Two pattern databases "),
    "Perfect": Message("heuristic.perfect", "The true distance "),
}


def _on_board(case: Case, index: int, *sentences: Text) -> Text:
    goal = case.inputs["goal"]
    board = listed(case.inputs["boards"], goal)[index]
    return joined([joined(sentences), *SlidingPuzzle(board, goal).drawn()], "\n")


def _never_overestimates(case: Case, run: Run) -> None:
    values, distances = run.notes["values"], bytes.fromhex(case.facts["distances"])
    numbers = len(values) == len(distances) and set(map(type, values)) <= {int, float}
    if numbers and min(values) >= 0 and all(map(le, values, distances)):
        return  # as below, but quicker
    # The board nearest to the goal is the easiest to follow by hand.
    faults = sorted(
        (distance, index)
        for index, (value, distance) in enumerate(zip(values, distances, strict=True))
        if type(value) not in (int, float) or not 0 <= value <= distance + ROUNDING
    )
    if faults:
        distance, index = faults[0]
        gives = Message("heuristic.gives", "On this board your heuristic gives {got}.")
        said = [gives.given(got=show(value := values[index]))]
        if is_number(value) and value > distance:
            message = Message(
                "heuristic.over", "That overestimates: the true distance is {distance}."
            )
            said.append(message.given(distance=distance))
        else:
            said.append(Message("heuristic.number", "It should be a number, 0 or more."))
        if len(faults) > 1:
            message = Message(
                "heuristic.often", "It goes wrong on {count} of these {total} boards."
            )
            said.append(message.given(count=f"{len(faults):,}", total=f"{len(values):,}"))
        signs = [(i, float(values[i]) if is_number(values[i]) else None) for _, i in faults[:1000]]
        shown = _on_board(case, index, *said)
        raise Mismatch(shown, kind=signs[:20], whole=signs, exhibit={"item": index})


def _keeps_its_answers(case: Case, run: Run) -> None:
    if run.kept_state:
        raise Mismatch(ALONE, safe=True)
    indices = range(0, len(values := run.notes["values"]), run.notes["step"])
    for index, first in zip(indices, run.notes["first"], strict=True):
        if first != values[index]:
            message = Message(
                "heuristic.fickle", "On this board your heuristic gave {first}, and later {got}."
            )
            message = message.given(first=show(first), got=values[index])
            raise Mismatch(_on_board(case, index, message, ALONE), kind="fickle", whole="fickle")
    if run.notes["was_fickle"]:
        message = Message(
            "heuristic.was-fickle",
            "In an earlier case it gave two different estimates for one board.",
        )
        raise Mismatch(joined([ALONE, message]), kind="fickle", whole="fickle", safe=True)


@lru_cache(maxsize=8)  # the four rungs of a case share one count
def _efforts(goal: Board, boards: str, puzzles: tuple[Any, ...], values: Any) -> list[Effort]:
    """A sample holds every board that A* generates with Manhattan distance. A search that would
    go beyond those is given the benefit of the doubt."""
    estimates = lookup(boards, goal, values)
    return [effort(start, moves, estimates) for start, moves in puzzles]


def _figures(name: str, efforts: list[Effort]) -> Message:
    message = Message(
        "heuristic.figures",
        "{name} {count} expanded, effective branching factor {factor}, penetrance {penetrance}",
    )
    return message.given(
        name=NAMES[name],
        count=f"{sum(it.expanded for it in efforts):,}",
        factor=f"{fmean(it.branching_factor for it in efforts):.3f}",
        penetrance=f"{fmean(it.penetrance for it in efforts):.4f}",
    )


def _rung(case: Case, run: Run, name: str, share: float, at_least: int = 1) -> Text:
    """The heuristic is admissible, and saves this share of what the handout's suggestion saves."""
    with explained_by(case, estimate_rules.of_overestimates(case, run)):
        _never_overestimates(case, run)
    _keeps_its_answers(case, run)
    goal, boards, puzzles = case.inputs.values()
    efforts = _efforts(goal, boards, tuple(puzzles.items()), tuple(run.notes["values"]))
    known = {name: [Effort(*it) for it in case.facts[name]] for name in ("Manhattan", "Suggested")}
    manhattan, suggested, yours = (sum(e.expanded for e in it) for it in (*known.values(), efforts))
    allowed = manhattan - max(at_least, ceil(share * (manhattan - suggested)))
    every = {"Yours": efforts} | known
    figures = joined((_figures(*it) for it in every.items() if boards == ALL), "\n")
    if yours <= allowed:
        return figures
    count = f"{yours:,}" if yours <= manhattan else Message("heuristic.more", "more")
    message = Message(
        "heuristic.rung",
        "A* expands {manhattan} boards with Manhattan distance, and {count} with "
        "yours. The rung '{rung}' allows {allowed}.",
    )
    message = message.given(
        manhattan=f"{manhattan:,}", count=count, rung=name, allowed=f"{allowed:,}"
    )
    values = [float(it) for it in run.notes["values"][:1000]]
    with explained_by(case, estimate_rules.of_weakness(case, run)):
        # A different formula can cost A* as much, so it is the estimates that tell.
        raise Mismatch(joined([message, figures], "\n"), kind=values, whole=values)


def test_admissible(case: Case, run: Run) -> None:
    if figures := _rung(case, run, "admissible", 0, at_least=0):
        message = Message(
            "heuristic.admissible",
            "Admissible on all {boards} boards of this goal. A* on {count} puzzles:",
        )
        count = len(case.inputs["puzzles"])
        said = message.given(boards=f"{len(run.notes['values']):,}", count=count)
        goal, boards, puzzles = case.inputs.values()
        efforts = _efforts(goal, boards, tuple(puzzles.items()), tuple(run.notes["values"]))
        yours = sum(it.expanded for it in efforts)
        remark(joined([said, figures, _chase(case, yours)], "\n"), yours)


def _chase(case: Case, yours: int) -> Text:
    """A key from an earlier kit has none of these."""
    names = [it for it in ("Conflict", "Patterns", "Perfect") if it in case.facts]
    counts = {name: sum(Effort(*it).expanded for it in case.facts[name]) for name in names}
    line = Message("heuristic.known", "{name} {count} expanded")
    lines: list[Text] = [
        line.given(name=NAMES[name], count=f"{it:,}") for name, it in counts.items()
    ]
    if ahead := [it for it in counts.values() if it < yours]:
        goal = Message("heuristic.next", "Yours expands {yours}. The next to reach is {next}.")
        lines.append(goal.given(yours=f"{yours:,}", next=f"{max(ahead):,}"))
    elif counts:
        lines.append(Message("heuristic.best", "No admissible heuristic expands fewer than yours."))
    return joined(
        [Message("heuristic.chase", "To chase, for no more points:"), *lines] if lines else [], "\n"
    )


def test_better(case: Case, run: Run) -> None:
    _rung(case, run, "better", 0)


def test_halfway(case: Case, run: Run) -> None:
    _rung(case, run, "halfway", 0.5)


def test_target(case: Case, run: Run) -> None:
    _rung(case, run, "target", 1)
