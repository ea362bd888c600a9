"""Model-written: Node objects in dicts and queues, recursion, and costs added up at the end."""

from itertools import pairwise
from queue import PriorityQueue


class Node:
    def __init__(self, state, parent=None, step=0):
        self.state, self.parent = state, parent
        self.g = parent.g + step if parent else 0

    def __lt__(self, other):
        return self.g < other.g

    def states(self):
        return [*(self.parent.states() if self.parent else []), self.state]


def ucs(problem, trace):
    frontier, explored = {problem.start: Node(problem.start)}, []
    while frontier:
        trace(frontier, explored)
        node = frontier.pop(min(frontier.values()).state)
        if problem.is_goal(node.state):
            return node.states(), node.g
        explored.append(node.state)
        for _, state, step in reversed(problem.successors(node.state)):
            child = Node(state, node, step)
            if state not in explored and not (state in frontier and frontier[state] < child):
                frontier[state] = child
    return None


def tree_search(problem, trace):
    frontier = PriorityQueue()
    frontier.put(Node(problem.start))
    while not frontier.empty():
        trace(open=frontier)
        node = frontier.get()
        if problem.is_goal(node.state):
            return node.states(), cost_of(problem, node.states())
        for index in range(len(problem.successors(node.state))):
            _, state, step = problem.successors(node.state)[index]
            frontier.put(Node(state, node, step))
    return None


def cost_of(problem, path):
    return sum(
        next(step for _, state, step in problem.successors(here) if state == there)
        for here, there in pairwise(path)
    )


def descend(problem, path, left, trace):
    trace(path)
    if problem.is_goal(path[-1]):
        return "found"
    if left == 0:
        return "cutoff"
    answers = set()
    for _, state, _ in problem.successors(path[-1]):
        if state in path:
            continue
        path.append(state)
        answers.add(descend(problem, path, left - 1, trace))
        if "found" in answers:
            return "found"
        path.pop()
    return "cutoff" if "cutoff" in answers else None


def dls(problem, limit, trace):
    path = [problem.start]
    answer = descend(problem, path, limit, trace)
    return (path, cost_of(problem, path)) if answer == "found" else answer


def ids(problem, trace, limit=0):
    answer = dls(problem, limit, trace)
    return ids(problem, trace, limit + 1) if answer == "cutoff" else answer


def bidirectional(problem, trace):
    if problem.start == problem.goal:
        return [problem.start], 0
    ahead, behind = {problem.start: Node(problem.start)}, {problem.goal: Node(problem.goal)}
    ahead_done, behind_done, meetings = {}, {}, []

    def advance(frontier, done, expand):
        node = frontier.pop(min(frontier.values()).state)
        done[node.state] = node
        for _, state, step in expand(node.state):
            child = Node(state, node, step)
            if state not in done:
                frontier[state] = min(frontier.get(state, child), child)
            one, other = (ahead | ahead_done).get(state), (behind | behind_done).get(state)
            if one and other:
                meetings.append((one.g + other.g, one.states() + other.states()[-2::-1]))

    while ahead and behind:
        trace(ahead, ahead_done, open_back=behind, closed_back=behind_done)
        forward, backward = min(ahead.values()).g, min(behind.values()).g
        if meetings and forward + backward > min(meetings)[0]:
            break
        if forward <= backward:
            advance(ahead, ahead_done, problem.successors)
        else:
            advance(behind, behind_done, problem.predecessors)
    return min(meetings)[::-1] if meetings else None
