"""Model-written: (state, path, cost) tuples on an append-and-pop stack."""


def dfs(problem, bound, trace):
    stack = [(problem.start, [problem.start], 0)]
    seen = {problem.start}
    closed = set()
    while stack:
        trace(stack, closed)
        state, path, total = stack.pop()
        if problem.is_goal(state):
            return path, total
        closed.add(state)
        if len(path) > bound:
            continue
        for _, nxt, cost in problem.successors(state):
            if problem.is_goal(nxt):
                return [*path, nxt], total + cost
            if nxt not in seen:
                seen.add(nxt)
                stack.append((nxt, [*path, nxt], total + cost))
    return None
