"""Model-written: Node objects, recursion that returns the next threshold, costs added up last."""

from collections import deque
from itertools import pairwise


class Node:
    def __init__(self, problem, state, parent=None, step=0):
        self.state, self.parent = state, parent
        self.g = parent.g + step if parent else 0
        self.h = problem.h(state)
        self.f = self.g + self.h

    def children(self, problem):
        return [
            Node(problem, state, self, step) for _, state, step in problem.successors(self.state)
        ]

    def states(self):
        return [*(self.parent.states() if self.parent else []), self.state]


def cost_of(problem, path):
    return sum(
        next(step for _, state, step in problem.successors(here) if state == there)
        for here, there in pairwise(path)
    )


def greedy(problem, trace):
    frontier, explored = {problem.start: Node(problem, problem.start)}, set()
    while frontier:
        trace(frontier.values(), explored)
        node = frontier.pop(min(frontier.values(), key=lambda it: (it.h, it.g)).state)
        if problem.is_goal(node.state):
            return node.states(), cost_of(problem, node.states())
        explored.add(node.state)
        for child in node.children(problem):
            rival = frontier.get(child.state)
            if child.state not in explored and (rival is None or child.g < rival.g):
                frontier[child.state] = child
    return None


def local_best_first(problem, trace):
    frontier, explored = deque([Node(problem, problem.start)]), []
    while frontier:
        trace(open=frontier, closed=explored)
        node = frontier.popleft()
        explored.append(node)
        if problem.is_goal(node.state):
            return node.states(), node.g
        known = {it.state for it in [*frontier, *explored]}
        fresh = [child for child in node.children(problem) if child.state not in known]
        frontier.extendleft(sorted(fresh, key=lambda it: it.f, reverse=True))
    return None


def probe(problem, node, threshold):
    """A goal node, or else the lowest f that was cut off."""
    if node.f > threshold:
        return node.f
    if problem.is_goal(node.state):
        return node
    lowest = float("inf")
    for child in node.children(problem):
        if child.state not in node.states():
            outcome = probe(problem, child, threshold)
            if isinstance(outcome, Node):
                return outcome
            lowest = min(lowest, outcome)
    return lowest


def ida_star(problem, trace):
    root = Node(problem, problem.start)
    outcome = root.f
    while not isinstance(outcome, Node):
        if outcome == float("inf"):
            return None
        trace(outcome)
        outcome = probe(problem, root, outcome)
    return outcome.states(), cost_of(problem, outcome.states())


def improved_astar(problem, trace):
    frontier, explored = {problem.start: Node(problem, problem.start)}, {}
    fm = problem.h(problem.start)
    while frontier:
        trace(frontier, explored)
        node = min(frontier.values(), key=lambda it: (max(it.f, fm), it.g if it.f < fm else 1e18))
        fm = max(fm, node.f)
        if problem.is_goal(node.state):
            return node.states(), node.g
        explored[node.state] = frontier.pop(node.state)
        for child in node.children(problem):
            rival = frontier.get(child.state) or explored.get(child.state)
            if rival is None or child.g < rival.g:
                explored.pop(child.state, None)
                frontier[child.state] = child
    return None
