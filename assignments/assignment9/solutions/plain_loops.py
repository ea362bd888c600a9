"""Model-written from the handout: plain loops, roulette wheels by hand, the last of equals."""

import math


def spin(items, weights, rng):
    mark = rng.uniform(0, sum(weights))
    for item, weight in zip(items, weights, strict=True):
        mark -= weight
        if mark < 0:
            return item
    return items[-1]


def steepest_ascent(problem):
    current = problem.start
    path = [current]
    while problem.h(current) > 0:
        best = None
        for state in problem.neighbours(current):
            if best is None or problem.h(state) <= problem.h(best):
                best = state
        if not problem.h(best) < problem.h(current):
            break
        current = best
        path.append(current)
    return path


def stochastic_climb(problem, rng):
    current = problem.start
    path = [current]
    while True:
        states, gains = [], []
        for state in reversed(problem.neighbours(current)):
            gain = problem.h(current) - problem.h(state)
            if gain > 0:
                states.append(state)
                gains.append(gain)
        if len(states) == 0:
            return path
        current = spin(states, gains, rng)
        path.append(current)


def first_choice(problem, rng):
    path = [problem.start]
    left = problem.neighbours(problem.start)
    while left:
        state = left.pop(rng.randrange(len(left)))
        if problem.h(state) < problem.h(path[-1]):
            path.append(state)
            left = problem.neighbours(state)
    return path


def random_restart(problem, tries, rng):
    best = None
    done = 0
    while done < tries:
        start = problem.random_state(rng)
        end = problem.climb(start)
        done += 1
        if problem.h(end) == 0:
            return end
        if best is None or problem.h(end) <= problem.h(best):
            best = end
    return best


def local_beam(problem, starts):
    beam = starts
    beams = [beam]
    while True:
        pool = []
        for state in beam:
            for other in problem.neighbours(state):
                if other not in pool:
                    pool.append(other)
        pool.sort(key=problem.h, reverse=True)
        new = pool[-len(starts) :]
        if problem.h(new[-1]) >= min(problem.h(state) for state in beam):
            return beams
        beam = new
        beams.append(beam)


def simulated_annealing(problem, temperature, cooling, steps, rng):
    current = problem.start
    energy = problem.h(current)
    path = [current]
    for step in range(steps):
        t = temperature * cooling**step
        luck = rng.uniform(0, 1)
        options = problem.neighbours(current)
        state = options[rng.randint(0, len(options) - 1)]
        delta = problem.h(state) - energy
        if luck <= min(1, math.exp(-delta / t)):
            current = state
            energy += delta
        path.append(current)
    return path


def genetic(problem, population, generations, mutation, rng):
    history = [population]
    for _ in range(generations):
        scores = [problem.fitness(individual) for individual in population]
        children = []
        while len(children) < len(population):
            x = spin(population, scores, rng)
            y = spin(population, scores, rng)
            c = rng.randint(1, len(x) - 1)
            child = list(x[:c] + y[c:])
            if rng.random() < mutation:
                i = rng.randint(0, len(child) - 1)
                child[i] = problem.genes[int(rng.random() * len(problem.genes))]
            children.append(tuple(child))
        population = children
        history.append(population)
    return history
