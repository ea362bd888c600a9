"""Model-written: append and pop on a list of (path, cost), so siblings go in reverse."""


def dfs(problem, bound, trace):
    start = problem.start
    if problem.is_goal(start):
        return [start], 0
    stack = [([start], 0)]
    visited = {start}
    closed = set()
    while stack:
        trace(stack, closed)
        path, total = stack.pop()
        state = path[-1]
        closed.add(state)
        if len(path) <= bound:
            for _, nxt, cost in problem.successors(state):
                if problem.is_goal(nxt):
                    return [*path, nxt], total + cost
                if nxt not in visited:
                    visited.add(nxt)
                    stack.append(([*path, nxt], total + cost))
    return None
