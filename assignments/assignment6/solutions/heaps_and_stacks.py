"""Model-written: heaps with lazy deletion, paths in the entries, and no recursion."""

import heapq
import itertools


def ucs(problem, trace):
    ticks = itertools.count(0, -1)
    heap = [(0, next(ticks), problem.start, [problem.start])]
    done = set()
    while heap:
        trace(heap, done)
        g, _, state, path = heapq.heappop(heap)
        if state in done:
            continue
        if problem.is_goal(state):
            return path, g
        done.add(state)
        for _, child, cost in problem.successors(state):
            if child not in done:
                heapq.heappush(heap, (g + cost, next(ticks), child, [*path, child]))
    return None


def tree_search(problem, trace):
    heap = [(0, (problem.start,))]
    while heap:
        trace(heap)
        g, path = heapq.heappop(heap)
        if problem.is_goal(path[-1]):
            return path, g
        for _, child, cost in problem.successors(path[-1]):
            heapq.heappush(heap, (g + cost, (*path, child)))
    return None


def dls(problem, limit, trace):
    stack, answer = [((problem.start,), 0)], None
    while stack:
        path, g = stack.pop()
        trace(path)
        if problem.is_goal(path[-1]):
            return path, g
        if len(path) > limit:
            answer = "cutoff"
        else:
            steps = problem.successors(path[-1])
            stack += [((*path, child), g + cost) for _, child, cost in steps if child not in path]
    return answer


def ids(problem, trace):
    answers = (dls(problem, limit, trace) for limit in itertools.count(1))
    return next(answer for answer in answers if answer != "cutoff")


def bidirectional(problem, trace):
    if problem.is_goal(problem.start):
        return [problem.start], 0
    roots = problem.start, problem.goal
    heaps = [[(0, [root])] for root in roots]
    reached = [{root: (0, [root])} for root in roots]
    done = set(), set()
    best = None
    while True:
        for heap, finished in zip(heaps, done, strict=True):
            while heap and heap[0][1][-1] in finished:
                heapq.heappop(heap)
        if not all(heaps) or (best and heaps[0][0][0] + heaps[1][0][0] >= best[1]):
            return best
        trace(heaps[0], done[0], heaps[1], done[1])
        side = 0 if heaps[0][0][0] < heaps[1][0][0] else 1
        g, path = heapq.heappop(heaps[side])
        done[side].add(path[-1])
        for _, state, cost in (problem.successors, problem.predecessors)[side](path[-1]):
            if state in reached[side] and reached[side][state][0] <= g + cost:
                continue
            reached[side][state] = g + cost, [*path, state]
            heapq.heappush(heaps[side], reached[side][state])
            if state in reached[1 - side]:
                (there, out), (onward, back) = reached[0][state], reached[1][state]
                if best is None or there + onward < best[1]:
                    best = out[:-1] + back[::-1], there + onward
