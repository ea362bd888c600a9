"""Model-written: named tuples in a list whose front is the top of the stack."""

from collections import namedtuple

Entry = namedtuple("Entry", "state route depth cost")


def dfs(problem, bound, trace):
    todo = [Entry(problem.start, [problem.start], 0, 0)]
    closed = []
    while todo:
        trace(todo, closed)
        n = todo.pop(0)
        if problem.is_goal(n.state):
            return n.route, n.cost
        closed.append(n.state)
        if n.depth >= bound:
            continue
        pending = {entry.state for entry in todo}
        batch = []
        for _, state, step in problem.successors(n.state):
            depth = n.depth + 1
            total = n.cost + step
            child = Entry(state, n.route + [state], depth, total)
            if problem.is_goal(state):
                return child.route, child.cost
            if state not in pending and state not in closed:
                batch.append(child)
        todo = batch + todo
    return None
