"""The mistakes that a heuristic's estimates prove, when they are set beside Manhattan distance."""

from collections.abc import Iterator
from functools import lru_cache

from assignments.common.naming import named
from grader.cases import Case
from grader.checks import Mismatch, is_number
from grader.messages import Message
from grader.model.run import Run
from grader.problems import Board, SlidingPuzzle
from grader.problems.effort import ALL, listed

NEAR = 3  # moves; so near the goal, Manhattan distance is exact and no penalty is due
USUAL_GOALS = (*range(1, 9), 0), tuple(range(9)), (1, 2, 3, 8, 0, 4, 7, 6, 5)


@lru_cache(maxsize=32)
def _manhattan(boards: str, goal: Board) -> list[float]:
    return list(map(SlidingPuzzle(goal, goal).h, listed(boards, goal)))


def _is_sample(case: Case, run: Run) -> bool:
    return (
        case.inputs["boards"] != ALL
        and not run.kept_state
        and all(map(is_number, run.notes["values"]))
    )


def of_overestimates(case: Case, run: Run) -> Iterator[Mismatch]:
    if not _is_sample(case, run):
        return
    goal, text, _ = case.inputs.values()
    rows = zip(
        listed(text, goal), run.notes["values"], bytes.fromhex(case.facts["distances"]), strict=True
    )
    near = [(board, value, moves) for board, value, moves in rows if moves <= NEAR]
    home = goal.index(0)
    at_goal = next(value for _, value, moves in near if not moves)
    # The estimates one move from the goal, by whether that move is along a row.
    first = {abs(board.index(0) - home) == 1: value for board, value, moves in near if moves == 1}
    rise = first[True] - at_goal

    def is_for(other: Board) -> bool:
        h = SlidingPuzzle(other, other).h
        return all(0 <= value - h(board) <= 8 for board, value, _ in near) and h(goal) > 3

    if (
        rise > 0
        and (rise > 1 or at_goal)
        and all(abs(value - at_goal - rise * moves) < 1e-6 for _, value, moves in near)
    ):
        message = Message(
            "estimate.inflated", "Near the goal, every estimate is too high in the same way."
        )
        yield named("estimate-inflated", message)
    elif at_goal and any(map(is_for, USUAL_GOALS)):
        yield named("ignores-goal", Message("estimate.goal", "Your estimates fit another goal."))
    elif not at_goal and first[False] == 3 * first[True] > 0:
        message = Message(
            "estimate.flat", "A move along a column counts three times as much as one along a row."
        )
        yield named("flat-index-distance", message)
    elif not at_goal and first[False] == first[True] > 1:
        message = Message(
            "estimate.blank",
            "One move from the goal, only one tile and the blank are out of place.",
        )
        yield named("counts-blank", message)


def of_weakness(case: Case, run: Run) -> Iterator[Mismatch]:
    if not _is_sample(case, run):
        return
    manhattan = _manhattan(case.inputs["boards"], case.inputs["goal"])
    extras = {value - it for value, it in zip(run.notes["values"], manhattan, strict=True)}
    if extras == {0}:
        message = Message("estimate.equal", "Every estimate equals Manhattan distance.")
        yield named("manhattan-only", message)
    elif min(extras) < 0:
        message = Message(
            "estimate.weaker", "An estimate is as much as {gap} below Manhattan distance."
        )
        yield named("weaker-than-manhattan", message.given(gap=-min(extras)))
