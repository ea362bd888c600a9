"""The cases of the three state spaces."""

from functools import partial
from random import Random
from typing import Any

from assignments.common.draw import tiles
from grader.cases import Family, Inputs, Public
from grader.model.run import Run


def has_goal(run: Run) -> bool:
    return bool(run.result["goals"])


def jugs(random: Random, count: int) -> Inputs:
    capacities = tuple(random.sample(range(1, 6) if count > 2 else range(2, 12), count))
    return {"capacities": capacities, "target": random.randint(1, capacities[0])}


def puzzle(board: str, goal: str, width: int, depth: int) -> Inputs:
    return {"board": tiles(board), "goal": tiles(goal), "width": width, "depth": depth}


def random_puzzle(random: Random, width: int, height: int, depth: int) -> Inputs:
    """The goal is the board with the blank slid along its row, then along its column."""
    board = random.sample(range(width * height), width * height)
    goal, blank = list(board), board.index(0)
    for step in (1 if blank % width == 0 else -1, width if blank < width else -width):
        goal[blank], goal[blank + step] = goal[blank + step], 0
        blank += step
    return {"board": tuple(board), "goal": tuple(goal), "width": width, "depth": depth}


def spaces(function: str, kind: str, drawn: Any, count: int, *exposes: str) -> Family:
    return Family(kind, drawn, count, exposes, function=function, where=has_goal)


QUEENS: dict[str, Any] = {"function": "queens"}
LARGE: dict[str, Any] = QUEENS | {"time_factor": 10}
NO_GOAL: dict[str, Any] = QUEENS | {"aspects": ("operators",)}
PUBLIC = [
    Public("jugs", "the textbook's jugs", {"capacities": (4, 3), "target": 2}),
    Public("small-jugs", "two small jugs", {"capacities": (3, 1), "target": 1}),
    Public("three-jugs", "three jugs", {"capacities": (4, 2, 1), "target": 3}),
    Public("queens-3", "3 queens, which have no solution", {"n": 3}, **NO_GOAL),
    Public("queens-4", "4 queens", {"n": 4}, **QUEENS),
    Public("queens-8", "8 queens (a trace shows the first 100 states)", {"n": 8}, **LARGE),
    *(
        Public(name, kind, inputs, function="sliding_puzzle")
        for name, kind, inputs in (
            ("two-by-two", "a whole 2 x 2 puzzle", puzzle("1203", "0132", 2, 12)),
            ("another-goal", "a goal that is not in order", puzzle("1023", "2103", 2, 2)),
            ("two-by-three", "a wide puzzle", puzzle("123045", "123450", 3, 3)),
            ("eight-puzzle", "an 8-puzzle", puzzle("283164705", "123804765", 3, 5)),
        )
    ),
]
HIDDEN = [
    spaces("water_jugs", "two jugs", partial(jugs, count=2), 3, "pour-spills", "goal-in-any-jug"),
    spaces("water_jugs", "three jugs", partial(jugs, count=3), 2, "two-jugs-only"),
    Family("a small board", lambda random: {"n": 4}, 1, **QUEENS),
    Family("a middling board", lambda random: {"n": 5}, 1, **QUEENS),
    Family("a large board", lambda random: {"n": random.randint(6, 7)}, 1, **LARGE),
    Family("the first rows", lambda random: {"n": random.randint(6, 9), "depth": 2}, **NO_GOAL),
    *(
        spaces("sliding_puzzle", kind, partial(random_puzzle, width=w, height=h, depth=d), n)
        for kind, w, h, d, n in (
            ("an 8-puzzle", 3, 3, 4, 1),
            ("a 15-puzzle", 4, 4, 3, 1),
            ("a tall puzzle", 2, 3, 7, 1),
            ("a wide puzzle", 4, 2, 5, 1),
            ("every state of a 2 x 3 puzzle", 3, 2, 30, 1),
        )
    ),
]
