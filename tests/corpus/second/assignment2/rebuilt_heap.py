"""Model-written: a search class whose heap is rebuilt after each expansion."""

import heapq


class Search:
    def __init__(self, problem, priority):
        self.problem = problem
        self.priority = priority
        self.g = {problem.start: 0}
        self.parent = {problem.start: None}
        self.closed = set()
        self.heap = [self.entry(problem.start)]

    def entry(self, state):
        return self.priority(state, self.g[state]), state

    def relax_from(self, n):
        for _, m, cost in self.problem.successors(n):
            new = self.g[n] + cost
            if m not in self.g:
                self.g[m], self.parent[m] = new, n
                heapq.heappush(self.heap, self.entry(m))
            elif new < self.g[m]:
                self.parent[m], self.g[m] = n, new
                if m in self.closed:
                    self.relax_from(m)

    def path(self, state):
        states = []
        while state is not None:
            states.insert(0, state)
            state = self.parent[state]
        return states

    def run(self, trace):
        while self.heap:
            trace(self.heap, self.closed, self.parent)
            _, n = heapq.heappop(self.heap)
            self.closed.add(n)
            if self.problem.is_goal(n):
                return self.path(n), self.g[n]
            self.relax_from(n)
            self.heap = [self.entry(s) for _, s in self.heap]
            heapq.heapify(self.heap)
        return None


def ggs(problem, priority, trace):
    return Search(problem, priority).run(trace)
