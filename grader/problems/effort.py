"""How much work A* does on the 8-puzzle with a given heuristic."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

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
        for _ in range(40):
            middle = (low + high) / 2
            if sum(middle**depth for depth in range(1, self.moves + 1)) < self.generated:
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
    level: set[Board] = {puzzle.start}
    seen, expanded = set(level), 0
    for g in range(moves):
        chosen = [board for board in level if g + estimates.get(board, inf) <= moves + ROUNDING]
        level = {tuple(it) for board in chosen for _, it, _ in puzzle.successors(board)} - seen
        seen |= level
        expanded += len(chosen)
    return Effort(moves, expanded, len(seen) - 1)


def listed(boards: str, goal: Board) -> list[Board]:
    """The boards of a text such as "123456780 123456708", or ALL those that can reach the goal."""
    if boards != ALL:
        return [tuple(map(int, board)) for board in boards.split()]
    orders = [tuple(tile for tile in goal if tile)]
    seen = set(orders)
    for tiles in orders:
        for i in range(6):  # a move along a column carries one tile past two others
            after = (*tiles[:i], *tiles[i + 1 : i + 3], tiles[i], *tiles[i + 3 :])
            if after not in seen:
                seen.add(after)
                orders.append(after)
    return [(*tiles[:blank], 0, *tiles[blank:]) for tiles in orders for blank in range(9)]
