"""Model-written: a solver object that pushes and pops one shared trail."""


class Solver:
    def __init__(self, problem, bound, trace):
        self.problem = problem
        self.limit = bound
        self.show = trace
        self.moves = []

    def search(self, trail):
        self.show(trail[::-1])
        here = trail[-1]
        if trail.count(here) > 1:
            return False
        if self.problem.is_goal(here):
            return True
        if self.problem.is_dead_end(here):
            return False
        if len(trail) > self.limit:
            return False
        for move in self.problem.rules(here):
            trail.append(self.problem.apply(move, here))
            self.moves.append(move)
            if self.search(trail):
                return True
            self.moves.pop()
            trail.pop()
        return False


def backtrack1(problem, datalist, bound, trace):
    solver = Solver(problem, bound, trace)
    found = solver.search(datalist[::-1])
    return solver.moves if found else None
