"""What the genetic algorithm may do, and which mistake each broken rule proves."""

from collections.abc import Collection
from functools import lru_cache, partial
from itertools import pairwise
from operator import ne

from assignments.assignment9.wording import (
    START,
    Faults,
    Outcomes,
    broken,
    is_list_of,
    is_same_group,
    misshapen,
    names,
)
from grader.cases import Inputs
from grader.messages import Message
from grader.problems import label
from grader.problems.landscapes import Individual

SHAPE = Message(
    "genetic.shape",
    "Return a list of generations, each a list like population. You returned {got}.",
)
COUNT = Message(
    "genetic.count", "Counting the first, there should be {wanted} generations, not {got}."
)
SIZE = Message("genetic.size", "A generation of {wanted} is followed by one of {got}.")
GENES = Message("genetic.genes", "A child is {length} of problem.genes, but one is {got}.")
UNMUTATED = Message(
    "genetic.unmutated", "From {old}, one cut without a mutation cannot give {got}."
)
MUTATED = Message("genetic.mutated", "From {old}, one cut and one mutation cannot give {got}.")
Generation = tuple[Individual, ...]


def crossings(parents: Collection[Individual]) -> list[tuple[Individual, Individual, Individual]]:
    """For each two parents and each cut: the parents and their child."""
    return [(x, y, x[:c] + y[c:]) for x in parents for y in parents for c in range(1, len(x))]


@lru_cache(maxsize=1024)
def _crossed(parents: Generation) -> set[Individual]:
    return {child for _, _, child in crossings(parents)}


def of_shape(inputs: Inputs, histories: Outcomes) -> Faults:
    like = inputs["population"][0]
    for history, _ in histories:
        if not (is_list_of(history, ()) and all(is_list_of(it, like) for it in history)):
            yield misshapen(SHAPE, history)


def of_listing(inputs: Inputs, histories: Outcomes) -> Faults:
    population, count = inputs["population"], inputs["generations"] + 1
    others = [it for it, _ in histories if not it or not is_same_group(it[0], population)]
    lengths = {len(it) for it, _ in histories}
    if others:
        is_one = lengths == {count} and all(it[0] == it[1] for it, _ in histories)
        mistake = "start-left-out" if lengths == {count - 1} else "history-overwritten" * is_one
        got = names(others[0][0] if others[0] else ())
        yield broken(mistake, START, 1, call=others[0], wanted=names(population), got=got)
    elif lengths != {count}:
        # The children of equal parents can be taken for the population.
        is_off = lengths in ({count - 1}, {count + 1}) and len(set(population)) > 1
        odd = min((it for it, _ in histories if len(it) != count), key=len)
        yield broken("generations-off-by-one" * is_off, COUNT, call=odd, wanted=count, got=len(odd))


def repaired(inputs: Inputs, histories: Outcomes) -> Outcomes:
    """The histories, if they can be told in spite of how they are listed."""
    first = tuple(inputs["population"])
    if all(it and is_same_group(it[0], inputs["population"]) for it, _ in histories):
        return histories
    return [((first, *it), n) for it, n in histories if len(it) == inputs["generations"]]


def of_children(inputs: Inputs, histories: Outcomes) -> Faults:
    """The first only: the children of a generation that is wrong may be anything."""
    first, genes = tuple(inputs["population"]), set(inputs["problem"].genes)
    steps = {
        (step, *it): history
        for history, _ in histories
        for step, it in enumerate(pairwise(history), 2)
    }
    for step, old, new in sorted(steps, key=lambda it: it[0]):
        fault, found = None, partial(broken, step=step, call=steps[step, old, new])
        if len(new) != len(old):
            fault = found("size-changes", SIZE, wanted=len(old), got=len(new))
        for child in (it for it in new if it not in _crossed(old)):
            if len(child) != len(first[0]) or not set(child) <= genes:
                mistake = (
                    "gene-not-from-genes" if len(child) == len(first[0]) else "wrong-crossover"
                )
                fault = found(mistake, GENES, length=len(first[0]), got=names([child]))
            elif not inputs["mutation"]:
                is_old = step > 2 and child in _crossed(first)
                mistake = "population-not-replaced" * is_old
                if step == 2 and _never_mutates(first, histories):
                    mistake = "wrong-crossover"
                fault = found(mistake, UNMUTATED, old=names(old), got=label(child))
            elif all(sum(map(ne, child, it)) > 1 for it in _crossed(old)):
                fault = found("", MUTATED, old=names(old), got=label(child))
            if fault:
                break
        if fault:
            yield fault
            return


def _never_mutates(first: Generation, histories: Outcomes) -> bool:
    """Every gene of every child is some parent's."""
    inherited = {gene for it in first for gene in it}
    return all(inherited.issuperset(child) for it, _ in histories for child in it[1])
