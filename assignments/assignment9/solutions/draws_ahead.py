"""Model-written from the handout: recursion and sets, drawing early, in bulk or by rejection."""

import heapq
import random
from functools import cache


def follow(state, choose):
    following = choose(state)
    return (state,) if following is None else (state, *follow(following, choose))


def steepest_ascent(problem):
    def choose(state):
        h, best = min((problem.h(it), it) for it in problem.neighbors(state))
        return best if h < problem.h(state) else None

    return follow(problem.start, choose)


def stochastic_climb(problem, rng):
    h = cache(problem.h)

    def choose(state):
        gains = {it: h(state) - h(it) for it in problem.neighbors(state)}
        most = max(gains.values())
        while most > 0:
            pick = rng.choice(sorted(gains))
            if rng.random() * most < gains[pick]:
                return pick
        return None

    return follow(problem.start, choose)


def first_choice(problem, rng):
    def choose(state):
        untried = set(problem.neighbors(state))
        while untried:
            (pick,) = rng.sample(problem.neighbors(state), 1)  # it may come up again
            if problem.h(pick) < problem.h(state):
                return pick
            untried.discard(pick)
        return None

    return follow(problem.start, choose)


def random_restart(problem, tries, rng):
    starts = [problem.random_state(rng) for _ in range(tries)]
    ends = set()
    while starts and all(map(problem.h, ends)):
        ends.add(problem.climb(starts.pop()))
    return min(ends, key=problem.h)


def local_beam(problem, starts):
    def choose(beam):
        pool = set().union(*map(problem.neighbors, beam))
        best = heapq.nsmallest(len(starts), pool, key=problem.h)
        return set(best) if all(problem.h(best[0]) < problem.h(it) for it in beam) else None

    return list(follow(set(starts), choose))


def simulated_annealing(problem, temperature, cooling, steps, rng):
    # An exponential variable of mean T exceeds delta with a chance of exp(-delta / T).
    allowances = [rng.expovariate(1) * temperature * cooling**step for step in range(steps)]
    path = [problem.start]
    for allowance in allowances:
        here = path[-1]
        there = min(problem.neighbors(here), key=lambda _: rng.random())
        path.append(there if problem.h(there) - problem.h(here) <= allowance else here)
    return path


def genetic(problem, population, generations, mutation, rng):
    if generations == 0:
        return [population]
    own = random.Random(rng.getrandbits(64))
    size, length = len(population), len(population[0])
    cuts = own.choices(range(1, length), k=size)
    mothers = own.choices(population, map(problem.fitness, population), k=2 * size)
    children = [[*mothers.pop()[:cut], *mothers.pop()[cut:]] for cut in cuts]
    for child in children:
        place, gene = own.choice(range(length)), own.choice(problem.genes)
        if own.random() >= 1 - mutation:
            child[place] = gene
    return [population, *genetic(problem, sorted(children), generations - 1, mutation, rng)]
