"""How much work A* does on the 8-puzzle with a given heuristic."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import compress, permutations
from operator import itemgetter
from typing import Any, NamedTuple

from grader.problems.base import Board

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


def effort(start: str, moves: int, h: Callable[[Board], float | None]) -> Effort:
    """What A* does on a puzzle of so many `moves`, when every tie goes against it.

    It then expands just the boards that a path leads to with f <= `moves` all the way. So luck
    plays no part, and a larger h never does worse. A board with no estimate is not expanded.
    """
    level = {tuple(map(int, start))}
    seen, expanded = set(level), 0
    for g in range(moves):
        known = ((board, h(board)) for board in level)
        chosen = [board for board, it in known if it is not None and g + it <= moves + ROUNDING]
        level = {it for board in chosen for it in _slides(board)} - seen
        seen |= level
        expanded += len(chosen)
    return Effort(moves, expanded, len(seen) - 1)


def _slides(board: Board) -> Iterator[Board]:
    """Its own, since this runs beside a heuristic, from which `puzzles` is withheld."""
    blank = board.index(0)
    for square in range(9):
        if abs(square // 3 - blank // 3) + abs(square % 3 - blank % 3) == 1:
            after = list(board)
            after[blank], after[square] = after[square], 0
            yield tuple(after)


@lru_cache(maxsize=8)
def listed(boards: str, goal: Board) -> list[Board]:
    """The boards of a text such as "1230 1203", where `a` is 10; or ALL that reach a 3 x 3 goal."""
    if boards != ALL:
        return [tuple([int(tile, 36) for tile in board]) for board in boards.split()]
    with_blank = [itemgetter(*[*range(1, at + 1), 0, *range(at + 1, 9)]) for at in range(9)]
    return [put(tiles) for tiles in [(0, *it) for it in _orders(goal)] for put in with_blank]


def lookup(boards: str, goal: Board, values: Sequence[Any]) -> Callable[[Board], Any]:
    """A board's value, given one for each board `listed`. A board that is not listed has None."""
    if boards != ALL:
        return dict(zip(listed(boards, goal), values, strict=True)).get
    # A search asks about few boards, so working out their places is quicker than listing them all.
    first = {tiles: 9 * number for number, tiles in enumerate(_orders(goal))}
    return lambda board: values[first[tuple(filter(None, board))] + board.index(0)]


def _orders(goal: Board) -> list[Board]:
    """The even permutations of the goal's tiles: wherever the blank is, just these reach it."""
    even = [True]
    for size in range(2, 9):  # putting the tile at `place` first takes so many exchanges
        even = [rest == (place % 2 == 0) for place in range(size) for rest in even]
    return list(compress(permutations(filter(None, goal)), even))
