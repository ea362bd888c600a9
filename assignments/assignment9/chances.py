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

from assignments.assignment9.breeding_rules import crossings
from assignments.assignment9.odds import Draw
from assignments.assignment9.wording import Outcomes, at, names
from grader.cases import Inputs
from grader.messages import Message, Text
from grader.problems import State
from grader.problems.landscapes import Individual, Landscape, LocalProblem, NQueens

Trait = Callable[[Individual], str]
MAX_COMBINATIONS = 5**4
TO = Message("odds.to", "to {node}")
STAYING = Message("odds.staying", "staying")


def _states(problem: LocalProblem) -> list[State]:
    """Those at which choices are counted. On a board, only the start is met often enough."""
    others = problem.heights if isinstance(problem, Landscape) else ()
    return list(dict.fromkeys([problem.start, *others]))


def tally(pairs: Iterable[tuple[Any, float]]) -> Any:
    totals: dict[Any, float] = defaultdict(int)
    for key, amount in pairs:
        totals[key] += amount
    return totals


def climbing(problem: LocalProblem, paths: Outcomes, *, weighted: bool) -> list[Draw]:
    made, draws = tally((move, n) for path, n in paths for move in pairwise(path)), []
    for here in _states(problem):
        gains = {it: problem.h(here) - problem.h(it) for it in problem.neighbours(here)}
        weights = {it: gain if weighted else 1 for it, gain in gains.items() if gain > 0}
        if len(weights) > 1:
            total = sum(weights.values())
            chances = {
                TO.given(node=at(problem, it)): weight / total for it, weight in weights.items()
            }
            seen = dict(zip(chances, (made[here, it] for it in weights), strict=True))
            situation = Message("odds.move", "Your move from {node}", node=at(problem, here))
            draws.append(Draw(situation, chances, seen))
    return draws


def restarting(problem: LocalProblem, climbs: Outcomes) -> list[Draw]:
    same, other = Message("odds.same", "where the first did"), Message("odds.other", "elsewhere")
    starts, chance = Message("odds.starts", "Climb {number} starts"), 1 / problem.count
    seen = tally((same if it[0] == it[1] else other, n) for it, n in climbs if it[1:])
    draws = [Draw(starts.given(number=2), {same: chance, other: 1 - chance}, seen)]
    if isinstance(problem, Landscape):
        for index in range(3):
            seen = tally((it[index], n) for it, n in climbs if it[index:])
            chances = dict.fromkeys(problem.heights, chance)
            draws.append(Draw(starts.given(number=index + 1), chances, seen))
    elif isinstance(problem, NQueens):
        situation = Message("odds.column", "The column of the first climb's first queen")
        seen = tally((it[0][0], n) for it, n in climbs)
        draws.append(Draw(situation, dict.fromkeys(problem.genes, 1 / problem.size), seen))
    return draws


def annealing(inputs: Inputs, paths: Outcomes) -> list[Draw]:
    problem, draws = inputs["problem"], []
    made = tally((it, n) for path, n in paths for it in enumerate(pairwise(path)))
    only = Message("odds.delta", "to {node} (Δ {delta})")
    among = Message("odds.delta-among", "to {node} (Δ {delta}, drawn 1 time in {count})")
    move = Message("odds.annealing", "Your move {number}, from {node} at T = {temperature}")
    for step in range(inputs["steps"] if isinstance(problem, Landscape) else 1):
        temperature = inputs["temperature"] * inputs["cooling"] ** step
        for here in _states(problem) if step else [problem.start]:
            near, chances, seen = problem.neighbours(here), {}, {}
            for there in near:
                delta = problem.h(there) - problem.h(here)
                accepted = exp(-max(0, delta) / temperature)
                name = among.given(count=len(near)) if near[1:] else only
                name = name.given(node=names([there]), delta=delta)
                chances[name], seen[name] = accepted / len(near), made[step, (here, there)]
            chances[STAYING] = max(0, 1 - sum(chances.values()))
            seen[STAYING] = made[step, (here, here)]
            situation = move.given(number=step + 1, node=at(problem, here), temperature=temperature)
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
        whose = Message("odds.child", "In generation {number}, a child of {parents}: {what}")
        whose = whose.given(number=number + 1, parents=names(parents))
        for what, trait, chances in _traits(inputs["problem"], parents, mutation):
            seen = tally((trait(child), n) for child, n in born[number, parents].items())
            draws.append(Draw(whose.given(what=what), chances, seen))
    for what, trait, chances in _traits(inputs["problem"], first, mutation):
        if len(chances) ** len(first) <= MAX_COMBINATIONS:
            draws.append(_together(what, trait, chances, len(first), histories))
    return draws


def _together(
    what: Text, trait: Trait, each: Mapping[str, float], size: int, histories: Outcomes
) -> Draw:
    """Each child can have the right odds while the children depend on one another."""
    chances = tally(
        (names(sorted(it)), prod(map(each.__getitem__, it))) for it in product(each, repeat=size)
    )
    counted = tally((tuple(sorted(map(trait, it[1]))), n) for it, n in histories)
    seen = tally((names(it), n) for it, n in counted.items())
    whose = Message("odds.children", "The children of generation 2 together, for each one: {what}")
    return Draw(whose.given(what=what), chances, seen)


@lru_cache(maxsize=256)
def _traits(
    problem: Any, parents: tuple[Individual, ...], mutation: float
) -> list[tuple[Text, Trait, Mapping[str, float]]]:
    """Things to count about a child, each with the chance of its values."""
    length, total = len(parents[0]), sum(map(problem.fitness, parents))
    crossed = tally(
        (child, problem.fitness(x) * problem.fitness(y) / total**2 / (length - 1))
        for x, y, child in crossings(parents)
    )
    children = tally((child, p * (1 - mutation)) for child, p in crossed.items())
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

    mutated = Message("odds.mutated", "whether it shows a mutation (1 for yes)")
    copied = Message("odds.copied", "whether it equals a parent (1 for yes)")
    cut = Message(
        "odds.cut", "where the cut shows (the number of genes that it begins with from one parent)"
    )
    numbered = Message("odds.gene", "its gene number {number}")
    traits: dict[Text, Trait] = {
        mutated: lambda child: "0" if child in crossed else "1",
        numbered.given(number=1): gene_at(0),
        copied: lambda child: "1" if child in parents else "0",
        cut: shared,
        **{numbered.given(number=place + 1): gene_at(place) for place in range(1, length)},
    }
    odds = {it: tally((of(c), p) for c, p in children.items()) for it, of in traits.items()}
    return [
        (it, lru_cache(4096)(traits[it]), dict(sorted(odds[it].items())))
        for it in traits
        if len(odds[it]) > 1
    ]
