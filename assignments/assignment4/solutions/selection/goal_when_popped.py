"""Model-written: a stack of (state, path, cost), with the goal tested only on popping."""


def dfs(problem, bound, trace):
    stack = [(problem.start, [problem.start], 0)]
    seen, closed = {problem.start}, set()
    while stack:
        trace(stack, closed)
        state, path, total = stack.pop()
        if problem.is_goal(state):
            return path, total
        closed.add(state)
        if len(path) > bound:
            continue
        for _, child, cost in problem.successors(state):
            if child not in seen:
                seen.add(child)
                stack.append((child, [*path, child], total + cost))
    return None
