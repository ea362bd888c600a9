"""The mistaken formulas by which a genetic algorithm breeds its first children."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import product
from math import prod
from random import Random
from typing import Any

from assignments.assignment9.chances import tally
from assignments.assignment9.fitting import Counts, Slip, fitted
from assignments.assignment9.odds import surprise
from assignments.assignment9.wording import Outcomes
from grader.cases import Inputs
from grader.problems.landscapes import Individual

Chances = dict[Individual, float]
MAX_CHILDREN = 100  # different ones; with more, none comes often enough
DEPENDENT = 16  # the surprise at which children are taken to depend on one another


def _tournament(size: int, fit: float, every: list[float]) -> float:
    return float(sum(it <= fit for it in every) ** size - sum(it < fit for it in every) ** size)


SLIPS = [
    # An individual's weight, given its fitness and everyone's.
    Slip("fitness-ignored", "weight", lambda fit, every: 1),
    Slip("fitness-inverted", "weight", lambda fit, every: 1 / fit),
    Slip("fitness-inverted", "weight", lambda fit, every: 1 / (1 + fit)),
    Slip("fitness-inverted", "weight", lambda fit, every: max(every) - fit),
    Slip("fitness-inverted", "weight", lambda fit, every: max(every) - fit + 1),
    Slip("other-selection", "weight", lambda fit, every: fit == max(every)),
    Slip("other-selection", "weight", lambda fit, every: fit > min(every)),
    Slip("other-selection", "weight", lambda fit, every: sum(it <= fit for it in every)),
    Slip("other-selection", "weight", lambda fit, every: sum(it < fit for it in every)),
    Slip("other-selection", "weight", partial(_tournament, 2)),
    Slip("other-selection", "weight", partial(_tournament, 3)),
    Slip("other-selection", "pairing", "the two fittest"),
    Slip("fitness-ignored", "pairing", "y evenly"),
    Slip("parents-distinct", "pairing", "y again"),
    Slip("parents-distinct", "pairing", "both again"),
    # The cuts that can be drawn, given the length.
    Slip("cut-at-an-end", "cuts", lambda n: range(n)),
    Slip("cut-at-an-end", "cuts", lambda n: range(n + 1)),
    Slip("cut-not-random", "cuts", lambda n: [n // 2]),
    Slip("cut-not-random", "cuts", lambda n: [1]),
    Slip("cut-range-short", "cuts", lambda n: range(1, n - 1)),
    Slip("cut-range-short", "cuts", lambda n: range(2, n)),
    Slip("no-crossover", "cuts", lambda n: [n]),
    Slip("wrong-crossover", "cuts", None),
    Slip("no-mutation", "rate", lambda rate: 0),
    Slip("mutation-rate-misused", "rate", lambda rate: 1 - rate),
    Slip("mutation-rate-misused", "rate", lambda rate: 1),
    # The positions that can be drawn, given the length.
    Slip("mutates-each-gene", "places", None),
    Slip("mutation-place-biased", "places", lambda n: range(n - 1)),
    Slip("mutation-place-biased", "places", lambda n: range(1, n)),
    Slip("mutation-place-biased", "places", lambda n: [0]),
    Slip("mutation-must-differ", "must_differ", True),
]


def breeding(inputs: Inputs, histories: Outcomes) -> list[str]:
    parents, problem = tuple(inputs["population"]), inputs["problem"]
    # A generation may be returned in any order, sorted for one, so its order must say nothing.
    order, born = Random(0), (it[1] for it, n in histories if it[1:] for _ in range(n))
    broods = [(order.sample(it, len(it)), 1) for it in born]
    fittest = max(parents, key=problem.fitness)
    if not broods or len(problem.genes) ** len(fittest) > MAX_CHILDREN or len(fittest) < 4:
        return []
    ids = []
    if all(fittest in brood for brood, _ in broods) and any({*it} != {fittest} for it, _ in broods):
        ids.append("elitism")
        for brood, _ in broods:
            brood.remove(fittest)
    elif _depend(broods):
        ids.append("children-share-draws")
        broods = [(brood[:1], n) for brood, n in broods]
    seen: Counts = {"": tally((child, n) for brood, n in broods for child in brood)}
    fitness = tuple(map(problem.fitness, parents))
    chances = partial(_children, parents, fitness, tuple(problem.genes), inputs["mutation"])
    return ids + (fitted(SLIPS, chances, seen) or [])


def _depend(broods: Outcomes) -> bool:
    """Whether two children are more alike than two of different calls: in a gene, or in a cut."""

    def cut(child: Individual) -> int:
        return next((n for n, gene in enumerate(child) if gene != child[0]), 0)

    pairs = [(brood[0], brood[1], n) for brood, n in broods if brood[1:]]
    trials = sum(n for *_, n in pairs)
    traits: list[Callable[[Individual], int]] = [lambda it: it[0], lambda it: it[-1], cut]
    for one, other in [*product(traits[:2], repeat=2), (cut, cut)] if trials else ():
        first = tally((one(a), n / trials) for a, _, n in pairs)
        second = tally((other(b), n / trials) for _, b, n in pairs)
        chance = sum(share * second[it] for it, share in first.items())
        hits = sum(n for a, b, n in pairs if one(a) == other(b))
        if 0 < chance < 0.999 and surprise(hits, trials, chance) > DEPENDENT:
            return True
    return False


@lru_cache(maxsize=4096)
def _children(
    parents: tuple[Individual, ...],
    fitness: tuple[float, ...],
    genes: tuple[int, ...],
    mutation: float,
    weight: Any = lambda fit, every: fit,
    pairing: str = "",
    cuts: Any = lambda n: range(1, n),
    rate: Any = lambda rate: rate,
    places: Any = range,
    must_differ: bool = False,
) -> Counts:
    length = len(parents[0])
    children: Chances = defaultdict(float)
    for (x, y), p in _pairs([weight(it, fitness) for it in fitness], pairing).items():
        crossed = [parents[x][:c] + parents[y][c:] for c in cuts(length)] if cuts else None
        crossed = crossed or list(product(*zip(parents[x], parents[y], strict=True)))
        for child in crossed:
            children[child] += p / len(crossed)
    # Each round mutates one of its positions, or none.
    for among in [places(length)] if places else [[n] for n in range(length)]:
        children = _mutated(children, among, genes, rate(mutation), must_differ)
    return {"": children}


def _pairs(weights: list[float], pairing: str) -> dict[tuple[int, ...], float]:
    every = range(len(weights))
    pairs = {it: prod(weights[n] for n in it) for it in product(every, repeat=2)}
    if pairing == "the two fittest":
        pairs = {tuple(sorted(every, key=weights.__getitem__)[:-3:-1]): 1}
    elif pairing == "y evenly":
        pairs = {it: weights[it[0]] for it in pairs}
    elif pairing:
        rest = [max(1e-9, sum(weights) - it) if pairing == "y again" else 1 for it in weights]
        pairs = {it: p / rest[it[0]] + 1e-12 for it, p in pairs.items() if it[0] != it[1]}
    return {it: p / sum(pairs.values()) for it, p in pairs.items()}


def _mutated(
    children: Chances, places: Sequence[int], genes: Sequence[int], rate: float, must_differ: bool
) -> Chances:
    after: Chances = tally((child, p * (1 - rate)) for child, p in children.items())
    for (child, p), place in product(children.items(), places):
        drawn = [it for it in genes if not must_differ or it != child[place]]
        for gene in drawn:
            after[*child[:place], gene, *child[place + 1 :]] += p * rate / len(places) / len(drawn)
    return after


def has_stale_weights(inputs: Inputs, histories: Outcomes) -> bool:
    """In a pair, later parents are drawn by their places, in the first generation's proportions."""
    fitness, hits, trials = inputs["problem"].fitness, 0, 0
    first = fitness(inputs["population"][0]) / sum(map(fitness, inputs["population"]))
    for history, n in histories:
        if len(history) > 2 and len(history[1]) == 2 and history[1][0][0] != history[1][1][0]:
            hits += n * sum(child[0] == history[1][0][0] for child in history[2])
            trials += 2 * n
    return trials > 100 and surprise(hits, trials, first) < 6
