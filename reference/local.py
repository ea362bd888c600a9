"""Local search: hill climbing, local beam search, simulated annealing and a genetic algorithm."""

from math import exp
from random import Random

from grader.problems import State
from grader.problems.landscapes import DigitSum, Individual, LocalProblem, NQueens


def steepest_ascent(problem: LocalProblem) -> list[State]:
    path = [problem.start]
    while True:
        best = min(problem.neighbours(path[-1]), key=problem.h)
        if problem.h(best) >= problem.h(path[-1]):
            return path
        path.append(best)


def stochastic_climb(problem: LocalProblem, rng: Random) -> list[State]:
    path = [problem.start]
    while True:
        h = problem.h(path[-1])
        better = [n for n in problem.neighbours(path[-1]) if problem.h(n) < h]
        if not better:
            return path
        path += rng.choices(better, [h - problem.h(n) for n in better])


def first_choice(problem: LocalProblem, rng: Random) -> list[State]:
    path = [problem.start]
    while True:
        h, untried = problem.h(path[-1]), problem.neighbours(path[-1])
        rng.shuffle(untried)
        chosen = next((n for n in untried if problem.h(n) < h), None)
        if chosen is None:
            return path
        path.append(chosen)


def random_restart(problem: LocalProblem, tries: int, rng: Random) -> State:
    ends = []
    for _ in range(tries):
        ends.append(problem.climb(problem.random_state(rng)))
        if problem.h(ends[-1]) == 0:
            break
    return min(ends, key=problem.h)


def local_beam(problem: LocalProblem, starts: list[State]) -> list[list[State]]:
    beams = [starts]
    while True:
        pool = [n for state in beams[-1] for n in problem.neighbours(state)]
        best = sorted(dict.fromkeys(pool), key=problem.h)[: len(starts)]
        if min(map(problem.h, best)) >= min(map(problem.h, beams[-1])):
            return beams
        beams.append(best)


def simulated_annealing(
    problem: LocalProblem, temperature: float, cooling: float, steps: int, rng: Random
) -> list[State]:
    path = [problem.start]
    for _ in range(steps):
        candidate = rng.choice(problem.neighbours(path[-1]))
        delta = problem.h(candidate) - problem.h(path[-1])
        accepted = delta <= 0 or rng.random() < exp(-delta / temperature)
        path.append(candidate if accepted else path[-1])
        temperature *= cooling
    return path


def genetic(
    problem: NQueens | DigitSum,
    population: list[Individual],
    generations: int,
    mutation: float,
    rng: Random,
) -> list[list[Individual]]:
    def breed(parents: list[Individual], weights: list[float]) -> Individual:
        x, y = rng.choices(parents, weights, k=2)
        cut = rng.randrange(1, len(x))
        child = [*x[:cut], *y[cut:]]
        if rng.random() < mutation:
            child[rng.randrange(len(child))] = rng.choice(problem.genes)
        return tuple(child)

    history = [population]
    for _ in range(generations):
        parents = history[-1]
        weights = [problem.fitness(it) for it in parents]
        history.append([breed(parents, weights) for _ in parents])
    return history
