"""The cases of the 8-puzzle's heuristic."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import islice, takewhile
from random import Random
from typing import Any

from assignments.assignment8.known import linear_conflict, pattern_databases
from assignments.common.draw import tiles
from grader.cases import Family, Inputs, Public
from grader.problems import Board, SlidingPuzzle
from grader.problems.effort import ALL, effort, listed

BESIDE = [[b for b in range(9) if abs(a // 3 - b // 3) + abs(a % 3 - b % 3) == 1] for a in range(9)]
SLIDE = [bytes.maketrans(bytes([0, tile]), bytes([tile, 0])) for tile in range(9)]
MOVES = 14  # of a sample's puzzles
# By the blank's home: rare boards where a line is reversed, and yet few extra moves are needed.
CROWDED = {8: ["870654321", "780654123", "381654027"], 3: ["870546321", "876541320"]}


def in_order(blank: int) -> bytes:
    return bytes([*range(1, blank + 1), 0, *range(blank + 1, 9)])


@cache
def distances(blank: int) -> dict[bytes, int]:
    """To the goal `in_order`, nearest first. Any other goal is one of these with tiles renamed."""
    found: dict[bytes, int] = {}
    level, distance = {in_order(blank): 0}, 0
    while level:
        found |= level
        distance += 1
        slid = (it.translate(SLIDE[it[square]]) for it in level for square in BESIDE[it.index(0)])
        level = {board: distance for board in slid if board not in found}
    return found


def exchanges(board: Sequence[int], goal: Sequence[int]) -> list[tuple[int, int]]:
    """The pairs of squares whose tiles stand on each other's homes."""
    homes = enumerate(map(goal.index, board))
    return [(a, b) for a, b in homes if a < b and board[b] == goal[a] != 0 != goal[b]]


@cache
def telling(blank: int) -> tuple[list[bytes], list[bytes]]:
    """Boards on which a penalty has least room, and starts on which Manhattan distance is weak."""
    goal, starts = in_order(blank), []
    tight: dict[object, bytes] = {it: bytes(tiles(it)) for it in CROWDED[blank]}
    manhattan = SlidingPuzzle(goal, goal).h
    for board, distance in takewhile(lambda it: it[1] <= 16, distances(blank).items()):
        room = distance - manhattan(tuple(board))
        if room <= 2:
            for pair in exchanges(board, goal):
                tight.setdefault((pair, room), board)
        elif distance == MOVES and room == 6:
            starts.append(board)
    return list(tight.values()), starts


def generated(start: Board, goal: Board, moves: int) -> list[Board]:
    """The boards that A* can meet with Manhattan distance."""
    puzzle, depth, waiting = SlidingPuzzle(start, goal), {start: 0}, [start]
    for board in waiting:
        if depth[board] + puzzle.h(board) <= moves:
            new: list[Any] = [it for _, it, _ in puzzle.successors(board) if it not in depth]
            depth |= dict.fromkeys(new, depth[board] + 1)
            waiting += new
    return waiting


def sample(goal: Board, random: Random) -> Inputs:
    """Two puzzles, the boards that they need, the nearest boards, the tight ones and some more."""
    known, (tight, starts) = distances(blank := goal.index(0)), telling(blank)
    starts, order = random.sample(starts, 2), in_order(blank)
    boards = {bytes(it) for start in starts for it in generated(tuple(start), tuple(order), MOVES)}
    boards |= {*islice(known, 30), *tight, *islice(known, random.randrange(3000), None, 3000)}
    renamed = bytes.maketrans(order, "".join(map(str, goal)).encode())
    return {
        "goal": goal,
        "boards": b" ".join(it.translate(renamed) for it in sorted(boards)).decode(),
        "puzzles": {start.translate(renamed).decode(): MOVES for start in starts},
    }


def truth(inputs: Inputs) -> dict[str, Any]:
    goal, text, puzzles = inputs.values()
    known, boards = distances(blank := goal.index(0)), listed(text, goal)
    renamed, h = bytes.maketrans(bytes(goal), in_order(blank)), SlidingPuzzle(goal, goal).h
    met = {it for start, moves in puzzles.items() for it in generated(tiles(start), goal, moves)}
    pairs = {it: sum(b in BESIDE[a] for a, b in exchanges(it, goal)) for it in met}
    facts: dict[str, Any] = {
        "distances": bytes([known[bytes(board).translate(renamed)] for board in boards]).hex()
    }
    for name, penalty in (("Manhattan", 0), ("Suggested", 2)):
        table = {board: h(board) + penalty * pairs[board] for board in met}
        facts[name] = [tuple(effort(it, n, table.get)) for it, n in puzzles.items()]
    if text == ALL:
        heuristics = {"Conflict": linear_conflict(goal), "Patterns": pattern_databases(goal)}
        heuristics["Perfect"] = lambda board: known[bytes(board).translate(renamed)]
        facts |= {
            name: [tuple(effort(it, n, h)) for it, n in puzzles.items()]
            for name, h in heuristics.items()
        }
    return facts


def with_blank_on(square: int, random: Random) -> Inputs:
    goal = random.sample(range(1, 9), 8)
    return sample((*goal[:square], 0, *goal[square:]), random)


def another_goal(inputs: Inputs) -> Inputs:
    """Three tiles change places, so the same boards can reach it."""
    turned = {1: 2, 2: 3, 3: 1}
    return inputs | {"goal": tuple(turned.get(it, it) for it in inputs["goal"]), "puzzles": {}}


ALL_BOARDS = {
    "goal": tiles("123456780"),
    "boards": ALL,
    "puzzles": {"813402765": 14, "436871052": 18, "724506831": 20},
}
SOME_BOARDS = sample(tiles("123045678"), Random(1))
GRADED: dict[str, Any] = {"function": "heuristic", "study": truth}
# The time is for a heuristic that first fills a table for the goal.
SAMPLED: dict[str, Any] = GRADED | {"time_factor": 10}
AGAIN: dict[str, Any] = GRADED | {"time_factor": 30, "earlier": another_goal}
PENALTIES = ("reversal-counted-twice", "any-exchange", "one-direction")
PUBLIC = [
    Public("some-boards", "a sample of boards", SOME_BOARDS, **AGAIN),
    Public("all-boards", "every 8-puzzle", ALL_BOARDS, weight=4, time_factor=60, **GRADED),
]
HIDDEN = [
    Family("a goal with the blank in a corner", partial(with_blank_on, 8), 2, PENALTIES, **SAMPLED),
    Family("a goal with the blank on a side", partial(with_blank_on, 3), 1, PENALTIES, **AGAIN),
]
