"""Model-written: named tuples in a deque, with a helper that makes children."""

from collections import deque, namedtuple

Node = namedtuple("Node", "state parent depth g")


def children(problem, node):
    for _, state, cost in problem.successors(node.state):
        yield Node(state, node, node.depth + 1, node.g + cost)


def solution(last):
    chain = [last]
    while chain[0].parent is not None:
        chain.insert(0, chain[0].parent)
    return [n.state for n in chain], last.g


def dfs(problem, bound, trace):
    if problem.is_goal(problem.start):
        trace([problem.start], [])
        return [problem.start], 0
    frontier = deque([Node(problem.start, None, 0, 0)])
    explored = {}
    while frontier:
        trace(frontier, explored)
        node = frontier.popleft()
        explored[node.state] = node
        if node.depth < bound:
            fresh = []
            for child in children(problem, node):
                if problem.is_goal(child.state):
                    return solution(child)
                waiting = any(n.state == child.state for n in [*frontier, *fresh])
                if not waiting and child.state not in explored:
                    fresh.append(child)
            frontier.extendleft(reversed(fresh))
    return None
