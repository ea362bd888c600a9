"""Heuristics from the literature, for a strong student to measure theirs against."""

from collections import deque
from collections.abc import Callable
from itertools import combinations

from grader.problems import Board, SlidingPuzzle

Heuristic = Callable[[Board], float]


def linear_conflict(goal: Board) -> Heuristic:
    """Manhattan distance, and two moves for each tile that must leave its line to be passed."""
    manhattan = SlidingPuzzle(goal, goal).h
    lines = [slice(3 * n, 3 * n + 3) for n in range(3)] + [slice(n, 9, 3) for n in range(3)]

    def must_leave(board: Board, line: slice) -> int:
        homes = [goal[line].index(tile) for tile in board[line] if tile and tile in goal[line]]
        crossings = sum(a > b for a, b in combinations(homes, 2))
        return 2 if crossings == 3 else min(crossings, 1)

    return lambda board: manhattan(board) + 2 * sum(must_leave(board, line) for line in lines)


def pattern_databases(goal: Board) -> Heuristic:
    """The moves of tiles 1 to 4 alone, plus those of tiles 5 to 8."""
    tables = [(tiles, _moves(goal, tiles)) for tiles in ((1, 2, 3, 4), (5, 6, 7, 8))]
    return lambda board: sum(table[tuple(map(board.index, (0, *tiles)))] for tiles, table in tables)


def _moves(goal: Board, tiles: Board) -> dict[Board, int]:
    """By the squares of the blank and of these tiles. Any other tile moves for nothing."""
    found: dict[Board, int] = {}
    waiting = deque([(tuple(map(goal.index, (0, *tiles))), 0)])
    while waiting:
        squares, moves = waiting.popleft()
        if squares not in found:
            found[squares], (blank, *rest) = moves, squares
            for to in range(9):
                if abs(to // 3 - blank // 3) + abs(to % 3 - blank % 3) == 1:
                    after = (to, *(blank if it == to else it for it in rest))
                    (waiting.append if to in rest else waiting.appendleft)(
                        (after, moves + (to in rest))
                    )
    return found
