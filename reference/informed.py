"""Greedy and local best-first search, IDA*, and the improved A* that avoids re-expansion."""

from collections.abc import Callable
from math import inf

from grader.problems import Problem, Solution, State, Trace

# Makes the next OPEN from the new children, the rest of OPEN and every node's g.
Arrange = Callable[[list[State], list[State], dict[State, float]], list[State]]


def greedy(problem: Problem, trace: Trace) -> Solution | None:
    def arrange(children: list[State], rest: list[State], g: dict[State, float]) -> list[State]:
        return sorted(rest + children, key=lambda state: problem.h(state))

    return best_first(problem, trace, arrange)


def local_best_first(problem: Problem, trace: Trace) -> Solution | None:
    def arrange(children: list[State], rest: list[State], g: dict[State, float]) -> list[State]:
        return sorted(children, key=lambda state: g[state] + problem.h(state)) + rest

    return best_first(problem, trace, arrange)


def best_first(problem: Problem, trace: Trace, arrange: Arrange) -> Solution | None:
    open_ = [problem.start]  # step 1
    closed: list[State] = []
    g: dict[State, float] = {problem.start: 0}
    parent: dict[State, State] = {}
    while open_:  # step 2
        trace(open_, closed)
        n = open_.pop(0)  # step 3
        if problem.is_goal(n):  # step 4
            return path_to(n, parent), g[n]
        closed.append(n)  # step 5
        children: list[State] = []
        for _, m, cost in problem.successors(n):  # step 6
            if m not in open_ and m not in closed and m not in children:  # step 7
                g[m], parent[m] = g[n] + cost, n
                children.append(m)
        open_ = arrange(children, open_, g)  # step 8
    return None


def ida_star(problem: Problem, trace: Trace) -> Solution | None:
    threshold = next_threshold = problem.h(problem.start)  # step 1

    def visit(path: list[State], g: float) -> Solution | None:
        nonlocal next_threshold
        n = path[-1]
        f = g + problem.h(n)
        if f > threshold:  # step 5
            next_threshold = min(next_threshold, f)
            return None
        if problem.is_goal(n):  # step 6
            return path, g
        for _, m, cost in problem.successors(n):  # step 7
            if m not in path and (found := visit([*path, m], g + cost)):  # step 8
                return found
        return None

    while threshold < inf:
        trace(threshold)  # step 2
        next_threshold = inf
        if solution := visit([problem.start], 0):  # step 3
            return solution
        threshold = next_threshold  # step 4
    return None


def improved_astar(problem: Problem, trace: Trace) -> Solution | None:
    def f(state: State) -> float:
        return g[state] + problem.h(state)

    open_ = [problem.start]  # step 1
    closed: list[State] = []
    g: dict[State, float] = {problem.start: 0}
    parent: dict[State, State] = {}
    f_m: float = 0
    while open_:  # step 2
        trace(open_, closed)
        nest = [state for state in open_ if f(state) < f_m]
        if nest:  # step 3(1)
            n = min(nest, key=lambda state: g[state])
        else:  # step 3(2)
            n = min(open_, key=f)
            f_m = f(n)
        open_.remove(n)
        if problem.is_goal(n):  # step 4
            return path_to(n, parent), g[n]
        closed.append(n)  # step 5
        for _, m, cost in problem.successors(n):  # step 6
            new_g = g[n] + cost
            if m not in open_ and m not in closed:  # step 7(1)
                g[m], parent[m] = new_g, n
                open_.append(m)
            elif m in open_ and new_g < g[m]:  # step 7(2)
                g[m], parent[m] = new_g, n
            elif m in closed and new_g < g[m]:  # step 7(3)
                g[m], parent[m] = new_g, n
                closed.remove(m)
                open_.append(m)
    return None


def path_to(state: State, parent: dict[State, State]) -> list[State]:
    path = [state]
    while path[-1] in parent:
        path.append(parent[path[-1]])
    return path[::-1]
