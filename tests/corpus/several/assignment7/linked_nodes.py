"""Model-written: mutable linked nodes, and an IDA* that keeps its next threshold nonlocal."""

from math import inf


class Node:
    def __init__(self, state, up, g):
        self.state, self.up, self.g = state, up, g

    def states(self):
        node, out = self, []
        while node:
            out.append(node.state)
            node = node.up
        return out[::-1]


def greedy(problem, trace):
    fringe = [Node(problem.start, None, 0)]
    closed = set()
    while fringe:
        trace(fringe, closed)
        node = min(fringe, key=lambda n: problem.h(n.state))
        fringe.remove(node)
        if problem.is_goal(node.state):
            return node.states(), node.g
        closed.add(node.state)
        for _, state, cost in problem.successors(node.state):
            if state in closed:
                continue
            if all(n.state != state for n in fringe):
                fringe.append(Node(state, node, node.g + cost))
    return None


def local_best_first(problem, trace):
    stack = [Node(problem.start, None, 0)]
    closed = set()
    while stack:
        trace(stack, closed)
        node = stack.pop()
        if problem.is_goal(node.state):
            return node.states(), node.g
        closed.add(node.state)
        known = closed | {n.state for n in stack}
        kids = []
        for _, state, cost in problem.successors(node.state):
            if state not in known:
                kids.append(Node(state, node, node.g + cost))
        kids.sort(key=lambda n: n.g + problem.h(n.state))
        stack.extend(reversed(kids))
    return None


def ida_star(problem, trace):
    def probe(node):
        nonlocal upcoming
        f = node.g + problem.h(node.state)
        if f > bound:
            upcoming = min(upcoming, f)
            return None
        if problem.is_goal(node.state):
            return node
        on_path = node.states()
        for _, state, cost in problem.successors(node.state):
            if state not in on_path:
                hit = probe(Node(state, node, node.g + cost))
                if hit:
                    return hit
        return None

    bound = problem.h(problem.start)
    while True:
        trace(bound)
        upcoming = inf
        goal = probe(Node(problem.start, None, 0))
        if goal:
            return goal.states(), goal.g
        if upcoming == inf:
            return None
        bound = upcoming


def improved_astar(problem, trace):
    def f(n):
        return n.g + problem.h(n.state)

    nodes = {problem.start: Node(problem.start, None, 0)}
    scores = {problem.start: f(nodes[problem.start])}
    closed = set()
    f_max = 0
    while scores:
        trace(scores, closed)
        low = [nodes[s] for s in scores if scores[s] < f_max]
        if low:
            node = min(low, key=lambda n: n.g)
        else:
            node = nodes[min(scores, key=scores.get)]
            f_max = f(node)
        del scores[node.state]
        if problem.is_goal(node.state):
            return node.states(), node.g
        closed.add(node.state)
        for _, state, cost in problem.successors(node.state):
            child = nodes.setdefault(state, Node(state, node, inf))
            if node.g + cost < child.g:
                child.g = node.g + cost
                child.up = node
                scores[state] = f(child)
                closed.discard(state)
    return None
