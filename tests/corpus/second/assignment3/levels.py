"""Model-written: level by level, with a dict of back links."""


def rebuild(back, state):
    if back[state] is None:
        return [state], 0
    previous, step = back[state]
    path, cost = rebuild(back, previous)
    return [*path, state], cost + step


def bfs(problem, trace):
    back = {problem.start: None}
    closed = set()
    level = [problem.start]
    while level:
        below = []
        for i, state in enumerate(level):
            trace(level[i:] + below, closed)
            if problem.is_goal(state):
                return rebuild(back, state)
            closed.add(state)
            for _, child, step in problem.successors(state):
                if child in back:
                    continue
                back[child] = (state, step)
                below.append(child)
                if problem.is_goal(child):
                    return rebuild(back, child)
        level = below
    return None
