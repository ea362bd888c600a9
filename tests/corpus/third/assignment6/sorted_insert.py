"""Model-written: OPEN kept sorted with bisect, and depth-first search on a stack of iterators."""

from bisect import insort
from operator import itemgetter

by_cost = itemgetter(0)


def unwind(links, state):
    if state not in links:
        return [state]
    return unwind(links, links[state]) + [state]


def ucs(problem, trace):
    agenda = [(0, problem.start)]
    dist, links, finished = {problem.start: 0}, {}, set()
    while agenda:
        trace(agenda, finished)
        d, u = agenda.pop(0)
        if problem.is_goal(u):
            return unwind(links, u), d
        finished.add(u)
        for _, v, w in problem.successors(u):
            if v in dist:
                if d + w >= dist[v]:
                    continue
                agenda.remove((dist[v], v))
            dist[v] = d + w
            links[v] = u
            insort(agenda, (d + w, v), key=by_cost)
    return None


def tree_search(problem, trace):
    agenda = [(0, problem.start, [])]
    while agenda:
        trace(agenda)
        d, u, before = agenda.pop(0)
        if problem.is_goal(u):
            return before + [u], d
        for _, v, w in problem.successors(u):
            insort(agenda, (d + w, v, before + [u]), key=by_cost)
    return None


def dls(problem, limit, trace):
    path, costs = [], []
    pending = [iter([(None, problem.start, 0)])]
    stopped = False
    while pending:
        move = next(pending[-1], None)
        if move is None:
            pending.pop()
            del path[-1:]
            del costs[-1:]
            continue
        _, v, w = move
        if v in path:
            continue
        path.append(v)
        costs.append(w)
        trace(path)
        if problem.is_goal(v):
            return path, sum(costs)
        if len(path) > limit:
            stopped = True
            pending.append(iter([]))
        else:
            pending.append(iter(problem.successors(v)))
    return "cutoff" if stopped else None


def ids(problem, trace):
    limit = 0
    while (reply := dls(problem, limit, trace)) == "cutoff":
        limit += 1
    return reply


def bidirectional(problem, trace):
    source, sink = problem.start, problem.goal
    if source == sink:
        return [source], 0
    ahead, dist_a, links_a, done_a = [(0, source)], {source: 0}, {}, set()
    behind, dist_b, links_b, done_b = [(0, sink)], {sink: 0}, {}, set()
    best, joint = float("inf"), None

    def advance(agenda, dist, links, done, neighbours, opposite):
        nonlocal best, joint
        d, u = agenda.pop(0)
        done.add(u)
        for _, v, w in neighbours(u):
            if v not in dist or d + w < dist[v]:
                agenda[:] = [entry for entry in agenda if entry[1] != v]
                dist[v], links[v] = d + w, u
                insort(agenda, (d + w, v), key=by_cost)
            if v in opposite and dist[v] + opposite[v] < best:
                best = dist[v] + opposite[v]
                joint = v

    while ahead and behind:
        trace(ahead, done_a, behind, done_b)
        if ahead[0][0] + behind[0][0] >= best:
            break
        if ahead[0][0] <= behind[0][0]:
            advance(ahead, dist_a, links_a, done_a, problem.successors, dist_b)
        else:
            advance(behind, dist_b, links_b, done_b, problem.predecessors, dist_a)
    if joint is None:
        return None
    return unwind(links_a, joint) + unwind(links_b, joint)[-2::-1], best
