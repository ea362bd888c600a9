"""Model-written: an inner function answers True or False and shares a list of moves."""


def backtrack1(problem, datalist, bound, trace):
    moves = []
    on_path = set(datalist[1:])

    def solve(states, depth):
        trace(states[::-1])
        current = states[-1]
        if current in on_path:
            return False
        if problem.is_goal(current):
            return True
        if problem.is_dead_end(current):
            return False
        if depth >= bound:
            return False
        on_path.add(current)
        for rule in problem.rules(current):
            moves.append(rule)
            if solve([*states, problem.apply(rule, current)], depth + 1):
                return True
            moves.pop()
        on_path.discard(current)
        return False

    found = solve(datalist[::-1], len(datalist) - 1)
    return moves if found else None
