"""Model-written: explicit loops, remembered h values, and a roulette wheel of its own."""

from math import exp


def spin(items, shares, rng):
    ball = rng.random() * sum(shares)
    for item, share in zip(items, shares):
        ball -= share
        if ball < 0:
            return item
    return items[-1]


def steepest_ascent(problem):
    state, visited = problem.start, []
    while state is not None:
        visited.append(state)
        low, choice = problem.h(state), None
        for other in problem.neighbours(state):
            value = problem.h(other)
            if value < low:
                low, choice = value, other
        state = choice
    return visited


def stochastic_climb(problem, rng):
    state = problem.start
    level = problem.h(state)
    visited = [state]
    while True:
        items, shares = [], []
        for other in problem.neighbours(state):
            gain = level - problem.h(other)
            if gain > 0:
                items.append(other)
                shares.append(gain)
        if len(items) == 0:
            break
        state = spin(items, shares, rng)
        level = problem.h(state)
        visited.append(state)
    return visited


def first_choice(problem, rng):
    visited = [problem.start]
    level = problem.h(problem.start)
    untried = problem.neighbours(problem.start)
    while untried:
        other = untried.pop(rng.randrange(len(untried)))
        value = problem.h(other)
        if value < level:
            level = value
            visited.append(other)
            untried = problem.neighbours(other)
    return visited


def random_restart(problem, tries, rng):
    champion, low = None, float("inf")
    used = 0
    while used < tries and low > 0:
        origin = problem.random_state(rng)
        top = problem.climb(origin)
        used += 1
        if problem.h(top) < low:
            champion, low = top, problem.h(top)
    return champion


def local_beam(problem, starts):
    k = len(starts)
    beam = {state: problem.h(state) for state in starts}
    record = []
    while True:
        record.append(list(beam))
        pool = {}
        for state in beam:
            for other in problem.neighbours(state):
                pool[other] = problem.h(other)
        if not min(pool.values()) < min(beam.values()):
            return record
        beam = {state: pool[state] for state in sorted(pool, key=pool.get)[:k]}


def simulated_annealing(problem, temperature, cooling, steps, rng):
    visited = [problem.start]
    energy = problem.h(problem.start)
    heat = temperature
    while len(visited) <= steps:
        around = problem.neighbours(visited[-1])
        other = around[rng.randrange(len(around))]
        rise = problem.h(other) - energy
        chance = exp(-rise / heat) if rise > 0 else 1
        if rng.uniform(0, 1) <= chance:
            visited.append(other)
            energy = problem.h(other)
        else:
            visited.append(visited[-1])
        heat = heat * cooling
    return visited


def genetic(problem, population, generations, mutation, rng):
    def breed(parents, scores):
        mother = spin(parents, scores, rng)
        father = spin(parents, scores, rng)
        c = rng.randrange(1, len(mother))
        baby = mother[:c] + father[c:]
        if rng.random() < mutation:
            at = rng.randrange(len(baby))
            baby = baby[:at] + (rng.choice(problem.genes),) + baby[at + 1 :]
        return baby

    record = [population]
    while len(record) <= generations:
        scores = [problem.fitness(member) for member in population]
        population = [breed(population, scores) for _ in population]
        record.append(population)
    return record
