def bfs(problem, trace):
    queue, closed = [(problem.start, [problem.start], 0)], []
    while queue:
        trace(queue, closed)
        state, path, cost = queue.pop(0)
        if problem.is_goal(state):
            return path, cost
        closed.append(state)
        for _action, child, step in problem.successors(state):
            if child not in closed and all(child != entry[0] for entry in queue):
                queue.append((child, [*path, child], cost + step))
    return None
