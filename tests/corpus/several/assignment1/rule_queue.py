"""Model-written: recursion that follows the numbered steps, taking rules from a list."""


def backtrack1(problem, datalist, bound, trace):
    trace(datalist)
    data = datalist[0]
    if data in datalist[1:]:
        return None
    if problem.is_goal(data):
        return []
    if problem.is_dead_end(data):
        return None
    if len(datalist) > bound:
        return None
    rules = problem.rules(data)
    while rules:
        rule = rules.pop(0)
        rdata = problem.apply(rule, data)
        rdatalist = [rdata] + datalist
        path = backtrack1(problem, rdatalist, bound, trace)
        if path is not None:
            return [rule] + path
    return None
