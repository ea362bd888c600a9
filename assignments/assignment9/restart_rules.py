"""What random restart may do, and which mistake each broken rule proves."""

from collections.abc import Collection
from functools import cache, partial
from itertools import pairwise
from typing import Any

from assignments.assignment9.wording import Faults, Outcomes, at, broken, misshapen, names
from grader.cases import Inputs
from grader.checks import show
from grader.messages import Message
from grader.problems import State, label
from grader.problems.landscapes import Landscape

MANY = 10  # so many calls do not all do the same by chance
WENT_ON = Message(
    "restart.went-on", "Your climbs ended at {ends}. The search should stop at the first goal."
)
COUNT = Message(
    "restart.count", "Your climbs ended at {ends}. That is {count}, but tries is {tries}."
)
NO_END = Message(
    "restart.no-end", "Your climbs ended at {ends}. You returned {got}, which is none of them."
)
NOT_BEST = Message(
    "restart.not-best", "Your climbs ended at {ends}. You returned {got}, not {best}."
)


def faults(inputs: Inputs, outcomes: Outcomes, drawn: Collection[State]) -> Faults:
    problem, tries = inputs["problem"], inputs["tries"]
    if not all(starts for (_, starts), _ in outcomes):
        message = Message("restart.no-climb", "You never called problem.climb.")
        yield broken("no-climb" * (not any(it[1] for it, _ in outcomes)), message)
        return
    # On a small landscape every state gets drawn, and it is the odds that tell.
    known = problem.heights if isinstance(problem, Landscape) else drawn
    if strays := [it for (_, starts), _ in outcomes for it in starts if it not in known]:
        message = Message(
            "restart.not-drawn", "You climbed from {node}, which problem.random_state never gave."
        )
        yield broken("", message, node=names(strays[:1]))
        return
    h, climb = problem.h, cache(problem.climb)
    calls = [(result, starts, list(map(climb, starts))) for (result, starts), _ in outcomes]
    counts = {len(ends) for *_, ends in calls if all(map(h, ends))}
    is_sure = sum(n for _, n in outcomes) > 5 * MANY
    repeats = is_sure and _repeats(calls) and max(len(it[1]) for it in calls) > tries + 1
    for result, starts, ends in calls:
        found = partial(broken, call=(result, starts))
        story = ", ".join(at(problem, end) for end in ends[:8])
        if repeats and starts[1:]:
            message = Message(
                "restart.again", "You climbed from {starts}: some of them more than once."
            )
            yield found("climbs-twice", message, starts=names(starts))
        elif any(h(end) == 0 for end in ends[:-1]):
            is_apart = is_sure and len(set(starts)) == len(starts)
            yield found("goal-not-noticed" * is_apart, WENT_ON, ends=story)
        if not repeats and (len(ends) > tries or (len(ends) < tries and all(map(h, ends)))):
            mistake = (
                "tries-off-by-one" if counts in ({tries - 1}, {tries + 1}) else "tries-ignored"
            )
            is_plain = is_sure and bool(counts) and not _repeats(calls)
            is_plain = is_plain or (is_sure and counts == {1})
            yield found(mistake * is_plain, COUNT, ends=story, count=len(ends), tries=tries)
        if result is not None and type(result) is not type(problem.start):
            yield misshapen(Message("restart.shape", "Return a state. You returned {got}."), result)
        elif result not in ends:
            is_start = all(it[0] in it[1] or it[0] in it[2] for it in calls) and is_sure
            mistake = "start-returned" if is_start else "best-not-kept" * is_sure
            yield found(mistake, NO_END, ends=story, got=show(result))
        elif h(result) > h(best := min(ends, key=h)):
            yield found(
                _why_not_best(h, calls) * is_sure,
                NOT_BEST,
                ends=story,
                got=label(result),
                best=label(best),
            )


Call = tuple[Any, Any, list[State]]


def _repeats(calls: list[Call]) -> bool:
    return all(starts[1] in (starts[0], ends[0]) for _, starts, ends in calls if starts[1:])


def _why_not_best(h: Any, calls: list[Call]) -> str:
    if any(result not in ends for result, _, ends in calls):
        return ""
    goalless = [(result, ends) for result, _, ends in calls if all(map(h, ends))]
    choices = [
        h(result) == max(map(h, ends)) for result, ends in goalless if len(set(map(h, ends))) > 1
    ]
    if len(choices) < MANY:
        return ""
    return "higher-is-better" if all(choices) else "best-not-kept"


def why_not_uniform(inputs: Inputs, climbs: Outcomes) -> list[str]:
    """For starts that are beyond chance."""
    problem = inputs["problem"]
    pairs = {pair for starts, _ in climbs for pair in pairwise(starts)}
    if pairs and all(b in (a, problem.climb(a)) for a, b in pairs):
        return ["same-start"]
    return ["first-try-not-random"] * all(starts[0] == problem.start for starts, _ in climbs)
