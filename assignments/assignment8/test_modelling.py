"""State spaces, checks and the heuristic. Each test runs once for every case of its function."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from operator import le
from statistics import fmean
from typing import Any, NamedTuple

from grader.cases import Case
from grader.checks import Mismatch, is_number, show
from grader.model.run import Run
from grader.model.verdict import remark
from grader.problems import Board, SlidingPuzzle
from grader.problems.effort import ALL, ROUNDING, Effort, effort, listed, lookup

# The state spaces

SITUATION = {
    "water_jugs": "the jugs hold",
    "queens": "the queens' columns are",
    "sliding_puzzle": "the board is",
}
Route = tuple[str, ...]


class Difference(NamedTuple):
    """Only the message shows a state, so the rest is the same for every representation."""

    what: str
    route: Route
    message: str


def _differences(case: Case, run: Run, expected: Run) -> Iterator[Difference]:
    """Applies the same operators in both spaces, and compares what can be done next."""
    if "fault" in run.notes:
        raise Mismatch(str(run.notes["fault"]), kind="unusable", whole="unusable")
    ours, yours = expected.notes["states"], run.notes["states"]
    twins: dict[int, tuple[int, Route]] = {0: (0, ())}  # for each of our states, yours

    def where(number: int) -> str:
        twin, route = twins[number]
        when = f"After [{', '.join(route)}]" if route else "At the start"
        return f"{when} {SITUATION[case.function]} {ours[number][0]}. Your state is {text(twin)}."

    def text(twin: int) -> str:
        return str(yours[twin][0]) if twin < len(yours) else "a new one"

    waiting = [0]
    for number in waiting:
        twin, route = twins[number]
        if twin >= len(yours):
            yield Difference("size", (), "Your space has far more states than the problem has.")
            return
        (_, goal, operators), (_, your_goal, your_operators) = ours[number], yours[twin]
        if goal != your_goal:
            verdict = "should be a goal" if goal else "should not be a goal"
            yield Difference(f"goal {goal}", route, f"{where(number)} It {verdict}.")
        if operators is None:  # as deep as the case goes
            continue
        # An operator that changes nothing may be listed or left out.
        wanted = {action: to for action, to in operators.items() if to != number}
        offered = {action: to for action, to in your_operators.items() if to != twin}
        if odd := sorted(wanted.keys() ^ offered.keys()):
            right, given = (", ".join(map(repr, it)) or "none" for it in (wanted, offered))
            lists = f"The operators that change it should be: {right}.\nYours are: {given}."
            if extra := [it for it in offered if it not in wanted]:
                lists += f"\nYour {extra[0]!r} leads to {text(offered[extra[0]])}."
            yield Difference(f"operators {odd}", route, f"{where(number)}\n{lists}")
        for action in filter(offered.__contains__, wanted):
            onward, to = (*route, action), wanted[action]
            if to not in twins:
                twins[to] = offered[action], onward
                waiting.append(to)
            elif twins[to][0] != offered[action]:
                again = f"After [{', '.join(onward)}] the situation is the same"
                message = f"{where(to)}\n{again}, but your state is {text(offered[action])}."
                yield Difference("split", onward, message)
    for number, (situation, goal, _) in enumerate(ours):
        if goal and number not in twins:
            message = f"Your operators miss the goal where {SITUATION[case.function]} {situation}."
            yield Difference("goal missed", (), message)


def _report(found: list[Difference], causes: list[Difference]) -> None:
    if found:
        raise Mismatch(found[0].message, kind=causes[0][:2], whole=[it[:2] for it in causes])


def test_operators(case: Case, run: Run, expected: Run) -> None:
    found = [it for it in _differences(case, run, expected) if not it.what.startswith("goal")]
    _report(found, found)


def test_goals(case: Case, run: Run, expected: Run) -> None:
    every = list(_differences(case, run, expected))
    found = [it for it in every if it.what.startswith(("goal", "size"))]
    # That a goal is out of reach says little about the mistake, but the operators do.
    _report(found, every if found and found[0].what == "goal missed" else found)


# The three questions that are answered True or False


def test_answers(case: Case, run: Run, expected: Run) -> None:
    """Every case has both answers in it. `facts` gives the reason for each."""
    wanted = expected.result
    names = list(wanted) if isinstance(wanted, dict) else range(len(wanted))
    got = [show(bool(it) if it in (0, 1) else it) for it in (run.result[name] for name in names)]
    for name, answer, reason in zip(names, got, case.facts["reasons"], strict=True):
        if answer != show(wanted[name]):
            subject = name if isinstance(name, str) else "this board"
            message = f"For {subject} you answer {answer}; it should be {wanted[name]}.{reason}"
            raise Mismatch(message, kind=got, whole=got, expected=show(wanted[name]), actual=answer)


# The heuristic


def _on_board(case: Case, index: int, message: str) -> str:
    goal = case.inputs["goal"]
    board = listed(case.inputs["boards"], goal)[index]
    return "\n".join([message, *SlidingPuzzle(board, goal).describe()])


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
        message = f"On this board your heuristic gives {show(value := values[index])}."
        if is_number(value) and value > distance:
            message += f" That overestimates: the true distance is {distance}."
        else:
            message += " It should be a number, 0 or more."
        if len(faults) > 1:
            message += f" It goes wrong on {len(faults):,} of these {len(values):,} boards."
        signs = [(i, float(values[i]) if is_number(values[i]) else None) for _, i in faults[:1000]]
        raise Mismatch(_on_board(case, index, message), kind=signs[:20], whole=signs)


def _keeps_its_answers(case: Case, run: Run) -> None:
    if run.kept_state:
        raise Mismatch("Your heuristic must depend on the board and the goal alone.", safe=True)
    indices = range(0, len(values := run.notes["values"]), run.notes["step"])
    for index, first in zip(indices, run.notes["first"], strict=True):
        if first != values[index]:
            message = f"On this board your heuristic gave {show(first)}, and later {values[index]}."
            message += " It must depend on the board and the goal alone."
            raise Mismatch(_on_board(case, index, message), kind="fickle", whole="fickle")


@lru_cache(maxsize=8)  # the four rungs of a case share one count
def _efforts(goal: Board, boards: str, puzzles: tuple[Any, ...], values: Any) -> list[Effort]:
    """A sample holds every board that A* generates with Manhattan distance. A search that would
    go beyond those is given the benefit of the doubt."""
    estimates = lookup(boards, goal, values)
    return [effort(start, moves, estimates) for start, moves in puzzles]


def _figures(name: str, efforts: list[Effort]) -> str:
    return (
        f"{name:<10} {sum(it.expanded for it in efforts):,} expanded, "
        f"effective branching factor {fmean(it.branching_factor for it in efforts):.3f}, "
        f"penetrance {fmean(it.penetrance for it in efforts):.4f}"
    )


def _rung(case: Case, run: Run, name: str, share: float, at_least: int = 1) -> str:
    """The heuristic is admissible, and saves this share of what the handout's suggestion saves."""
    _never_overestimates(case, run)
    _keeps_its_answers(case, run)
    goal, boards, puzzles = case.inputs.values()
    efforts = _efforts(goal, boards, tuple(puzzles.items()), tuple(run.notes["values"]))
    known = {name: [Effort(*it) for it in case.facts[name]] for name in ("Manhattan", "Suggested")}
    manhattan, suggested, yours = (sum(e.expanded for e in it) for it in (*known.values(), efforts))
    allowed = manhattan - max(at_least, ceil(share * (manhattan - suggested)))
    figures = "\n".join(_figures(*it) for it in ({"Yours": efforts} | known).items())
    if yours <= allowed:
        return figures
    count = f"{yours:,}" if yours <= manhattan else "more"
    message = f"A* expands {manhattan:,} boards with Manhattan distance, and {count} with yours. "
    message += f"The rung {name!r} allows {allowed:,}."
    raise Mismatch(f"{message}\n{figures}" if boards == ALL else message, kind=count, whole=count)


def test_admissible(case: Case, run: Run) -> None:
    figures = _rung(case, run, "admissible", 0, at_least=0)
    if case.inputs["boards"] == ALL:
        count = len(case.inputs["puzzles"])
        remark(f"Admissible on {ALL} boards of this goal. A* on {count} puzzles:\n{figures}")


def test_better(case: Case, run: Run) -> None:
    _rung(case, run, "better", 0)


def test_halfway(case: Case, run: Run) -> None:
    _rung(case, run, "halfway", 0.5)


def test_target(case: Case, run: Run) -> None:
    _rung(case, run, "target", 1)
