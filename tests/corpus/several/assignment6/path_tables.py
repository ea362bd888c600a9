"""Model-written: dicts from states to (g, path), and a DLS that returns the rest of the path."""

INF = float("inf")


def lowest(table):
    return min(table, key=lambda state: table[state][0])


def ucs(problem, trace):
    frontier = {problem.start: (0, [problem.start])}
    done = set()
    while frontier:
        trace(frontier, done)
        state = lowest(frontier)
        g, path = frontier.pop(state)
        if problem.is_goal(state):
            return path, g
        done.add(state)
        for _, nxt, cost in problem.successors(state):
            if nxt in done:
                continue
            if nxt not in frontier or g + cost < frontier[nxt][0]:
                frontier[nxt] = (g + cost, path + [nxt])
    return None


def tree_search(problem, trace):
    entries = [(problem.start, [problem.start], 0)]
    while entries:
        trace(entries)
        entries.sort(key=lambda entry: entry[2])
        state, path, g = entries.pop(0)
        if problem.is_goal(state):
            return path, g
        for _, nxt, cost in problem.successors(state):
            entries.append((nxt, path + [nxt], g + cost))
    return None


def dls(problem, limit, trace, above=()):
    path = above or (problem.start,)
    trace(path)
    here = path[-1]
    if problem.is_goal(here):
        return [here], 0
    if limit <= 0:
        return "cutoff"
    verdict = None
    for _, nxt, cost in problem.successors(here):
        if nxt in path:
            continue
        below = dls(problem, limit - 1, trace, (*path, nxt))
        if isinstance(below, tuple):
            return [here] + below[0], cost + below[1]
        verdict = verdict or below
    return verdict


def ids(problem, trace):
    depth = 0
    result = "cutoff"
    while result == "cutoff":
        result = dls(problem, depth, trace)
        depth += 1
    return result


def bidirectional(problem, trace):
    if problem.start == problem.goal:
        return [problem.start], 0
    open_f, closed_f = {problem.start: (0, [problem.start])}, {}
    open_b, closed_b = {problem.goal: (0, [problem.goal])}, {}
    best, route = INF, None
    while open_f and open_b:
        trace(open_f, closed_f, open_b, closed_b)
        f, b = lowest(open_f), lowest(open_b)
        if open_f[f][0] + open_b[b][0] >= best:
            break
        forward = open_f[f][0] <= open_b[b][0]
        if forward:
            n, mine, mine_closed, moves = f, open_f, closed_f, problem.successors(f)
        else:
            n, mine, mine_closed, moves = b, open_b, closed_b, problem.predecessors(b)
        g, path = mine_closed[n] = mine.pop(n)
        for _, m, cost in moves:
            if m not in mine_closed and g + cost < mine.get(m, (INF,))[0]:
                mine[m] = (g + cost, path + [m])
            head = open_f.get(m) or closed_f.get(m)
            tail = open_b.get(m) or closed_b.get(m)
            if head and tail and head[0] + tail[0] < best:
                best = head[0] + tail[0]
                route = head[1] + tail[1][::-1][1:]
    return None if route is None else (route, best)
