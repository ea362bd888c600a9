"""Model-written: one plain loop for each search, leaning on rng.choices."""

import math


def steepest_ascent(problem):
    path = [problem.start]
    while True:
        best = min(problem.neighbours(path[-1]), key=problem.h)
        if problem.h(best) >= problem.h(path[-1]):
            return path
        path.append(best)


def stochastic_climb(problem, rng):
    path = [problem.start]
    while True:
        height = problem.h(path[-1])
        better = [s for s in problem.neighbours(path[-1]) if problem.h(s) < height]
        if not better:
            return path
        gains = [height - problem.h(s) for s in better]
        path.append(rng.choices(better, weights=gains)[0])


def first_choice(problem, rng):
    path = [problem.start]
    while True:
        height = problem.h(path[-1])
        options = problem.neighbours(path[-1])
        rng.shuffle(options)
        for state in options:
            if problem.h(state) < height:
                path.append(state)
                break
        else:
            return path


def random_restart(problem, tries, rng):
    best, best_h = None, math.inf
    for _ in range(tries):
        end = problem.climb(problem.random_state(rng))
        value = problem.h(end)
        if value == 0:
            return end
        if value < best_h:
            best, best_h = end, value
    return best


def local_beam(problem, starts):
    beams = [list(starts)]
    while True:
        beam = beams[-1]
        pool = []
        for state in beam:
            pool.extend(problem.neighbours(state))
        new = sorted(dict.fromkeys(pool), key=problem.h)[: len(starts)]
        if problem.h(new[0]) >= min(map(problem.h, beam)):
            return beams
        beams.append(new)


def simulated_annealing(problem, temperature, cooling, steps, rng):
    current = problem.start
    path = [current]
    t = temperature
    for _ in range(steps):
        candidate = rng.choice(problem.neighbours(current))
        delta = problem.h(candidate) - problem.h(current)
        if delta <= 0 or rng.random() < math.exp(-delta / t):
            current = candidate
        path.append(current)
        t *= cooling
    return path


def genetic(problem, population, generations, mutation, rng):
    history = [list(population)]
    for _ in range(generations):
        old = history[-1]
        weights = [problem.fitness(one) for one in old]
        children = []
        while len(children) < len(old):
            x, y = rng.choices(old, weights=weights, k=2)
            cut = rng.randint(1, len(x) - 1)
            child = list(x[:cut] + y[cut:])
            if rng.random() < mutation:
                spot = rng.randrange(len(child))
                child[spot] = rng.choice(problem.genes)
            children.append(tuple(child))
        history.append(children)
    return history
