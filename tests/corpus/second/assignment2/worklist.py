"""Model-written: sets, min() and a single worklist of edges to relax."""

from collections import deque


def unwind(came_from, state):
    path = [state]
    while path[-1] in came_from:
        path.append(came_from[path[-1]])
    return path[::-1]


def ggs(problem, priority, trace):
    dist = {problem.start: 0}
    came_from = {}
    edges = {}
    fringe = {problem.start}
    while fringe:
        trace(fringe, edges, came_from)
        best = min(fringe, key=lambda s: priority(s, dist[s]))
        fringe.remove(best)
        if problem.is_goal(best):
            return unwind(came_from, best), dist[best]
        edges[best] = [(best, s, c) for _, s, c in problem.successors(best)]
        work = deque(edges[best])
        while work:
            u, v, c = work.popleft()
            if v not in dist:
                fringe.add(v)
            elif dist[u] + c >= dist[v]:
                continue
            dist[v] = dist[u] + c
            came_from[v] = u
            work.extend(edges.get(v, []))
    return None
