"""How much work A* does on the 8-puzzle with a given heuristic."""

from collections.abc import Mapping
from functools import lru_cache
from math import inf
from operator import itemgetter
from typing import Any, NamedTuple

from grader.problems.base import Board
from grader.problems.puzzles import SlidingPuzzle

ALL = "all 181,440"
ROUNDING = 1e-9  # what a fractional estimate may be too high by


class Effort(NamedTuple):
    moves: int
    expanded: int
    generated: int  # different boards, besides the start

    @property
    def penetrance(self) -> float:
        return self.moves / self.generated

    @property
    def branching_factor(self) -> float:
        """The B for which B + B**2 + ... + B**moves is the number of boards generated."""
        low, high = 1.0, 4.0
        for _ in range(30):
            middle = (low + high) / 2
            if middle * (middle**self.moves - 1) / (middle - 1) < self.generated:
                low = middle
            else:
                high = middle
        return low


def effort(start: str, goal: Board, moves: int, estimates: Mapping[Board, float]) -> Effort:
    """What A* does on a puzzle of so many `moves`, when every tie goes against it.

    It then expands just the boards that a path leads to with f <= `moves` all the way. So luck
    plays no part, and a larger h never does worse. A board with no estimate is not expanded.
    """
    puzzle = SlidingPuzzle(start, goal)
    level: set[Any] = {puzzle.start}
    seen, expanded = set(level), 0
    for g in range(moves):
        chosen = [board for board in level if g + estimates.get(board, inf) <= moves + ROUNDING]
        level = {it for board in chosen for _, it, _ in puzzle.successors(board)} - seen
        seen |= level
        expanded += len(chosen)
    return Effort(moves, expanded, len(seen) - 1)


@lru_cache(maxsize=8)
def listed(boards: str, goal: Board) -> list[Board]:
    """The boards of a text such as "1230 1203", where `a` is 10; or ALL that reach a 3 x 3 goal."""
    if boards != ALL:
        return [tuple([int(tile, 36) for tile in board]) for board in boards.split()]
    orders = [tuple(tile for tile in goal if tile)]
    seen = set(orders)
    for tiles in orders:
        for i in range(6):  # a move along a column carries one tile past two others
            after = (*tiles[:i], *tiles[i + 1 : i + 3], tiles[i], *tiles[i + 3 :])
            if after not in seen:
                seen.add(after)
                orders.append(after)
    with_blank = [itemgetter(*[*range(1, at + 1), 0, *range(at + 1, 9)]) for at in range(9)]
    return [put(tiles) for tiles in [(0, *it) for it in orders] for put in with_blank]
