"""Model-written: plain tuples with paths, two heaps for the improved A*, and a nested IDA* loop."""

import heapq as hq


def greedy(problem, trace):
    s0 = problem.start
    pq = [(problem.h(s0), s0, [s0], 0)]
    shut = []
    while pq:
        trace(pq, shut)
        _, s, path, g = hq.heappop(pq)
        if problem.is_goal(s):
            return path, g
        shut.append(s)
        taboo = set(shut) | {entry[1] for entry in pq}
        for _, s2, c in problem.successors(s):
            if s2 not in taboo:
                hq.heappush(pq, (problem.h(s2), s2, path + [s2], g + c))
    return None


def local_best_first(problem, trace):
    pile = [(problem.start, [problem.start], 0)]
    shut = []
    while pile:
        trace(pile, shut)
        (s, path, g), *pile = pile
        if problem.is_goal(s):
            return path, g
        shut.append(s)
        taboo = shut + [entry[0] for entry in pile]
        scored = []
        for _, s2, c in problem.successors(s):
            if s2 not in taboo:
                scored.append((g + c + problem.h(s2), s2, g + c))
        for _, s2, g2 in sorted(scored, reverse=True):
            pile.insert(0, (s2, path + [s2], g2))
    return None


def contour(problem, path, g, cap):
    if problem.is_goal(path[-1]):
        return path, g
    least = None
    for _, s2, c in problem.successors(path[-1]):
        if s2 in path:
            continue
        reply = g + c + problem.h(s2)
        if reply <= cap:
            reply = contour(problem, path + [s2], g + c, cap)
        if isinstance(reply, tuple):
            return reply
        if reply is not None and (least is None or reply < least):
            least = reply
    return least


def ida_star(problem, trace):
    reply = problem.h(problem.start)
    while reply is not None and not isinstance(reply, tuple):
        trace(reply)
        reply = contour(problem, [problem.start], 0, reply)
    return reply


def improved_astar(problem, trace):
    s0 = problem.start
    by_f, by_g = [(problem.h(s0), s0, [s0], 0)], []
    cheapest = {s0: 0}
    shut = set()
    fm = 0
    while by_f or by_g:
        trace(by_f + by_g, shut)
        from_nest = bool(by_g)
        key, s, path, g = hq.heappop(by_g if from_nest else by_f)
        if g > cheapest[s]:
            continue
        if not from_nest:
            fm = key
        if problem.is_goal(s):
            return path, g
        shut.add(s)
        for _, s2, c in problem.successors(s):
            g2 = g + c
            if s2 in cheapest and cheapest[s2] <= g2:
                continue
            cheapest[s2] = g2
            shut.discard(s2)
            f2 = g2 + problem.h(s2)
            if f2 < fm:
                hq.heappush(by_g, (g2, s2, path + [s2], g2))
            else:
                hq.heappush(by_f, (f2, s2, path + [s2], g2))
    return None
