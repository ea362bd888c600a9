"""Model-written: queue.PriorityQueue of ordered items, and a generator that walks paths."""

from dataclasses import dataclass, field
from queue import PriorityQueue


@dataclass(order=True)
class Item:
    g: float
    state: object = field(compare=False)
    trail: list = field(compare=False)


def seeded(state):
    pq = PriorityQueue()
    pq.put(Item(0, state, [state]))
    return pq


def ucs(problem, trace):
    pq = seeded(problem.start)
    settled = set()
    while not pq.empty():
        trace(pq, settled)
        item = pq.get()
        if item.state in settled:
            continue
        if problem.is_goal(item.state):
            return item.trail, item.g
        settled.add(item.state)
        for _action, target, price in problem.successors(item.state):
            if target not in settled:
                pq.put(Item(item.g + price, target, [*item.trail, target]))
    return None


def tree_search(problem, trace):
    pq = seeded(problem.start)
    while pq.qsize() > 0:
        trace(pq)
        leaf = pq.get()
        if problem.is_goal(leaf.state):
            return leaf.trail, leaf.g
        for _action, target, price in problem.successors(leaf.state):
            trail = leaf.trail.copy()
            trail.append(target)
            pq.put(Item(leaf.g + price, target, trail))
    return None


def walk(problem, trail, spent, limit):
    yield trail, spent
    if len(trail) <= limit:
        for _action, target, price in problem.successors(trail[-1]):
            if target not in trail:
                yield from walk(problem, [*trail, target], spent + price, limit)


def dls(problem, limit, trace):
    deepest = 0
    for trail, spent in walk(problem, [problem.start], 0, limit):
        trace(trail)
        if problem.is_goal(trail[-1]):
            return trail, spent
        deepest = max(deepest, len(trail) - 1)
    return "cutoff" if deepest == limit else None


def ids(problem, trace, limit=0):
    outcome = dls(problem, limit, trace)
    if outcome == "cutoff":
        return ids(problem, trace, limit + 1)
    return outcome


def bidirectional(problem, trace):
    if problem.start == problem.goal:
        return [problem.start], 0
    pq = {"fwd": seeded(problem.start), "bwd": seeded(problem.goal)}
    label = {way: {q.queue[0].state: q.queue[0]} for way, q in pq.items()}
    settled = {"fwd": set(), "bwd": set()}
    mu, joined = float("inf"), None
    while not pq["fwd"].empty() and not pq["bwd"].empty():
        trace(pq["fwd"], settled["fwd"], pq["bwd"], settled["bwd"])
        top_f, top_b = pq["fwd"].queue[0].g, pq["bwd"].queue[0].g
        if top_f + top_b >= mu:
            break
        way = "bwd" if top_b < top_f else "fwd"
        item = pq[way].get()
        settled[way].add(item.state)
        around = problem.successors if way == "fwd" else problem.predecessors
        for _action, target, price in around(item.state):
            offer = Item(item.g + price, target, [*item.trail, target])
            if target not in label[way] or offer < label[way][target]:
                label[way][target] = offer
                pq[way].put(offer)
            if target in label["fwd"] and target in label["bwd"]:
                left, right = label["fwd"][target], label["bwd"][target]
                if left.g + right.g < mu:
                    mu = left.g + right.g
                    joined = left.trail[:-1] + right.trail[::-1]
        while not pq[way].empty() and pq[way].queue[0].state in settled[way]:
            pq[way].get()
    return (joined, mu) if joined else None
