"""Model-written: a search class that keeps no G and asks for successors again in step 7(3)."""


class Search:
    def __init__(self, problem):
        self.problem = problem
        self.open = {problem.start: 0}
        self.closed = {}
        self.parent = {problem.start: None}

    def update_children(self, n):
        for _, m, step in self.problem.successors(n):
            g = self.closed[n] + step
            if m in self.open:
                if g < self.open[m]:
                    self.open[m], self.parent[m] = g, n
            elif m in self.closed:
                if g < self.closed[m]:
                    self.closed[m], self.parent[m] = g, n
                    self.update_children(m)
            else:
                self.open[m], self.parent[m] = g, n

    def route(self, n):
        path = [n]
        while self.parent[path[0]] is not None:
            path.insert(0, self.parent[path[0]])
        return path


def ggs(problem, priority, trace):
    search = Search(problem)
    while True:
        if not search.open:
            return None
        trace(search.open, search.closed, search.parent)
        n = min(search.open, key=lambda s: priority(s, search.open[s]))
        search.closed[n] = search.open.pop(n)
        if problem.is_goal(n):
            return search.route(n), search.closed[n]
        search.update_children(n)
