"""Algorithm A, which is A* when h never overestimates, and two sliding-puzzle heuristics."""

from math import isqrt

from grader.problems import Board, Problem, Solution, State, Trace


def astar(problem: Problem, trace: Trace) -> Solution | None:
    open_ = [problem.start]  # step 1
    closed: list[State] = []
    g: dict[State, float] = {problem.start: 0}
    parent: dict[State, State] = {}
    while open_:  # step 2
        trace(open_, closed)
        n = min(open_, key=lambda state: g[state] + problem.h(state))  # step 3
        open_.remove(n)
        if problem.is_goal(n):  # step 4
            return path_to(n, parent), g[n]
        closed.append(n)  # step 5
        for _, m, cost in problem.successors(n):  # step 6
            new_g = g[n] + cost
            if m not in open_ and m not in closed:  # step 7(1)
                g[m], parent[m] = new_g, n
                open_.append(m)
            elif m in open_ and new_g < g[m]:  # step 7(2)
                g[m], parent[m] = new_g, n
            elif m in closed and new_g < g[m]:  # step 7(3)
                g[m], parent[m] = new_g, n
                closed.remove(m)
                open_.append(m)
    return None


def path_to(state: State, parent: dict[State, State]) -> list[State]:
    path = [state]
    while path[-1] in parent:
        path.append(parent[path[-1]])
    return path[::-1]


def misplaced(board: Board, goal: Board) -> int:
    return sum(tile != 0 and tile != wanted for tile, wanted in zip(board, goal, strict=True))


def manhattan(board: Board, goal: Board) -> int:
    width = isqrt(len(board))
    total = 0
    for square, tile in enumerate(board):
        if tile != 0:
            row, column = divmod(square, width)
            goal_row, goal_column = divmod(goal.index(tile), width)
            total += abs(row - goal_row) + abs(column - goal_column)
    return total
