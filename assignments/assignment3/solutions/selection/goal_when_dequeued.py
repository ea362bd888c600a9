"""Model-written: paths in a deque, with the goal tested only when a path is taken out."""

from collections import deque


def bfs(problem, trace):
    queue = deque([([problem.start], 0)])
    seen, closed = {problem.start}, set()
    while queue:
        trace(queue, closed)
        path, total = queue.popleft()
        if problem.is_goal(path[-1]):
            return path, total
        closed.add(path[-1])
        for _, state, cost in problem.successors(path[-1]):
            if state not in seen:
                seen.add(state)
                queue.append(([*path, state], total + cost))
    return None
