"""Model-written: linked node objects that relax their children recursively."""


class Node:
    def __init__(self, state, g, parent):
        self.state = state
        self.g = g
        self.parent = parent
        self.children = []

    def offer(self, via, cost):
        if via.g + cost < self.g:
            self.g = via.g + cost
            self.parent = via
            for child, step in self.children:
                child.offer(self, step)

    def route(self):
        before = [] if self.parent is None else self.parent.route()
        return [*before, self.state]


def ggs(problem, priority, trace):
    root = Node(problem.start, 0, None)
    nodes = {root.state: root}
    waiting, done = [root], []
    while waiting:
        trace(waiting, done, {s: n.parent.state for s, n in nodes.items() if n.parent})
        node = waiting.pop(0)
        done.append(node)
        if problem.is_goal(node.state):
            return node.route(), node.g
        for _, state, cost in problem.successors(node.state):
            if state in node.route():
                continue
            if state in nodes:
                nodes[state].offer(node, cost)
            else:
                nodes[state] = Node(state, node.g + cost, node)
                waiting.append(nodes[state])
            node.children.append((nodes[state], cost))
        waiting.sort(key=lambda n: priority(n.state, n.g))
    return None
