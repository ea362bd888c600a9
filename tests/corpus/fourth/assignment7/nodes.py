"""Model-written: a small Node class with parent links, kept in lists and dicts."""

import math


class Node:
    def __init__(self, state, parent, g, h):
        self.state = state
        self.parent = parent
        self.g = g
        self.h = h

    @property
    def f(self):
        return self.g + self.h

    def path(self):
        states, node = [], self
        while node is not None:
            states.append(node.state)
            node = node.parent
        return states[::-1]


def greedy(problem, trace):
    frontier = [Node(problem.start, None, 0, problem.h(problem.start))]
    seen = {problem.start}
    closed = set()
    while frontier:
        trace(frontier, closed)
        node = frontier.pop(0)
        if problem.is_goal(node.state):
            return node.path(), node.g
        closed.add(node.state)
        for _, state, cost in problem.successors(node.state):
            if state not in seen:
                seen.add(state)
                frontier.append(Node(state, node, node.g + cost, problem.h(state)))
        frontier.sort(key=lambda n: n.h)
    return None


def local_best_first(problem, trace):
    frontier = [Node(problem.start, None, 0, problem.h(problem.start))]
    closed = set()
    while frontier:
        trace(frontier, closed)
        node = frontier.pop(0)
        if problem.is_goal(node.state):
            return node.path(), node.g
        closed.add(node.state)
        waiting = {n.state for n in frontier}
        children = []
        for _, state, cost in problem.successors(node.state):
            if state not in closed and state not in waiting:
                children.append(Node(state, node, node.g + cost, problem.h(state)))
        children.sort(key=lambda n: n.f)
        frontier = children + frontier
    return None


def ida_star(problem, trace):
    def visit(path, g):
        f = g + problem.h(path[-1])
        if f > threshold:
            pruned.append(f)
            return None
        if problem.is_goal(path[-1]):
            return list(path), g
        for _, state, cost in problem.successors(path[-1]):
            if state in path:
                continue
            path.append(state)
            found = visit(path, g + cost)
            path.pop()
            if found:
                return found
        return None

    threshold = problem.h(problem.start)
    while True:
        trace(threshold)
        pruned = []
        answer = visit([problem.start], 0)
        if answer or not pruned:
            return answer
        threshold = min(pruned)


def improved_astar(problem, trace):
    frontier = {problem.start: Node(problem.start, None, 0, problem.h(problem.start))}
    closed = {}
    f_m = 0
    while frontier:
        trace(frontier, closed)
        nest = [n for n in frontier.values() if n.f < f_m]
        if nest:
            node = min(nest, key=lambda n: n.g)
        else:
            node = min(frontier.values(), key=lambda n: n.f)
            f_m = node.f
        del frontier[node.state]
        if problem.is_goal(node.state):
            return node.path(), node.g
        closed[node.state] = node
        for _, state, cost in problem.successors(node.state):
            old = frontier.get(state) or closed.get(state)
            old_g = old.g if old else math.inf
            if node.g + cost < old_g:
                closed.pop(state, None)
                frontier[state] = Node(state, node, node.g + cost, problem.h(state))
    return None
