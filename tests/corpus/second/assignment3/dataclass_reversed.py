"""Model-written: dataclass nodes in plain lists, siblings in reverse."""

from dataclasses import dataclass


@dataclass
class Node:
    state: object
    parent: object = None
    cost: float = 0


def holds(table, node):
    return any(other.state == node.state for other in table)


def answer(node):
    total, states = node.cost, []
    while node:
        states.append(node.state)
        node = node.parent
    return tuple(reversed(states)), total


def bfs(problem, trace):
    root = Node(problem.start)
    if problem.is_goal(root.state):
        trace([root], [])
        return answer(root)
    opened, closed = [root], []
    while len(opened) > 0:
        trace(opened, closed)
        node = opened.pop()
        closed.append(node)
        kids = [Node(s, node, node.cost + c) for _, s, c in problem.successors(node.state)]
        for kid in reversed(kids):
            if problem.is_goal(kid.state):
                return answer(kid)
            if not holds(opened, kid) and not holds(closed, kid):
                opened.insert(0, kid)
    return None
