from collections import deque


def bfs(problem, trace):
    frontier, closed = deque([problem.start]), set()
    routes = {problem.start: ([problem.start], 0)}
    while frontier:
        trace(frontier, closed)
        state = frontier.popleft()
        if problem.is_goal(state):
            return routes[state]
        closed.add(state)
        path, cost = routes[state]
        for _action, child, step in problem.successors(state):
            if child not in routes:
                routes[child] = ([child, *path], cost + step)
                if problem.is_goal(child):
                    return routes[child]
                frontier.append(child)
    return None
