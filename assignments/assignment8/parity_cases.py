"""The cases of the parity test."""

from functools import partial
from itertools import combinations
from random import Random
from string import ascii_lowercase, digits
from typing import Any

from assignments.common.draw import tiles
from grader.cases import Family, Inputs, Public
from grader.messages import Message, Text, joined, to_json
from grader.model.run import Run
from grader.problems import Board, SlidingPuzzle
from grader.problems.effort import listed

DIGITS = digits + ascii_lowercase


def drawings(inputs: Inputs) -> dict[str, Any]:
    def inversions(board: Board) -> int:
        return sum(a > b > 0 for a, b in combinations(board, 2))

    def drawing(board: Board, goal: Board) -> Text:
        message = Message(
            "reason.inversions", "Its inversions are {board}, and the goal's are {goal}."
        )
        counts = message.given(board=inversions(board), goal=inversions(goal))
        return joined([counts, *SlidingPuzzle(board, goal).drawn()], "\n")

    goal, boards = inputs.values()
    return {"reasons": [to_json(drawing(board, goal)) for board in listed(boards, goal)]}


def shuffled(width: int, random: Random) -> Inputs:
    goal, *boards = ("".join(random.sample(DIGITS[: width**2], width**2)) for _ in range(17))
    return {"goal": tiles(goal), "boards": " ".join(boards)}


def mixed(run: Run) -> bool:
    return len(set(run.result)) == 2


# The first is Sam Loyd's, with 14 and 15 exchanged.
FIFTEEN = "123456789abcdfe0 123456789ab0defc 123456789abcde0f 123456789ab0dfec 123456709ab8defc"
PUBLIC = [
    Public(
        f"parity-{name}",
        kind,
        {"goal": tiles(goal), "boards": boards},
        function="solvable",
        study=drawings,
    )
    for name, kind, goal, boards in (
        ("2", "2 x 2 boards", "1230", "1230 1203 1032 2130 0132 2013"),
        ("3", "8-puzzles", "123456780", "123456708 123450786 213456780 867254301 123456870"),
        ("goal", "another goal", "123804765", "283164705 123456780 123084765 103824765"),
        ("4", "15-puzzles", "123456789abcdef0", FIFTEEN),
    )
]
HIDDEN = [
    Family(kind, partial(shuffled, n), 2, it, function="solvable", study=drawings, where=mixed)
    for kind, n, it in (
        ("8-puzzles", 3, ("ignores-goal",)),
        ("15-puzzles", 4, ("goal-row-ignored",)),
        ("24-puzzles", 5, ("counts-blank",)),
    )
]
