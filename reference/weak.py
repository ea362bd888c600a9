"""The weak methods: generate-and-test, forward checking, and three ways to search less."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

from grader.problems import Problem, Solution, State, Trace

Domains = dict[str, list[Any]]
Allowed = Callable[[str, Any, str, Any], bool]
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def generate_and_test(domains: Sequence[Sequence[Any]], test: Callable[[Any], bool]) -> Any:
    return next((candidate for candidate in product(*domains) if test(candidate)), None)


def forward_checking(domains: Domains, allowed: Allowed, trace: Trace) -> dict[str, Any] | None:
    def extend(assignment: dict[str, Any], left: Domains) -> dict[str, Any] | None:
        trace(assignment, left)
        if not left:  # step 1
            return assignment
        x, *others = left  # step 2
        for a in left[x]:
            pruned = {y: [b for b in left[y] if allowed(x, a, y, b)] for y in others}  # step 3
            if all(pruned.values()) and (found := extend(assignment | {x: a}, pruned)):  # 4 and 5
                return found
        return None  # step 6

    return extend({}, domains)


def weighted_astar(problem: Problem, weight: float, trace: Trace) -> Solution | None:
    open_, closed = [problem.start], list[State]()  # step 1
    g: dict[State, float] = {problem.start: 0}
    parent: dict[State, State] = {}
    while open_:  # step 2
        trace(open_, closed)
        n = min(open_, key=lambda state: g[state] + weight * problem.h(state))  # step 3
        open_.remove(n)
        if problem.is_goal(n):  # step 4
            path = [n]
            while path[-1] in parent:
                path.append(parent[path[-1]])
            return path[::-1], g[n]
        closed.append(n)  # step 5
        for _, m, cost in problem.successors(n):  # step 6
            if m not in g or g[n] + cost < g[m]:  # step 7
                g[m], parent[m] = g[n] + cost, n
                if m in closed:
                    closed.remove(m)
                if m not in open_:
                    open_.append(m)
    return None


def diag(size: int, row: int, column: int) -> int:
    return size - min(abs(row - column), abs(row + column - size - 1))


def queens(size: int, trace: Trace, placed: tuple[int, ...] = ()) -> tuple[int, ...] | None:
    trace(placed)
    if (row := len(placed) + 1) > size:
        return placed
    for column in sorted(range(1, size + 1), key=lambda it: diag(size, row, it)):
        is_free = all(abs(column - it) not in (0, row - n) for n, it in enumerate(placed, 1))
        if is_free and (found := queens(size, trace, (*placed, column))):
            return found
    return None


def distinct_boards(board: str, plies: int) -> list[str]:
    def least_image(board: str) -> str:
        images = []
        for _turn in range(4):
            board = board[6::-3] + board[7::-3] + board[8::-3]
            images += [board, board[6:] + board[3:6] + board[:3]]
        return min(images)

    level = {board}
    for _ply in range(plies):
        level = {
            least_image(it[:n] + "XO"[it.count("X") > it.count("O")] + it[n + 1 :])
            for it in level
            if not any(it[a] == it[b] == it[c] != "." for a, b, c in LINES)
            for n in range(9)
            if it[n] == "."
        }
    return sorted(level)
