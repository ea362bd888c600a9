"""Model-written: a BFS with one mistake. `grade assignment3` on this file names it."""

from collections import deque


def bfs(problem, trace):
    queue = deque([([problem.start], 0)])
    closed = set()
    while queue:
        trace(queue, closed)
        path, cost = queue.popleft()
        if problem.is_goal(path[-1]):
            return path, cost
        closed.add(path[-1])
        for _action, state, step in problem.successors(path[-1]):
            if problem.is_goal(state):
                return [*path, state], cost + step
            if state not in closed:
                queue.append(([*path, state], cost + step))
    return None
