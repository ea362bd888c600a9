"""Model-written: two plain lists, a parent dict and a cost dict."""


def build_path(parent, state):
    path = []
    while state is not None:
        path.append(state)
        state = parent[state]
    path.reverse()
    return path


def bfs(problem, trace):
    open_list = [problem.start]
    closed = []
    parent = {problem.start: None}
    g = {problem.start: 0}
    while open_list:
        trace(open_list, closed)
        n = open_list.pop(0)
        if problem.is_goal(n):
            return build_path(parent, n), g[n]
        closed.append(n)
        for _, m, cost in problem.successors(n):
            if m not in open_list and m not in closed:
                parent[m] = n
                g[m] = g[n] + cost
                if problem.is_goal(m):
                    return build_path(parent, m), g[m]
                open_list.append(m)
    return None
