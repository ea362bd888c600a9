"""The exact chance of each random choice, beside what a function's calls chose.

The outcomes have passed the rules. Which draws are listed depends on the inputs alone, as the
bound in odds.py needs.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import combinations_with_replacement, pairwise, product
from math import exp, prod
from typing import Any

from assignments.assignment9.odds import Draw
from assignments.assignment9.rules import at, crossings, names
from grader.cases import Inputs
from grader.problems import State
from grader.problems.landscapes import Individual, Landscape, LocalProblem, NQueens

Outcomes = list[tuple[Any, int]]  # each with the number of calls that had it
Trait = Callable[[Individual], str]
MAX_COMBINATIONS = 5**4


def _states(problem: LocalProblem) -> list[State]:
    """Those at which choices are counted. On a board, only the start is met often enough."""
    others = problem.heights if isinstance(problem, Landscape) else ()
    return list(dict.fromkeys([problem.start, *others]))


def _count(pairs: Iterable[tuple[Any, float]]) -> Any:
    totals: dict[Any, float] = defaultdict(int)
    for key, amount in pairs:
        totals[key] += amount
    return totals


def climbing(problem: LocalProblem, paths: Outcomes, *, weighted: bool) -> list[Draw]:
    made, draws = _count((move, n) for path, n in paths for move in pairwise(path)), []
    for here in _states(problem):
        gains = {it: problem.h(here) - problem.h(it) for it in problem.neighbours(here)}
        weights = {it: gain if weighted else 1 for it, gain in gains.items() if gain > 0}
        if len(weights) > 1:
            total = sum(weights.values())
            chances = {f"to {at(problem, it)}": weight / total for it, weight in weights.items()}
            seen = dict(zip(chances, (made[here, it] for it in weights), strict=True))
            draws.append(Draw(f"Your move from {at(problem, here)}", chances, seen))
    return draws


def restarting(problem: LocalProblem, climbs: Outcomes) -> list[Draw]:
    same, other, chance = "where the first did", "elsewhere", 1 / problem.count
    seen = _count((same if it[0] == it[1] else other, n) for it, n in climbs if it[1:])
    draws = [Draw("The second climb starts", {same: chance, other: 1 - chance}, seen)]
    if isinstance(problem, Landscape):
        chances = {f"at {state}": chance for state in problem.heights}
        for index, which in enumerate(("first", "second", "third")):
            seen = _count((f"at {it[index]}", n) for it, n in climbs if it[index:])
            draws.append(Draw(f"The {which} climb starts", chances, seen))
    elif isinstance(problem, NQueens):
        chances = {f"in column {it}": 1 / problem.size for it in problem.genes}
        seen = _count((f"in column {it[0][0]}", n) for it, n in climbs)
        draws.append(Draw("The first climb's first queen starts", chances, seen))
    return draws


def annealing(inputs: Inputs, paths: Outcomes) -> list[Draw]:
    problem, draws = inputs["problem"], []
    made = _count((it, n) for path, n in paths for it in enumerate(pairwise(path)))
    for step in range(inputs["steps"] if isinstance(problem, Landscape) else 1):
        temperature = inputs["temperature"] * inputs["cooling"] ** step
        for here in _states(problem) if step else [problem.start]:
            near, chances, seen = problem.neighbours(here), {}, {}
            for there in near:
                delta = problem.h(there) - problem.h(here)
                accepted = exp(-max(0, delta) / temperature)
                name = f"to {names([there])} (Δ {delta:g}"
                name += f", drawn 1 time in {len(near)})" if near[1:] else ")"
                chances[name], seen[name] = accepted / len(near), made[step, (here, there)]
            chances["staying"] = max(0, 1 - sum(chances.values()))
            seen["staying"] = made[step, (here, here)]
            situation = f"Your move {step + 1}, from {at(problem, here)} at T = {temperature:g}"
            draws.append(Draw(situation, chances, seen))
    return draws


def breeding(inputs: Inputs, histories: Outcomes) -> list[Draw]:
    """The first children; for a pair without mutation, also those of each pair that can follow."""
    first, mutation = tuple(sorted(inputs["population"])), inputs["mutation"]
    situations = [(1, first)]
    if len(first) == 2 and not mutation and inputs["generations"] > 1:
        possible = sorted({child for _, _, child in crossings(first)})
        situations += [(2, pair) for pair in combinations_with_replacement(possible, 2)]
    born: dict[Any, Counter[Individual]] = defaultdict(Counter)
    for history, n in histories:
        for number, (old, new) in enumerate(pairwise(history), 1):
            for child in new:
                born[number, tuple(sorted(old))][child] += n
    draws = []
    for number, parents in situations:
        whose = f"In generation {number + 1}, a child of {names(parents)}"
        for what, trait, chances in _traits(inputs["problem"], parents, mutation):
            seen = _count((trait(child), n) for child, n in born[number, parents].items())
            draws.append(Draw(f"{whose}: {what}", chances, seen))
    for what, trait, chances in _traits(inputs["problem"], first, mutation):
        if len(chances) ** len(first) <= MAX_COMBINATIONS:
            draws.append(_together(what, trait, chances, len(first), histories))
    return draws


def _together(
    what: str, trait: Trait, each: Mapping[str, float], size: int, histories: Outcomes
) -> Draw:
    """Each child can have the right odds while the children depend on one another."""
    chances = _count(
        (names(sorted(it)), prod(map(each.__getitem__, it))) for it in product(each, repeat=size)
    )
    seen = _count((names(sorted(map(trait, it[1]))), n) for it, n in histories)
    return Draw(f"The children of generation 2 together, for each one: {what}", chances, seen)


@lru_cache(maxsize=256)
def _traits(
    problem: Any, parents: tuple[Individual, ...], mutation: float
) -> list[tuple[str, Trait, Mapping[str, float]]]:
    """Things to count about a child, each with the chance of its values."""
    length, total = len(parents[0]), sum(map(problem.fitness, parents))
    crossed = _count(
        (child, problem.fitness(x) * problem.fitness(y) / total**2 / (length - 1))
        for x, y, child in crossings(parents)
    )
    children = _count((child, p * (1 - mutation)) for child, p in crossed.items())
    for child, p in crossed.items() if mutation else ():
        for place in range(length):
            for gene in problem.genes:
                changed = (*child[:place], gene, *child[place + 1 :])
                children[changed] += p * mutation / length / len(problem.genes)
    heads = {it[:n] for it in parents for n in range(length + 1)}

    def shared(child: Individual) -> str:
        return str(max(n for n in range(length + 1) if child[:n] in heads))

    def gene_at(place: int) -> Trait:
        return lambda child: str(child[place])

    traits: dict[str, Trait] = {
        "whether it shows a mutation": lambda child: "no" if child in crossed else "yes",
        "its first gene": gene_at(0),
        "whether it equals a parent": lambda child: "yes" if child in parents else "no",
        "where the cut shows (the number of genes that it begins with from one parent)": shared,
        **{f"its gene number {place + 1}": gene_at(place) for place in range(1, length)},
    }
    odds = {it: _count((traits[it](c), p) for c, p in children.items()) for it in traits}
    return [(it, traits[it], dict(sorted(odds[it].items()))) for it in traits if len(odds[it]) > 1]
