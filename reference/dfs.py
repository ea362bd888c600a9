"""Depth-first search with a depth bound."""

from collections import deque

from grader.problems import Problem, Solution, State, Trace


def dfs(problem: Problem, bound: int, trace: Trace) -> Solution | None:
    open_ = deque([problem.start])  # step 1
    closed: list[State] = []
    route: dict[State, Solution] = {problem.start: ([problem.start], 0)}
    while open_:  # step 2
        trace(open_, closed)
        n = open_.popleft()  # step 3
        path, g = route[n]
        if problem.is_goal(n):  # step 4
            return path, g
        closed.append(n)  # step 5
        depth = len(path) - 1
        if depth >= bound:  # step 6
            continue
        children: list[State] = []
        for _, m, cost in problem.successors(n):  # step 7
            if problem.is_goal(m):  # step 8
                return [*path, m], g + cost
            if m not in open_ and m not in closed and m not in children:  # step 9
                route[m] = [*path, m], g + cost
                children.append(m)
        open_.extendleft(reversed(children))
    return None
