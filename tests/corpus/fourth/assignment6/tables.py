"""Model-written: OPEN as a dict of costs, parent tables, and a recursive DLS."""

import heapq
import math


def chain(parent, state):
    states = []
    while state is not None:
        states.append(state)
        state = parent[state]
    return states


def ucs(problem, trace):
    frontier = {problem.start: 0}
    parent = {problem.start: None}
    closed = set()
    while frontier:
        trace(frontier, closed)
        state = min(frontier, key=frontier.get)
        g = frontier.pop(state)
        if problem.is_goal(state):
            return chain(parent, state)[::-1], g
        closed.add(state)
        for _, child, cost in problem.successors(state):
            if child in closed:
                continue
            if child not in frontier or g + cost < frontier[child]:
                frontier[child] = g + cost
                parent[child] = state
    return None


def tree_search(problem, trace):
    heap = [(0, [problem.start])]
    while heap:
        trace(heap)
        g, path = heapq.heappop(heap)
        if problem.is_goal(path[-1]):
            return path, g
        for _, child, cost in problem.successors(path[-1]):
            heapq.heappush(heap, (g + cost, path + [child]))
    return None


def dls(problem, limit, trace):
    def visit(path, g):
        trace(path)
        state = path[-1]
        if problem.is_goal(state):
            return path, g
        if len(path) - 1 >= limit:
            return "cutoff"
        stopped = False
        for _, child, cost in problem.successors(state):
            if child in path:
                continue
            result = visit(path + [child], g + cost)
            if result == "cutoff":
                stopped = True
            elif result is not None:
                return result
        return "cutoff" if stopped else None

    return visit([problem.start], 0)


def ids(problem, trace):
    limit = 0
    while True:
        result = dls(problem, limit, trace)
        if result != "cutoff":
            return result
        limit += 1


def bidirectional(problem, trace):
    if problem.start == problem.goal:
        return [problem.start], 0
    g = [{problem.start: 0}, {problem.goal: 0}]
    parent = [{problem.start: None}, {problem.goal: None}]
    opens = [{problem.start}, {problem.goal}]
    closed = [set(), set()]
    expand = [problem.successors, problem.predecessors]
    best, meeting = math.inf, None
    while opens[0] and opens[1]:
        trace(opens[0], closed[0], opens[1], closed[1])
        tops = [min(opens[i], key=g[i].get) for i in (0, 1)]
        low, low_back = g[0][tops[0]], g[1][tops[1]]
        if low + low_back >= best:
            break
        side = 0 if low <= low_back else 1
        state = tops[side]
        mine, other = g[side], g[1 - side]
        opens[side].remove(state)
        closed[side].add(state)
        for _, child, cost in expand[side](state):
            if child not in mine:
                opens[side].add(child)
            if mine[state] + cost < mine.get(child, math.inf):
                mine[child] = mine[state] + cost
                parent[side][child] = state
            if child in other and mine[child] + other[child] < best:
                best, meeting = mine[child] + other[child], child
    if meeting is None:
        return None
    return chain(parent[0], meeting)[::-1] + chain(parent[1], meeting)[1:], best
