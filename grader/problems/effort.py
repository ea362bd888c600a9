"""How much work A* does on a sliding puzzle with a given heuristic."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from grader.problems.base import Board

_BESIDE = [
    [b for b in range(9) if abs(a // 3 - b // 3) + abs(a % 3 - b % 3) == 1] for a in range(9)
]
ROUNDING = 1e-9  # what a fractional estimate may be too high by


class Effort(NamedTuple):
    moves: int
    expanded: int
    generated: int
    solved: bool  # if not, the heuristic overestimates on every shortest path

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


def slides(board: Board) -> list[Board]:
    """The 3 x 3 boards that are one move away."""
    blank, found = board.index(0), []
    for square in _BESIDE[blank]:
        after = list(board)
        after[blank], after[square] = after[square], 0
        found.append(tuple(after))
    return found


def effort(
    start: Board, goal: Board, moves: int, h: Callable[[Board], float], most: int = 181_440
) -> Effort:
    """What A* does on an 8-puzzle of so many `moves`, when every tie goes against it.

    It then expands just the boards that a path leads to with f <= `moves` all the way. So luck
    plays no part, and a larger h never does worse. Counting ends once it has passed `most`.
    """
    level, seen, expanded, solved = [start], {start}, 0, False
    for g in range(moves + 1):
        level = [board for board in level if g + h(board) <= moves + ROUNDING]
        solved = goal in level
        if solved or g == moves or (expanded := expanded + len(level)) > most:
            break
        level = list({after: 0 for board in level for after in slides(board) if after not in seen})
        seen.update(level)
    return Effort(moves, expanded, len(seen) - 1, solved)


@cache
def every_board(goal: Board) -> list[Board]:
    """The 181,440 boards from which the goal can be reached, in a fixed order."""
    orders = [tuple(tile for tile in goal if tile)]
    seen = set(orders)
    for tiles in orders:  # a move along a column carries one tile past two others
        for i in range(6):
            if (
                after := (*tiles[:i], *tiles[i + 1 : i + 3], tiles[i], *tiles[i + 3 :])
            ) not in seen:
                seen.add(after)
                orders.append(after)
    return [(*tiles[:blank], 0, *tiles[blank:]) for tiles in orders for blank in range(9)]
