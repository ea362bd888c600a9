"""Model-written: named-tuple nodes in a queue.LifoQueue, pushed last sibling first."""

from collections import namedtuple
from queue import LifoQueue

Node = namedtuple("Node", "state parent depth cost")


def solution(node):
    states, walker = [], node
    while walker is not None:
        states.insert(0, walker.state)
        walker = walker.parent
    return states, node.cost


def dfs(problem, bound, trace):
    frontier = LifoQueue()
    frontier.put(Node(problem.start, None, 0, 0))
    explored = {}
    while not frontier.empty():
        trace(frontier, explored)
        node = frontier.get()
        if problem.is_goal(node.state):
            return solution(node)
        explored[node.state] = node
        if node.depth == bound:
            continue
        moves = problem.successors(node.state)
        children = [Node(s, node, node.depth + 1, node.cost + c) for _, s, c in moves]
        for child in children:
            if problem.is_goal(child.state):
                return solution(child)
        for child in reversed(children):
            waiting = any(other.state == child.state for other in frontier.queue)
            if not waiting and child.state not in explored:
                frontier.put(child)
    return None
