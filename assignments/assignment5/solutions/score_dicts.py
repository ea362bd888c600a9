"""Model-written: g_score and came_from dicts, a heap that skips closed states, newest tie first."""

import itertools
from heapq import heappop, heappush


def reconstruct(came_from, current):
    path = [current]
    while current in came_from:
        current = came_from[current]
        path.append(current)
    return list(reversed(path))


def astar(problem, trace):
    counter = itertools.count(0, -1)
    open_heap = [(problem.h(problem.start), next(counter), problem.start)]
    g_score = {problem.start: 0}
    came_from = {}
    closed_set = set()
    while open_heap:
        trace(open_heap, closed_set)
        current = heappop(open_heap)[2]
        if current in closed_set:
            continue
        if problem.is_goal(current):
            return reconstruct(came_from, current), g_score[current]
        closed_set.add(current)
        for _, neighbor, cost in problem.successors(current):
            tentative = g_score[current] + cost
            if neighbor not in g_score or tentative < g_score[neighbor]:
                came_from[neighbor] = current
                g_score[neighbor] = tentative
                closed_set.discard(neighbor)
                f = tentative + problem.h(neighbor)
                heappush(open_heap, (f, next(counter), neighbor))
    return None


def misplaced(board, goal):
    return sum(tile not in (0, goal[i]) for i, tile in enumerate(board))


def manhattan(board, goal):
    side = int(len(goal) ** 0.5)
    where = {tile: i for i, tile in enumerate(goal)}
    distance = 0
    for i, tile in enumerate(board):
        if tile:
            distance += abs(i // side - where[tile] // side)
            distance += abs(i % side - where[tile] % side)
    return distance
