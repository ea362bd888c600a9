"""What simulated annealing may do, and which mistake each broken rule proves."""

from itertools import pairwise
from typing import Any

from assignments.assignment9.wording import (
    JUMP,
    NO_PATH,
    START,
    Faults,
    Outcomes,
    at,
    broken,
    is_list_of,
    misshapen,
    names,
)
from grader.cases import Inputs
from grader.messages import Message
from grader.problems import label

LENGTH = Message(
    "annealing.length",
    "With steps = {steps} the path should have {wanted} states. Yours has {count}: {got}.",
)
REFUSED = Message(
    "annealing.refused",
    "You stayed at {here}, though none of its neighbours is worse. Such a move is always accepted.",
)


def lacks_start(inputs: Inputs, paths: Outcomes) -> bool:
    start = inputs["problem"].start
    return any(it[:1] != (start,) for it, _ in paths) and all(
        len(it) == inputs["steps"] for it, _ in paths
    )


def repaired(inputs: Inputs, paths: Outcomes) -> Outcomes:
    start = (inputs["problem"].start,) * lacks_start(inputs, paths)
    return [(start + path, n) for path, n in paths]


def of_listing(inputs: Inputs, paths: Outcomes) -> Faults:
    """After any of these, the moves cannot be counted."""
    problem = inputs["problem"]
    for path, _ in paths:
        if not is_list_of(path, problem.start):
            yield misshapen(NO_PATH, path)
            return
    whole = [path for path, _ in repaired(inputs, paths)]
    for path in whole:
        if path[:1] != (problem.start,):
            yield broken("", START, 1, call=path, wanted=label(problem.start), got=names(path))
            continue
        for step, (here, there) in enumerate(pairwise(path), 2):
            if here != there and there not in problem.neighbours(here):
                # After a refusal, the next neighbour is drawn from an earlier state.
                is_drawn = any(there in problem.neighbours(it) for it in path[: step - 1])
                stays = any(it[0] == it[1] for it in whole)
                mistake = "lists-candidate" * (is_drawn and not stays)
                yield broken(mistake, JUMP, step, call=path, here=label(here), there=names([there]))
                break


def of_lengths(inputs: Inputs, paths: Outcomes) -> Faults:
    problem, steps = inputs["problem"], inputs["steps"]
    if lacks_start(inputs, paths):
        path = next(it for it, _ in paths if it[:1] != (problem.start,))
        yield broken(
            "start-left-out", START, 1, call=path, wanted=label(problem.start), got=names(path)
        )
    elif odd := [path for path, _ in paths if len(path) != steps + 1]:
        values = {"wanted": steps + 1, "count": len(odd[0]), "got": names(odd[0])}
        yield broken(
            _why_this_long(problem, steps, paths, odd), LENGTH, call=odd[0], steps=steps, **values
        )


def _why_this_long(problem: Any, steps: int, paths: Outcomes, odd: list[Any]) -> str:
    stays = any(a == b for path, _ in paths for a, b in pairwise(path))
    lengths = {len(path) for path, _ in paths}
    if steps < 3:  # too short to tell these apart
        return ""
    if lengths in ({steps}, {steps + 2}):
        return "steps-off-by-one" * (len(paths) > 10)
    if max(lengths) > steps + 1:
        return ""
    if all(problem.h(path[-1]) == 0 for path in odd):
        return "stops-at-goal" * stays
    return "refusals-not-listed" * (not stays and len(lengths) > 1)


def of_refusals(inputs: Inputs, paths: Outcomes) -> Faults:
    problem = inputs["problem"]
    stays = {
        a: (step, path)
        for path, _ in paths
        for step, (a, b) in enumerate(pairwise(path), 2)
        if a == b
    }
    for here, (step, path) in stays.items():
        if max(map(problem.h, problem.neighbours(here))) <= problem.h(here):
            yield broken("", REFUSED, step, call=path, here=at(problem, here))
