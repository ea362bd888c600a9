"""Model-written: plain lists and dicts, with a recursive step 7(3)."""


def propagate(node, graph, g, parent):
    for child, cost in graph.get(node, []):
        if g[node] + cost < g[child]:
            g[child] = g[node] + cost
            parent[child] = node
            propagate(child, graph, g, parent)


def path_to(node, parent):
    path = []
    while node is not None:
        path.append(node)
        node = parent[node]
    return path[::-1]


def ggs(problem, priority, trace):
    open_list = [problem.start]
    closed = []
    g = {problem.start: 0}
    parent = {problem.start: None}
    graph = {}
    while open_list:
        trace(open_list, closed, parent)
        n = open_list.pop(0)
        closed.append(n)
        if problem.is_goal(n):
            return path_to(n, parent), g[n]
        ancestors = path_to(n, parent)
        graph[n] = [(m, c) for _, m, c in problem.successors(n) if m not in ancestors]
        for m, cost in graph[n]:
            new_g = g[n] + cost
            if m not in open_list and m not in closed:
                g[m] = new_g
                parent[m] = n
                open_list.append(m)
            elif m in open_list and new_g < g[m]:
                g[m] = new_g
                parent[m] = n
            elif m in closed and new_g < g[m]:
                g[m] = new_g
                parent[m] = n
                propagate(m, graph, g, parent)
        open_list.sort(key=lambda s: priority(s, g[s]))
    return None
