"""Breadth-first search."""

from collections import deque

from grader.problems import Problem, Solution, State, Trace


def bfs(problem: Problem, trace: Trace) -> Solution | None:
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
        for _, m, cost in problem.successors(n):  # step 6
            if problem.is_goal(m):  # step 7
                return [*path, m], g + cost
            if m not in open_ and m not in closed:  # step 8
                route[m] = [*path, m], g + cost
                open_.append(m)
    return None
