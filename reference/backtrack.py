"""BACKTRACK1: depth-first search that remembers only the current path."""

from grader.problems import Problem, Rule, State, Trace


def backtrack1(
    problem: Problem, datalist: list[State], bound: int, trace: Trace
) -> list[Rule] | None:
    trace(datalist)
    data = datalist[0]  # step 1
    if data in datalist[1:]:  # step 2
        return None
    if problem.is_goal(data):  # step 3
        return []
    if problem.is_dead_end(data):  # step 4
        return None
    if len(datalist) > bound:  # step 5
        return None
    for rule in problem.rules(data):  # steps 6 and 7
        new_data = problem.apply(rule, data)  # step 8
        path = backtrack1(problem, [new_data, *datalist], bound, trace)  # step 9
        if path is not None:  # step 10
            return [rule, *path]
    return None  # step 7
