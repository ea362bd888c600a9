"""Model-written: whole paths in a queue.Queue, with a separate seen set."""

from queue import Queue


def bfs(problem, trace):
    q = Queue()
    q.put(([problem.start], 0))
    seen = {problem.start}
    expanded = []
    while not q.empty():
        trace(q, expanded)
        path, total = q.get()
        if problem.is_goal(path[-1]):
            return path, total
        expanded.append(path[-1])
        for _, nxt, cost in problem.successors(path[-1]):
            if problem.is_goal(nxt):
                return [*path, nxt], total + cost
            if nxt not in seen:
                seen.add(nxt)
                q.put(([*path, nxt], total + cost))
    return None
