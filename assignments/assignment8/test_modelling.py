"""State spaces, checks and the heuristic. Each test runs once for every case of its function."""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import inf
from statistics import fmean
from typing import Any

from grader.cases import Case
from grader.checks import Mismatch, is_number, show
from grader.problems import Board, SlidingPuzzle
from grader.problems.effort import ROUNDING, Effort, effort, every_board
from grader.run import Run
from grader.verdict import remark

# What is wrong, the operators that lead there, and the message. Only the message shows a state.
Difference = tuple[str, tuple[str, ...], str]


def differences(run: Run, expected: Run) -> Iterator[Difference]:
    """Applies the same operators in both spaces, and compares what can be done next."""
    if "fault" in run.notes:
        raise Mismatch(str(run.notes["fault"]), kind="unusable", whole="unusable")
    ours, yours = expected.notes["states"], run.notes["states"]
    twins: dict[int, tuple[int, tuple[str, ...]]] = {0: (0, ())}
    waiting = [0]
    for number in waiting:
        twin, route = twins[number]
        if twin >= len(yours):
            yield "too many", (), "Your space has far more states than the problem has."
            return
        (_, goal, operators), (text, your_goal, your_operators) = ours[number], yours[twin]
        where = f"{_after(route)} your state is {text}."
        if goal != your_goal:
            verdict = "should be a goal" if goal else "should not be a goal"
            yield f"goal {goal}", route, f"{where} It {verdict}."
        # An operator that changes nothing may be listed or left out.
        wanted = {action: to for action, to in operators.items() if to != number}
        offered = {action: to for action, to in your_operators.items() if to != twin}
        for action in sorted(wanted.keys() | offered.keys()):
            onward = (*route, action)
            if action not in offered:
                yield "lacks", onward, f"{where} {action!r} should lead on from it, but does not."
            elif action not in wanted:
                useful = ", ".join(wanted) or "none"
                message = f"{action!r} should not lead on from it. Those that do: {useful}."
                yield "offers", onward, f"{where} {message}"
            elif wanted[action] not in twins:
                twins[wanted[action]] = offered[action], onward
                waiting.append(wanted[action])
            elif (first := twins[wanted[action]])[0] != offered[action]:
                texts = [
                    yours[n][0] if n < len(yours) else "new" for n in (first[0], offered[action])
                ]
                both = f"{_after(first[1])} your state is {texts[0]}. {_after(onward)} it is {texts[1]}."
                yield (
                    "splits",
                    onward,
                    f"{both} Both are the same situation, so they must be equal.",
                )
    if any(goal and number not in twins for number, (_, goal, _) in enumerate(ours)):
        yield "goal unreached", (), "There is a goal that your operators never reach."


def _after(route: tuple[str, ...]) -> str:
    return f"After [{', '.join(route)}]" if route else "At the start"


def _report(found: list[Difference]) -> None:
    if found:
        raise Mismatch(found[0][2], kind=found[0][:2], whole=[it[:2] for it in found])


def test_operators(run: Run, expected: Run) -> None:
    _report([it for it in differences(run, expected) if not it[0].startswith("goal")])


def test_goals(run: Run, expected: Run) -> None:
    _report([it for it in differences(run, expected) if it[0].startswith(("goal", "too many"))])


def test_answers(case: Case, run: Run, expected: Run) -> None:
    """Every case has both answers in it. `facts` gives the reason for each."""
    wanted = expected.result
    names = list(wanted) if isinstance(wanted, dict) else range(len(wanted))
    got = [show(bool(it) if it in (0, 1) else it) for it in (run.result[name] for name in names)]
    for name, answer, reason in zip(names, got, case.facts["reasons"], strict=True):
        if answer != show(wanted[name]):
            subject = name if isinstance(name, str) else "this board"
            message = f"For {subject} you answer {answer}; it should be {wanted[name]}. {reason}"
            raise Mismatch(message, kind=got, whole=got, expected=show(wanted[name]), actual=answer)


def _never_overestimates(case: Case, run: Run) -> None:
    goal, values, distances = case.inputs["goal"], run.notes["values"], case.facts["distances"]
    for index, (value, distance) in enumerate(zip(values, bytes.fromhex(distances), strict=True)):
        if type(value) not in (int, float) or not 0 <= value <= distance + ROUNDING:
            break
    else:
        return
    # The board nearest to the goal is the easiest to follow by hand.
    distance, index = min(
        (distance, index)
        for index, distance in enumerate(bytes.fromhex(distances))
        if not (is_number(values[index]) and 0 <= values[index] <= distance + ROUNDING)
    )
    value, boards = values[index], case.inputs["boards"]
    if is_number(value) and value > distance:
        fault = f"That overestimates: the true distance is {distance}."
    else:
        fault = "It should be a number, 0 or more."
    board = (every_board(goal) if isinstance(boards, str) else boards)[index]
    message = f"On this board your heuristic gives {show(value)}. {fault}"
    plain = [float(it) if is_number(it) else None for it in (value, *values[:200])]
    drawing = SlidingPuzzle(board, goal).describe()
    raise Mismatch("\n".join([message, *drawing]), kind=(index, plain[:10]), whole=plain)


@lru_cache(maxsize=64)
def _efforts(goal: Board, searches: tuple[Any, ...], asked: tuple[float, ...]) -> list[Effort]:
    """Runs the searches again, here, on the estimates that the heuristic gave for them."""
    answers = iter(asked)
    h = cache(lambda board: next(answers, inf))
    return [effort(start, goal, moves, h, most) for start, moves, most in searches]


def _rung(case: Case, run: Run, expected: Run, share: float, at_least: int = 1) -> list[Effort]:
    """The heuristic is admissible, and saves this share of what the handout's suggestion saves."""
    _never_overestimates(case, run)
    searches = tuple(case.inputs["searches"])
    efforts = _efforts(case.inputs["goal"], searches, tuple(run.notes["asked"]))
    for (start, moves, most), it in zip(searches, efforts, strict=True):
        if not it.solved and it.expanded <= most:
            message = f"From this board A* misses every path of {moves} moves: h overestimates."
            drawing = SlidingPuzzle(start, case.inputs["goal"]).describe()
            raise Mismatch("\n".join([message, *drawing]))
    manhattan, yours = (sum(it[1] for it in each) for each in (case.facts["manhattan"], efforts))
    saving = manhattan - sum(expected.result["expanded by A*"])
    allowed = manhattan - max(at_least, int(share * saving))
    if yours > allowed:
        count = f"{yours:,}" if all(it.solved for it in efforts) else f"over {manhattan:,}"
        message = (
            f"A* expands {count} boards with your heuristic, and {manhattan:,} with Manhattan "
            f"distance. This rung allows {allowed:,}."
        )
        raise Mismatch(message, kind=count, whole=count)
    return efforts


def _figures(efforts: list[Effort]) -> str:
    branching = fmean(it.branching_factor for it in efforts)
    penetrance = fmean(it.penetrance for it in efforts)
    return (
        f"{sum(it.expanded for it in efforts):,} boards expanded, "
        f"effective branching factor {branching:.3f}, penetrance {penetrance:.4f}"
    )


def test_admissible(case: Case, run: Run, expected: Run) -> None:
    efforts = _rung(case, run, expected, 0, at_least=0)
    if isinstance(case.inputs["boards"], str):
        manhattan = _figures([Effort(*it) for it in case.facts["manhattan"]])
        remark(
            f"Admissible on all {len(run.notes['values']):,} boards. A* on {len(efforts)} puzzles:"
            f"\nYours:     {_figures(efforts)}\nManhattan: {manhattan}"
        )


def test_better(case: Case, run: Run, expected: Run) -> None:
    _rung(case, run, expected, 0)


def test_halfway(case: Case, run: Run, expected: Run) -> None:
    _rung(case, run, expected, 0.5)


def test_target(case: Case, run: Run, expected: Run) -> None:
    _rung(case, run, expected, 1)
