"""Model-written: heaps with lazy deletion, stacks, paths in the entries, and no recursion."""

import heapq
import itertools
import math


def greedy(problem, trace):
    ticks = itertools.count(0, -1)
    heap = [(problem.h(problem.start), next(ticks), [problem.start], 0)]
    done = set()
    while heap:
        trace(heap, done)
        _, _, path, g = heapq.heappop(heap)
        if path[-1] in done:
            continue
        if problem.is_goal(path[-1]):
            return path, g
        done.add(path[-1])
        for _, child, cost in problem.successors(path[-1]):
            if child not in done:
                heapq.heappush(heap, (problem.h(child), next(ticks), [*path, child], g + cost))
    return None


def local_best_first(problem, trace):
    stack, done, seen = [(problem.start, (problem.start,), 0)], [], {problem.start}
    while stack:
        trace(stack, done)
        state, path, g = stack.pop()
        if problem.is_goal(state):
            return path, g
        done.append(state)
        steps = sorted(problem.successors(state), key=lambda step: -step[2] - problem.h(step[1]))
        for _, child, cost in steps:
            if child not in seen:
                seen.add(child)
                stack.append((child, (*path, child), g + cost))
    return None


def ida_star(problem, trace):
    threshold = problem.h(problem.start)
    while True:
        trace(threshold=threshold)
        stack, beyond = [([problem.start], 0)], []
        while stack:
            path, g = stack.pop()
            if problem.is_goal(path[-1]):
                return path, g
            for _, child, cost in problem.successors(path[-1]):
                if child in path:
                    continue
                if g + cost + problem.h(child) <= threshold:
                    stack.append(([*path, child], g + cost))
                else:
                    beyond.append(g + cost + problem.h(child))
        if not beyond:
            return None
        threshold = float(min(beyond))


def improved_astar(problem, trace):
    by_f, by_g = [(problem.h(problem.start), 0, [problem.start])], []
    best, done, largest = {problem.start: 0}, set(), -math.inf
    while by_f or by_g:
        trace(by_f + by_g, done)
        key, g, path = heapq.heappop(by_g or by_f)
        state = path[-1]
        if g > best[state]:
            continue
        largest = max(largest, key)
        if problem.is_goal(state):
            return path, g
        done.add(state)
        for _, child, cost in problem.successors(state):
            if g + cost < best.get(child, math.inf):
                best[child] = g + cost
                done.discard(child)
                f = g + cost + problem.h(child)
                heap, key = (by_g, g + cost) if f < largest else (by_f, f)
                heapq.heappush(heap, (key, g + cost, [*path, child]))
    return None
