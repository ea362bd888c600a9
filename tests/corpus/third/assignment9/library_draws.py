"""Model-written: short functions that lean on min, sorted, rng.choices and rng.shuffle."""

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
        here = problem.h(path[-1])
        better = [s for s in problem.neighbours(path[-1]) if problem.h(s) < here]
        if not better:
            return path
        gains = [here - problem.h(s) for s in better]
        path.append(rng.choices(better, weights=gains)[0])


def first_choice(problem, rng):
    path = [problem.start]
    while True:
        here = problem.h(path[-1])
        options = problem.neighbours(path[-1])
        rng.shuffle(options)
        for option in options:
            if problem.h(option) < here:
                path.append(option)
                break
        else:
            return path


def random_restart(problem, tries, rng):
    ends = []
    for _ in range(tries):
        end = problem.climb(problem.random_state(rng))
        if problem.h(end) == 0:
            return end
        ends.append(end)
    return min(ends, key=problem.h)


def local_beam(problem, starts):
    beams = [list(starts)]
    while True:
        pool = {n for s in beams[-1] for n in problem.neighbours(s)}
        beam = sorted(sorted(pool), key=problem.h)[: len(starts)]
        if problem.h(beam[0]) >= min(map(problem.h, beams[-1])):
            return beams
        beams.append(beam)


def simulated_annealing(problem, temperature, cooling, steps, rng):
    current = problem.start
    path = [current]
    for _ in range(steps):
        candidate = rng.choice(problem.neighbours(current))
        delta = problem.h(candidate) - problem.h(current)
        if delta <= 0 or rng.random() < math.exp(-delta / temperature):
            current = candidate
        path.append(current)
        temperature *= cooling
    return path


def genetic(problem, population, generations, mutation, rng):
    history = [list(population)]
    for _ in range(generations):
        old = history[-1]
        weights = [problem.fitness(one) for one in old]
        new = []
        for _ in old:
            x, y = rng.choices(old, weights, k=2)
            cut = rng.randint(1, len(x) - 1)
            child = list(x[:cut] + y[cut:])
            if rng.random() < mutation:
                child[rng.randrange(len(child))] = rng.choice(problem.genes)
            new.append(tuple(child))
        history.append(new)
    return history
