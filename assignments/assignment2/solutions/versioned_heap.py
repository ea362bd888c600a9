"""Model-written: a heap with lazy deletion, and one inner function for all of step 7."""

import heapq
import math


def ggs(problem, priority, trace):
    start = problem.start
    heap = [(priority(start, 0), 0, start)]
    closed = set()
    best, came_from, edges = {start: 0}, {}, {}

    def relax(u, v, w):
        if best[u] + w >= best.get(v, math.inf):
            return
        best[v] = best[u] + w
        came_from[v] = u
        if v in closed:
            for x, c in edges[v]:
                relax(v, x, c)
        else:
            heapq.heappush(heap, (priority(v, best[v]), best[v], v))

    def answer(state):
        path = [state]
        while path[-1] in came_from:
            path.append(came_from[path[-1]])
        return tuple(reversed(path)), best[state]

    while heap:
        trace(heap, closed, came_from)
        _, g, state = heapq.heappop(heap)
        if g > best[state]:
            continue
        closed.add(state)
        if problem.is_goal(state):
            return answer(state)
        edges[state] = [(s, c) for _, s, c in problem.successors(state)]
        for nxt, cost in edges[state]:
            relax(state, nxt, cost)
    return None
