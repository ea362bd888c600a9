"""Model-written: a deque of (state, moves left); the cost is added up along the finished path."""

from collections import deque


def dfs(problem, bound, trace):
    came_from = {problem.start: None}

    def finish(goal):
        path = [goal]
        while came_from[path[-1]] is not None:
            path.append(came_from[path[-1]])
        total = 0
        for i in range(len(path) - 1):
            costs = {s: c for _, s, c in problem.successors(path[i + 1])}
            total += costs[path[i]]
        return path[::-1], total

    if problem.is_goal(problem.start):
        return finish(problem.start)
    todo = deque([(problem.start, bound)])
    done = set()
    while todo:
        trace(todo, done)
        current, left = todo.popleft()
        done.add(current)
        if left <= 0:
            continue
        fresh = []
        for _, child, _ in problem.successors(current):
            if child in came_from:
                continue
            came_from[child] = current
            if problem.is_goal(child):
                return finish(child)
            fresh.append((child, left - 1))
        todo.extendleft(reversed(fresh))
    return None
