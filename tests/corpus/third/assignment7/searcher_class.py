"""Model-written: a small class that holds the tables, and an IDA* that ends by an exception."""


class Tables:
    def __init__(self, problem):
        self.problem = problem
        self.open = [problem.start]
        self.closed = set()
        self.info = {problem.start: {"g": 0, "from": None, "h": problem.h(problem.start)}}

    def g(self, state):
        return self.info[state]["g"]

    def h(self, state):
        return self.info[state]["h"]

    def f(self, state):
        return self.g(state) + self.h(state)

    def link(self, state, source, cost):
        self.info[state] = {"g": self.g(source) + cost, "from": source, "h": self.problem.h(state)}

    def solution(self, goal):
        path = [goal]
        while self.info[path[0]]["from"] is not None:
            path.insert(0, self.info[path[0]]["from"])
        return path, self.g(goal)


def greedy(problem, trace):
    t = Tables(problem)
    while t.open:
        trace(t.open, t.closed)
        t.open.sort(key=t.h, reverse=True)
        node = t.open.pop()
        if problem.is_goal(node):
            return t.solution(node)
        t.closed.add(node)
        for _, child, cost in problem.successors(node):
            if child not in t.info:
                t.link(child, node, cost)
                t.open.append(child)
    return None


def local_best_first(problem, trace):
    t = Tables(problem)
    while t.open:
        trace(t.open, t.closed)
        node = t.open.pop(0)
        if problem.is_goal(node):
            return t.solution(node)
        t.closed.add(node)
        brood = []
        for _, child, cost in problem.successors(node):
            if child not in t.info:
                t.link(child, node, cost)
                brood.append(child)
        t.open[:0] = sorted(brood, key=t.f)
    return None


class Found(Exception):
    pass


def ida_star(problem, trace):
    path = [problem.start]
    pruned = set()

    def dive(g, ceiling):
        f = g + problem.h(path[-1])
        if f > ceiling:
            pruned.add(f)
            return
        if problem.is_goal(path[-1]):
            raise Found(g)
        for _, child, cost in problem.successors(path[-1]):
            if child not in path:
                path.append(child)
                dive(g + cost, ceiling)
                path.pop()

    threshold = problem.h(problem.start)
    while True:
        trace(threshold)
        try:
            dive(0, threshold)
        except Found as found:
            return path, found.args[0]
        if not pruned:
            return None
        threshold = min(pruned)
        pruned.clear()


def improved_astar(problem, trace):
    t = Tables(problem)
    record = 0
    while t.open:
        trace(t.open, t.closed)
        node = min(t.open, key=lambda s: (0, t.g(s)) if t.f(s) < record else (1, t.f(s)))
        record = max(record, t.f(node))
        t.open.remove(node)
        if problem.is_goal(node):
            return t.solution(node)
        t.closed.add(node)
        for _, child, cost in problem.successors(node):
            if child not in t.info:
                t.link(child, node, cost)
                t.open.append(child)
            elif t.g(node) + cost < t.g(child):
                t.link(child, node, cost)
                if child in t.closed:
                    t.closed.remove(child)
                    t.open.append(child)
    return None
