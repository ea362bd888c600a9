"""Model-written: an A* with one mistake. `grade assignment5` on this file names it."""

import heapq
import itertools
import math


def astar(problem, trace):
    tick = itertools.count()
    heap = [(problem.h(problem.start), next(tick), problem.start, [problem.start], 0)]
    closed = set()
    while heap:
        trace(heap, closed)
        _, _, state, path, g = heapq.heappop(heap)
        if state in closed:
            continue
        if problem.is_goal(state):
            return path, g
        closed.add(state)
        for _action, child, cost in problem.successors(state):
            if child not in closed:
                f = g + cost + problem.h(child)
                heapq.heappush(heap, (f, next(tick), child, [*path, child], g + cost))
    return None


def misplaced(board, goal):
    return sum(1 for square, tile in enumerate(board) if tile and tile != goal[square])


def manhattan(board, goal):
    width = math.isqrt(len(board))
    homes = [(square, goal.index(tile)) for square, tile in enumerate(board) if tile]
    return sum(abs(a // width - b // width) + abs(a % width - b % width) for a, b in homes)
