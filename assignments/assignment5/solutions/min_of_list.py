"""Model-written: OPEN is a plain list searched with min, and the three cases are spelled out."""

import math


def build_path(parent, state):
    path = []
    while state is not None:
        path.append(state)
        state = parent[state]
    return path[::-1]


def astar(problem, trace):
    open_list = [problem.start]
    closed = []
    g = {problem.start: 0}
    parent = {problem.start: None}
    while open_list:
        trace(open_list, closed)
        n = min(open_list, key=lambda s: g[s] + problem.h(s))
        open_list.remove(n)
        if problem.is_goal(n):
            return build_path(parent, n), g[n]
        closed.append(n)
        for _, m, cost in problem.successors(n):
            new_g = g[n] + cost
            if m not in open_list and m not in closed:
                g[m] = new_g
                parent[m] = n
                open_list.append(m)
            elif m in open_list and new_g < g[m]:
                g[m] = new_g
                parent[m] = n
            elif m in closed and new_g < g[m]:
                g[m] = new_g
                parent[m] = n
                closed.remove(m)
                open_list.append(m)
    return None


def misplaced(board, goal):
    count = 0
    for i in range(len(board)):
        if board[i] != 0 and board[i] != goal[i]:
            count += 1
    return count


def manhattan(board, goal):
    size = int(math.sqrt(len(board)))
    total = 0
    for i in range(len(board)):
        if board[i] == 0:
            continue
        j = goal.index(board[i])
        total += abs(i // size - j // size) + abs(i % size - j % size)
    return total
