"""What local beam search may do. Each beam is judged from the one before, so ties cannot matter."""

from collections.abc import Iterable
from typing import Any

from assignments.assignment9.wording import (
    START,
    Faults,
    at,
    broken,
    is_list_of,
    is_same_group,
    misshapen,
    names,
)
from grader.cases import Inputs
from grader.messages import Message
from grader.problems import State
from grader.problems.landscapes import LocalProblem

SHAPE = Message(
    "beam.shape", "Return a list of beams, each a list like starts. You returned {got}."
)
STOPPED = Message("beam.stopped", "After the beam {old} comes {wanted}, but you stopped.")
WENT_ON = Message(
    "beam.went-on",
    "After the beam {old} the search is over, as no neighbour has an h below "
    "{record}. You went on to {got}.",
)
TWICE = Message(
    "beam.twice", "After the beam {old} comes {wanted}. Yours, {got}, holds a state twice."
)
STRAY = Message(
    "beam.stray",
    "After the beam {old} comes {wanted}. Yours holds {stray}, a neighbour of none of them.",
)
OTHER = Message("beam.other", "After the beam {old} comes {wanted}, not {got}.")


def pool_of(problem: LocalProblem, beam: Iterable[State]) -> list[State]:
    return sorted({it: 0 for state in beam for it in problem.neighbours(state)}, key=problem.h)


def faults(inputs: Inputs, history: Any) -> Faults:
    """The first only: the states of a beam that is wrong may be anything."""
    problem, starts = inputs["problem"], inputs["starts"]
    if not (is_list_of(history, ()) and all(is_list_of(it, starts[0]) for it in history)):
        yield misshapen(SHAPE, history)
        return
    if not history or not is_same_group(history[0], starts):
        is_next = history and set(history[0]) <= set(pool_of(problem, starts))
        got = names(history[0] if history else ())
        yield broken("start-left-out" * bool(is_next), START, 1, wanted=names(starts), got=got)
        return
    for step, (old, new) in enumerate(zip(history, [*history[1:], None], strict=True), 2):
        pool = pool_of(problem, old)
        best, record = pool[: len(starts)], min(map(problem.h, old))
        strays = [it for it in new or () if it not in pool]
        heights = sorted(problem.h(it) for it in new or () if it in pool)
        if problem.h(best[0]) >= record:
            message = None if new is None else WENT_ON
        elif new is None:
            message = STOPPED
        elif len(set(new)) < len(new):
            message = TWICE
        else:
            message = STRAY if strays else OTHER if heights != [*map(problem.h, best)] else None
        if message:
            wanted = ", ".join(at(problem, it) for it in best)
            values = {"old": names(old), "got": names(new or ()), "stray": names(strays[:1])}
            fault = broken("", message, step, wanted=wanted, record=record, **values)
            # Heights, and not states, so that every tie-break has the same sign.
            fault.kind = message.id, step, heights, len(strays)
            fault.whole = fault.kind, len(history)
            yield fault
            return
