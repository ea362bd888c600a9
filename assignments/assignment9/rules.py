"""What one call may do. Each check raises Mismatch, whose `kind` names the rule that was broken.

Each step is judged from the one before it, so neither ties nor the order of draws can matter.
"""

from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import Any

from grader.cases import Inputs
from grader.checks import Mismatch, show
from grader.problems import State, label
from grader.problems.landscapes import Individual, Landscape, LocalProblem


def broken(kind: str, message: str, step: int | None = None) -> Mismatch:
    return Mismatch(message, kind=kind, step=step, early=True)


def at(problem: LocalProblem, state: State) -> str:
    return f"{label(state)} (h {problem.h(state):g})"


def names(states: Iterable[Any]) -> str:
    return " ".join(label(it) if isinstance(it, tuple) else str(it) for it in states)[:160]


def _list_of(value: Any, like: State, what: str) -> None:
    if not (value and isinstance(value, tuple) and all(type(it) is type(like) for it in value)):
        raise broken("shape", f"Return {what}. Yours has {show(value)} in place of such a list.")


def _path(problem: LocalProblem, path: Any) -> None:
    _list_of(path, problem.start, "a list of states")
    if path[0] != problem.start:
        message = f"The path should begin with {label(problem.start)}, but it is {names(path)}."
        raise broken("start elsewhere" if problem.start in path else "start", message, 1)


def _neighbour(problem: LocalProblem, here: State, there: State, step: int) -> None:
    if there not in problem.neighbours(here):
        message = f"You went from {label(here)} to {names([there])}, which is not its neighbour."
        raise broken("stayed" if here == there else "jumped", message, step)


def moves(problem: LocalProblem, path: Any, *, steepest: bool = False) -> None:
    _path(problem, path)
    for step, (here, there) in enumerate(pairwise(path), 2):
        _neighbour(problem, here, there, step)
        best = min(problem.neighbours(here), key=problem.h)
        if problem.h(there) >= problem.h(here):
            kind = "worse" if problem.h(there) > problem.h(here) else "no better"
            stuck = problem.h(best) >= problem.h(here)
            message = (
                f"You moved from {at(problem, here)} to {at(problem, there)}, which is {kind}."
            )
            if stuck:
                message += f" The climb should end at {label(here)}."
            raise broken(kind + " at the top" * (stuck and kind == "worse"), message, step)
        if steepest and problem.h(there) > problem.h(best):
            move = f"From {label(here)} you moved to {at(problem, there)}"
            raise broken("not the best", f"{move}, but {at(problem, best)} is better.", step)


def climb(problem: LocalProblem, path: Any, *, steepest: bool = False) -> None:
    moves(problem, path, steepest=steepest)
    best = min(problem.neighbours(path[-1]), key=problem.h)
    if problem.h(best) < problem.h(path[-1]):
        message = f"You stopped at {at(problem, path[-1])}, but {at(problem, best)} is better."
        raise broken("unfinished", message, len(path) + 1)


def endless(problem: LocalProblem, walk: Any, *, steepest: bool) -> None:
    moves(problem, walk, steepest=steepest)
    if min(map(problem.h, problem.neighbours(walk[-1]))) >= problem.h(walk[-1]):
        message = (
            f"No neighbour of {at(problem, walk[-1])} is better, so the climb should end there."
        )
        raise broken("endless", message)


def lazy_climb(problem: LocalProblem, path: Any, spare: Collection[State]) -> None:
    climb(problem, path)
    if spare:
        message = (
            f"On the path {names(path)} you evaluated {names(spare)}, which you neither moved to "
            "nor had to refuse. Move as soon as you find a better neighbour."
        )
        raise broken("eager", message)


def restarts(inputs: Inputs, result: Any, starts: Any, drawn: Collection[State]) -> None:
    problem, tries = inputs["problem"], inputs["tries"]
    if not starts:
        raise broken("no climb", "You never called problem.climb.")
    for start in starts:
        # On a small landscape every state gets drawn, and it is the odds that tell.
        if start not in (problem.heights if isinstance(problem, Landscape) else drawn):
            message = f"You climbed from {names([start])}, which problem.random_state never gave."
            raise broken("not drawn", message)
    ends = [problem.climb(start) for start in starts]
    story = f"Your climbs ended at {', '.join(at(problem, end) for end in ends[:8])}."
    if any(problem.h(end) == 0 for end in ends[:-1]):
        raise broken("went on", f"{story} The search should stop at the first goal.")
    if len(ends) > tries or (len(ends) < tries and problem.h(ends[-1])):
        kind = "too many" if len(ends) > tries else "too few"
        raise broken(kind, f"{story} That is {kind}: tries is {tries}.")
    best = min(ends, key=problem.h)
    if result not in ends:
        raise broken("no end", f"{story} You returned {show(result)}, which is none of them.")
    if problem.h(result) > problem.h(best):
        raise broken("not the best", f"{story} You returned {label(result)}, not {label(best)}.")


def pool_of(problem: LocalProblem, beam: Iterable[State]) -> list[State]:
    return sorted({it: 0 for state in beam for it in problem.neighbours(state)}, key=problem.h)


def beams(inputs: Inputs, history: Any) -> None:
    problem, starts = inputs["problem"], inputs["starts"]
    _groups(history, starts, "beams", "starts")
    for step, (old, new) in enumerate(zip(history, [*history[1:], None], strict=True), 2):
        pool = pool_of(problem, old)
        best, record = pool[: len(starts)], min(map(problem.h, old))
        after, improves = f"After the beam {names(old)}", problem.h(best[0]) < record
        wanted = f"{after} comes {', '.join(at(problem, it) for it in best)}"
        if new is None:
            if improves:
                raise broken("unfinished", f"{wanted}, but you stopped.", step)
        elif not improves:
            kind = "no better" if problem.h(best[0]) == record else "worse"
            message = f"{after} the search is over, as no neighbour has an h below {record:g}."
            raise broken(kind, f"{message} You went on to {names(new)}.", step)
        elif len(set(new)) < len(new):
            raise broken("twice", f"{wanted}. Yours, {names(new)}, holds a state twice.", step)
        elif strays := [it for it in new if it not in pool]:
            message = f"{wanted}. Yours holds {names(strays[:1])}, a neighbour of none of them."
            raise broken("kept" if strays[0] in old else "jumped", message, step)
        elif sorted(map(problem.h, new)) != list(map(problem.h, best)):
            kind = "not the best" if len(new) == len(best) else "width"
            raise broken(kind, f"{wanted}, not {names(new)}.", step)


def _groups(history: Any, first: list[State], what: str, given: str) -> None:
    _list_of(history, (), f"a list of {what}, each a list itself")
    for group in history:
        _list_of(group, first[0], f"a list of {what}, each a list like {given}")
    if len(history[0]) != len(first) or any(
        history[0].count(it) != first.count(it) for it in first
    ):
        message = f"The first of the {what} should be {given}, not {names(history[0])}."
        raise broken("start", message, 1)


def annealing(inputs: Inputs, path: Any) -> None:
    problem, steps = inputs["problem"], inputs["steps"]
    _path(problem, path)
    if len(path) != steps + 1:
        message = f"With steps = {steps} the path should have {steps + 1} states"
        kind = "long" if len(path) > steps else "short"
        raise broken(kind, f"{message}. Yours has {len(path)}: {names(path)}.")
    for step, (here, there) in enumerate(pairwise(path), 2):
        if here != there:
            _neighbour(problem, here, there, step)
        elif max(map(problem.h, problem.neighbours(here))) <= problem.h(here):
            message = f"You stayed at {at(problem, here)}, though none of its neighbours is worse."
            raise broken("refused", f"{message} Such a move is always accepted.", step)


def crossings(parents: Collection[Individual]) -> list[tuple[Individual, Individual, Individual]]:
    """For each two parents and each cut: the parents and their child."""
    return [(x, y, x[:c] + y[c:]) for x in parents for y in parents for c in range(1, len(x))]


def generations(inputs: Inputs, history: Any) -> None:
    population, count = inputs["population"], inputs["generations"] + 1
    _groups(history, population, "generations", "population")
    if len(history) != count:
        message = f"Counting the first, there should be {count} generations, not {len(history)}."
        raise broken("count", message)
    for step, (old, new) in enumerate(pairwise(history), 2):
        if len(new) != len(old):
            raise broken("size", f"A generation of {len(old)} is followed by one of {len(new)}.")
        crossed = {child for _, _, child in crossings(old)}
        for child in (it for it in new if it not in crossed):
            if len(child) != len(old[0]) or not set(child) <= set(inputs["problem"].genes):
                message = f"A child is {len(old[0])} of problem.genes, but one is {names([child])}."
                raise broken("genes", message, step)
            near = (sum(a != b for a, b in zip(child, it, strict=True)) == 1 for it in crossed)
            if not (inputs["mutation"] and any(near)):
                how = "and one mutation" if inputs["mutation"] else "without a mutation"
                message = f"From {names(old)}, one cut {how} cannot give {label(child)}."
                raise broken("no child" if step == 2 else "no grandchild", message, step)
