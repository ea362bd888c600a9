"""Model-written: a deque of (state, path, cost) with a visited set."""

from collections import deque


def bfs(problem, trace):
    start = problem.start
    if problem.is_goal(start):
        return [start], 0
    queue = deque([(start, [start], 0)])
    visited = {start}
    expanded = set()
    while queue:
        trace(queue, expanded)
        state, path, total = queue.popleft()
        expanded.add(state)
        for _, nxt, cost in problem.successors(state):
            if problem.is_goal(nxt):
                return [*path, nxt], total + cost
            if nxt not in visited:
                visited.add(nxt)
                queue.append((nxt, [*path, nxt], total + cost))
    return None
