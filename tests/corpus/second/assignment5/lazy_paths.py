"""Model-written: a heap of paths with lazy deletion; ties go to the newest."""

import heapq
import itertools
import math


def astar(problem, trace):
    tick = itertools.count(0, -1)
    heap = [(problem.h(problem.start), next(tick), problem.start, [problem.start], 0)]
    best = {problem.start: 0}
    closed = set()
    while heap:
        trace(heap, closed)
        _, _, state, path, g = heapq.heappop(heap)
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
                f = g2 + problem.h(nxt)
                heapq.heappush(heap, (f, next(tick), nxt, [*path, nxt], g2))
    return None


def misplaced(board, goal):
    return sum(a != b for a, b in zip(board, goal, strict=True) if a)


def manhattan(board, goal):
    n = math.isqrt(len(board))
    pairs = [(i, goal.index(tile)) for i, tile in enumerate(board) if tile]
    return sum(abs(i // n - j // n) + abs(i % n - j % n) for i, j in pairs)
