"""Model-written: an inner function that grows one path, oldest state first, and undoes moves."""


def backtrack1(problem, datalist, bound, trace):
    states = list(reversed(datalist))
    chosen = []

    def solve():
        trace(states[::-1])
        current = states[-1]
        if states.count(current) > 1:
            return False
        if problem.is_goal(current):
            return True
        if problem.is_dead_end(current) or len(states) > bound:
            return False
        for rule in problem.rules(current):
            states.append(problem.apply(rule, current))
            chosen.append(rule)
            if solve():
                return True
            chosen.pop()
            states.pop()
        return False

    return chosen if solve() else None
