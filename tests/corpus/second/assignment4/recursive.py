"""Model-written: recursion, with OPEN kept alongside and a dict of routes."""


def dfs(problem, bound, trace):
    routes = {problem.start: ([problem.start], 0)}
    pending = [problem.start]
    closed = []

    def visit(state, left):
        trace(pending, closed)
        pending.remove(state)
        if problem.is_goal(state):
            return routes[state]
        closed.append(state)
        if left <= 0:
            return None
        path, cost = routes[state]
        new = []
        for _, child, step in problem.successors(state):
            if child in pending or child in closed:
                continue
            routes[child] = ([*path, child], cost + step)
            if problem.is_goal(child):
                return routes[child]
            new.append(child)
            pending.append(child)
        for child in new:
            found = visit(child, left - 1)
            if found:
                return found
        return None

    return visit(problem.start, bound)
