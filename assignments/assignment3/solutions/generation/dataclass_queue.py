"""Model-written: dataclass nodes in a queue.Queue, with siblings in reverse."""

from dataclasses import dataclass
from queue import Queue


@dataclass
class Node:
    state: object
    parent: object = None
    cost: float = 0

    def solution(self):
        node, states = self, []
        while node:
            states.insert(0, node.state)
            node = node.parent
        return states, self.cost


def bfs(problem, trace):
    frontier = Queue()
    frontier.put(Node(problem.start))
    explored = {}
    while not frontier.empty():
        trace(frontier, explored)
        node = frontier.get()
        if problem.is_goal(node.state):
            return node.solution()
        explored[node.state] = node
        moves = problem.successors(node.state)
        children = [Node(s, node, node.cost + c) for _, s, c in moves]
        for child in children:
            if problem.is_goal(child.state):
                return child.solution()
        for child in reversed(children):
            if child.state in explored:
                continue
            if any(other.state == child.state for other in frontier.queue):
                continue
            frontier.put(child)
    return None
