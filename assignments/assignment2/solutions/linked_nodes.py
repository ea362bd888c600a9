"""Model-written: Node objects that know their edges, with a work list for step 7(3)."""

from collections import deque


class Node:
    def __init__(self, state, parent, g):
        self.state = state
        self.parent = parent
        self.g = g
        self.edges = []
        self.expanded = False

    def path(self):
        before = self.parent.path() if self.parent else []
        return [*before, self.state]


def pass_down(top):
    todo = deque([top])
    while todo:
        above = todo.popleft()
        for below, cost in above.edges:
            if above.g + cost < below.g:
                below.g, below.parent = above.g + cost, above
                todo.append(below)


def ggs(problem, priority, trace):
    root = Node(problem.start, None, 0)
    nodes = {root.state: root}
    frontier, done = [root], []
    while len(frontier) > 0:
        pointers = {s: x.parent.state for s, x in nodes.items() if x.parent}
        trace(frontier, done, pointers)
        node = frontier.pop()
        done.append(node)
        if problem.is_goal(node.state):
            return node.path(), node.g
        node.expanded = True
        for _, state, cost in problem.successors(node.state):
            if state not in nodes:
                nodes[state] = Node(state, node, node.g + cost)
                frontier.append(nodes[state])
            child = nodes[state]
            node.edges.append((child, cost))
            if node.g + cost < child.g:
                child.g, child.parent = node.g + cost, node
                if child.expanded:
                    pass_down(child)
        frontier.sort(key=lambda x: priority(x.state, x.g), reverse=True)
    return None
