"""Uniform-cost, tree, depth-limited, iterative-deepening and bidirectional search."""

from collections.abc import Callable
from math import inf

from grader.problems import Problem, Solution, State, Trace

CUTOFF = "cutoff"
Outcome = Solution | str | None


def ucs(problem: Problem, trace: Trace) -> Solution | None:
    open_ = [problem.start]  # step 1
    closed: list[State] = []
    g: dict[State, float] = {problem.start: 0}
    parent: dict[State, State] = {}
    while open_:  # step 2
        trace(open_, closed)
        n = min(open_, key=lambda state: g[state])  # step 3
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
    return None


def tree_search(problem: Problem, trace: Trace) -> Solution | None:
    open_: list[Solution] = [([problem.start], 0)]  # step 1
    while open_:  # step 2
        trace(open_)
        path, g = open_.pop(0)  # step 3
        n = path[-1]
        if problem.is_goal(n):  # step 4
            return path, g
        for _, m, cost in problem.successors(n):  # step 5
            open_.append(([*path, m], g + cost))  # step 6
        open_.sort(key=lambda node: node[1])
    return None


def dls(problem: Problem, limit: int, trace: Trace) -> Outcome:
    def visit(path: list[State], g: float) -> Outcome:
        trace(path)  # step 1
        n, depth = path[-1], len(path) - 1
        if problem.is_goal(n):  # step 2
            return path, g
        if depth >= limit:  # step 3
            return CUTOFF
        cut_off = False
        for _, m, cost in problem.successors(n):  # step 4
            if m not in path:  # step 5
                result = visit([*path, m], g + cost)  # step 6
                if result == CUTOFF:
                    cut_off = True
                elif result is not None:
                    return result
        return CUTOFF if cut_off else None  # step 7

    return visit([problem.start], 0)


def ids(problem: Problem, trace: Trace) -> Outcome:
    limit = 0  # step 1
    while True:
        result = dls(problem, limit, trace)  # step 2
        if result != CUTOFF:  # step 3
            return result
        limit += 1  # step 4


class Side:
    """The tables of one of the two searches that make up a bidirectional one."""

    def __init__(self, root: State, expand: Callable[[State], list[tuple[str, State, float]]]):
        self.expand = expand
        self.open = [root]
        self.closed: list[State] = []
        self.g: dict[State, float] = {root: 0}
        self.parent: dict[State, State] = {}

    def lowest_g(self) -> float:
        return min(self.g[state] for state in self.open)


def bidirectional(problem: Problem, trace: Trace) -> Solution | None:
    if problem.start == problem.goal:  # step 1
        return [problem.start], 0
    forward = Side(problem.start, problem.successors)  # step 2
    backward = Side(problem.goal, problem.predecessors)
    best, meeting = inf, None
    while forward.open and backward.open:  # step 3
        trace(forward.open, forward.closed, backward.open, backward.closed)
        ahead, behind = forward.lowest_g(), backward.lowest_g()
        if ahead + behind >= best:  # step 4
            break
        side, other = (forward, backward) if ahead <= behind else (backward, forward)  # step 5
        n = min(side.open, key=side.g.__getitem__)
        side.open.remove(n)
        side.closed.append(n)
        for _, m, cost in side.expand(n):  # step 6
            if side.g[n] + cost < side.g.get(m, inf):  # step 7
                if m not in side.g:
                    side.open.append(m)
                side.g[m], side.parent[m] = side.g[n] + cost, n
            if m in other.g and side.g[m] + other.g[m] < best:  # step 8
                best, meeting = side.g[m] + other.g[m], m
    if meeting is None:  # step 10
        return None
    onward = path_to(meeting, backward.parent)[::-1]
    return path_to(meeting, forward.parent) + onward[1:], best


def path_to(state: State, parent: dict[State, State]) -> list[State]:
    path = [state]
    while path[-1] in parent:
        path.append(parent[path[-1]])
    return path[::-1]
