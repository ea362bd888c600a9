"""Three state spaces, checks on a heuristic, and a heuristic that beats Manhattan distance."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations, permutations
from math import inf, isqrt
from typing import Any

from grader.problems import Board, Problem, State

Numbers = tuple[int, ...]
Moves = Iterator[tuple[str, Any, int]]
Space = tuple[Any, Callable[[Any], Moves], Callable[[Any], bool]]


def water_jugs(capacities: Numbers, target: int) -> Space:
    """A state is the litres in each jug."""
    jugs = range(len(capacities))

    def successors(litres: Numbers) -> Moves:
        def after(changes: dict[int, int]) -> Numbers:
            return tuple(changes.get(jug, litres[jug]) for jug in jugs)

        for i in jugs:
            yield f"fill {i}", after({i: capacities[i]}), 1
            yield f"empty {i}", after({i: 0}), 1
        for i, j in permutations(jugs, 2):
            amount = min(litres[i], capacities[j] - litres[j])
            yield f"pour {i} {j}", after({i: litres[i] - amount, j: litres[j] + amount}), 1

    return (0,) * len(capacities), successors, lambda litres: litres[0] == target


def queens(n: int) -> Space:
    """A state is the columns of the queens placed so far, row by row."""

    def successors(placed: Numbers) -> Moves:
        earlier = list(enumerate(reversed(placed), 1))
        for column in range(1, n + 1):
            if all(other != column and abs(other - column) != up for up, other in earlier):
                yield f"column {column}", (*placed, column), 1

    return (), successors, lambda placed: len(placed) == n


def sliding_puzzle(board: Board, goal: Board, width: int) -> Space:
    """A state is a board."""
    height = len(board) // width
    directions = {"left": (0, -1), "up": (-1, 0), "right": (0, 1), "down": (1, 0)}

    def successors(tiles: Board) -> Moves:
        blank = tiles.index(0)
        row, column = divmod(blank, width)
        for action, (down, right) in directions.items():
            if 0 <= row + down < height and 0 <= column + right < width:
                square, after = blank + down * width + right, list(tiles)
                after[blank], after[square] = after[square], 0
                yield action, tuple(after), 1

    return board, successors, lambda tiles: tiles == goal


def is_admissible(problem: Problem, states: list[State]) -> bool:
    goals = [state for state in states if problem.is_goal(state)]
    true_cost = dict.fromkeys(states, inf) | dict.fromkeys(goals, 0.0)
    steps = [(n, m, cost) for n in states for _, m, cost in problem.successors(n)]
    for _ in states:  # no cheapest path has more steps than there are states
        for n, m, cost in steps:
            true_cost[n] = min(true_cost[n], cost + true_cost[m])
    return all(problem.h(n) <= true_cost[n] for n in states)


def is_consistent(problem: Problem, states: list[State]) -> bool:
    for n in states:
        if problem.is_goal(n) and problem.h(n) != 0:
            return False
        for _, m, cost in problem.successors(n):
            if problem.h(n) > cost + problem.h(m):
                return False
    return True


def solvable(board: Board, goal: Board) -> bool:
    width = isqrt(len(board))

    def parity(tiles: Board) -> int:
        inversions = sum(a > b for a, b in combinations(tiles, 2) if a and b)
        blank_row = tiles.index(0) // width
        return (inversions + blank_row if width % 2 == 0 else inversions) % 2

    return parity(board) == parity(goal)


APART = [[abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for b in range(9)] for a in range(9)]


@cache
def homes(goal: Board) -> list[int]:
    return [goal.index(tile) for tile in range(9)]


def heuristic(board: Board, goal: Board) -> int:
    """Manhattan distance, plus 2 for each pair of neighbours that stand on each other's homes."""
    total, home_of = 0, homes(goal)
    for square, tile in enumerate(board):
        if tile != 0:
            home = home_of[tile]
            distance = APART[square][home]
            total += distance
            if distance == 1 and square < home and board[home] == goal[square] != 0:
                total += 2
    return total
