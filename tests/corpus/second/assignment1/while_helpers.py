"""Model-written: small predicates and a while loop that uses up the rules."""


def has_loop(states):
    return any(states[i] == states[0] for i in range(1, len(states)))


def hopeless(problem, states, bound):
    return problem.is_dead_end(states[0]) or len(states) - 1 >= bound


def backtrack1(problem, datalist, bound, trace):
    trace(datalist)
    if has_loop(datalist):
        return None
    s = datalist[0]
    if problem.is_goal(s):
        return []
    if hopeless(problem, datalist, bound):
        return None
    todo = problem.rules(s)
    answer = None
    while todo and answer is None:
        r = todo.pop(0)
        longer = datalist.copy()
        longer.insert(0, problem.apply(r, s))
        answer = backtrack1(problem, longer, bound, trace)
        if answer is not None:
            answer.insert(0, r)
    return answer
