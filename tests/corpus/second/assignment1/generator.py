"""Model-written: a generator of all solutions, of which the first is taken."""


def solutions(problem, states, left, trace, plan):
    trace(states)
    current, *earlier = states
    if current in earlier:
        return
    if problem.is_goal(current):
        yield plan
    elif left > 0 and not problem.is_dead_end(current):
        for rule in problem.rules(current):
            child = problem.apply(rule, current)
            yield from solutions(problem, (child, *states), left - 1, trace, [*plan, rule])


def backtrack1(problem, datalist, bound, trace):
    left = bound - len(datalist) + 1
    return next(solutions(problem, tuple(datalist), left, trace, []), None)
