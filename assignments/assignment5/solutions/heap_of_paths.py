"""Model-written: a heap of (f, g, state, path) with lazy deletion."""

import heapq
import math


def astar(problem, trace):
    start = problem.start
    heap = [(problem.h(start), 0, start, [start])]
    best = {start: 0}
    closed = set()
    while heap:
        trace(heap, closed)
        _, g, state, path = heapq.heappop(heap)
        if g > best[state]:
            continue
        if problem.is_goal(state):
            return path, g
        closed.add(state)
        for _, nxt, cost in problem.successors(state):
            g2 = g + cost
            if g2 < best.get(nxt, math.inf):
                best[nxt] = g2
                closed.discard(nxt)
                heapq.heappush(heap, (g2 + problem.h(nxt), g2, nxt, [*path, nxt]))
    return None


def misplaced(board, goal):
    return sum(1 for a, b in zip(board, goal, strict=True) if a and a != b)


def manhattan(board, goal):
    n = math.isqrt(len(board))
    total = 0
    for tile in range(1, n * n):
        r1, c1 = divmod(board.index(tile), n)
        r2, c2 = divmod(goal.index(tile), n)
        total += abs(r1 - r2) + abs(c1 - c2)
    return total
