"""Model-written: one DATALIST, changed in place and restored after each call."""


def backtrack1(problem, datalist, bound, trace):
    trace(datalist)
    state = datalist[0]
    if datalist.count(state) > 1:
        return None
    if problem.is_goal(state):
        return []
    if problem.is_dead_end(state) or len(datalist) - 1 >= bound:
        return None
    for rule in problem.rules(state):
        datalist.insert(0, problem.apply(rule, state))
        result = backtrack1(problem, datalist, bound, trace)
        datalist.pop(0)
        if result is None:
            continue
        result.insert(0, rule)
        return result
    return None
