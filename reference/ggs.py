"""General graph search (GGS)."""

from grader.problems import Priority, Problem, Solution, State, Trace


def ggs(problem: Problem, priority: Priority, trace: Trace) -> Solution | None:
    graph: dict[State, list[tuple[State, float]]] = {}  # step 1
    parent: dict[State, State] = {}
    g: dict[State, float] = {problem.start: 0}
    open_ = [problem.start]
    closed: list[State] = []  # step 2

    def redirect(node: State, child: State, cost: float) -> None:
        if g[node] + cost < g[child]:
            parent[child], g[child] = node, g[node] + cost
            for below, step in graph.get(child, []):  # step 7(3)
                redirect(child, below, step)

    while open_:  # step 3
        trace(open_, closed, parent)
        n = open_.pop(0)  # step 4
        closed.append(n)
        if problem.is_goal(n):  # step 5
            return path_to(n, parent), g[n]
        ancestors = path_to(n, parent)  # step 6
        graph[n] = [(m, cost) for _, m, cost in problem.successors(n) if m not in ancestors]
        for m, cost in graph[n]:
            if m not in open_ and m not in closed:  # step 7(1)
                parent[m], g[m] = n, g[n] + cost
                open_.append(m)
            else:  # step 7(2)
                redirect(n, m, cost)
        open_.sort(key=lambda state: priority(state, g[state]))  # step 8
    return None


def path_to(state: State, parent: dict[State, State]) -> list[State]:
    path = [state]
    while path[-1] in parent:
        path.append(parent[path[-1]])
    return path[::-1]
