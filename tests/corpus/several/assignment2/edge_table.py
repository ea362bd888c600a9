"""Model-written: a dict of recorded edges, and a worklist that passes savings down."""


def ggs(problem, priority, trace):
    start = problem.start
    open_, closed = [start], []
    g, parent, edges = {start: 0}, {start: None}, {}

    def lineage(state):
        line = []
        while state is not None:
            line.append(state)
            state = parent[state]
        return line

    def pass_down(state):
        todo = [state]
        while todo:
            upper = todo.pop()
            for lower, step in edges.get(upper, []):
                if g[upper] + step < g[lower]:
                    g[lower] = g[upper] + step
                    parent[lower] = upper
                    todo.append(lower)

    while open_:
        trace(open_, closed, parent)
        n = open_.pop(0)
        closed.append(n)
        if problem.is_goal(n):
            return lineage(n)[::-1], g[n]
        above = lineage(n)
        edges[n] = []
        for _, m, cost in problem.successors(n):
            if m in above:
                continue
            edges[n].append((m, cost))
            way = g[n] + cost
            if m not in g:
                g[m], parent[m] = way, n
                open_.append(m)
            elif way < g[m]:
                g[m] = way
                parent[m] = n
                if m in closed:
                    pass_down(m)
        open_.sort(key=lambda s: priority(s, g[s]))
    return None
