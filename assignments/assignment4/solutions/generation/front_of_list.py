"""Model-written: plain lists, with new nodes spliced in at the front of OPEN."""


def build_path(parent, state):
    path = []
    while state is not None:
        path.append(state)
        state = parent[state]
    path.reverse()
    return path


def dfs(problem, bound, trace):
    open_list = [problem.start]
    closed = []
    parent = {problem.start: None}
    g = {problem.start: 0}
    depth = {problem.start: 0}
    while open_list:
        trace(open_list, closed)
        n = open_list.pop(0)
        if problem.is_goal(n):
            return build_path(parent, n), g[n]
        closed.append(n)
        if depth[n] >= bound:
            continue
        new = []
        for _, m, cost in problem.successors(n):
            if m not in open_list and m not in closed and m not in new:
                parent[m] = n
                g[m] = g[n] + cost
                depth[m] = depth[n] + 1
                if problem.is_goal(m):
                    return build_path(parent, m), g[m]
                new.append(m)
        open_list = new + open_list
    return None
