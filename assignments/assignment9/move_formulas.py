"""The mistaken formulas by which climbers and annealing choose their moves."""

from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import pairwise
from math import exp, floor
from typing import Any

from assignments.assignment9.fitting import Counts, Slip, fitted
from assignments.assignment9.wording import Outcomes
from grader.cases import Inputs
from grader.problems.landscapes import LocalProblem

Formula = Callable[..., float]

# Of a better neighbour, given its gain, its h and the highest gain.
WEIGHTS = [
    Slip("gains-ignored", "weight", lambda gain, h, most: 1),
    Slip("weighted-by-h", "weight", lambda gain, h, most: h + 1e-9),
    Slip("weighted-by-h", "weight", lambda gain, h, most: 1 / (h + 1e-9)),
    Slip("weighted-by-h", "weight", lambda gain, h, most: 1 / (h + 1)),
    Slip("always-steepest", "weight", lambda gain, h, most: gain == most),
    Slip("not-proportional", "weight", lambda gain, h, most: exp(gain - most)),
]


def climbing(problem: LocalProblem, paths: Outcomes, *, weighted: bool) -> list[str]:
    seen: dict[Any, Counter[Any]] = defaultdict(Counter)
    for path, n in paths:
        for here, there in pairwise(path):
            if problem.h(there) < problem.h(here):
                seen[here][there] += n
    if not weighted:
        return ["order-not-random"] * all(len(it) == 1 for it in seen.values())

    def chances(weight: Formula = lambda gain, h, most: gain) -> Counts:
        found = {}
        for here in seen:
            near = {it: problem.h(here) - problem.h(it) for it in problem.neighbours(here)}
            gains = {it: gain for it, gain in near.items() if gain > 0}
            most = max(gains.values())
            weights = {it: weight(gain, problem.h(it), most) for it, gain in gains.items()}
            found[here] = {it: weights[it] / sum(weights.values()) for it in weights}
        return found

    ids = fitted(WEIGHTS, chances, seen)
    return ["not-proportional"] if ids is None else ids


ANNEALING = [
    # Of accepting a worse neighbour, given Δ and T.
    Slip("never-accepts-worse", "chance", lambda d, t: 0),
    Slip("always-accepts", "chance", lambda d, t: 1),
    Slip("chance-inverted", "chance", lambda d, t: 1 - exp(-d / t)),
    Slip("temperature-misused", "chance", lambda d, t: exp(-d)),
    Slip("temperature-misused", "chance", lambda d, t: exp(-d * t)),
    Slip("temperature-misused", "chance", lambda d, t: exp(-t / d)),
    Slip("temperature-misused", "chance", lambda d, t: min(1, exp(-d) / t)),
    Slip("chance-not-drawn", "chance", lambda d, t: exp(-d / t) > 0.5),
    Slip("wrong-chance", "chance", lambda d, t: exp(-d / t) / (1 + exp(-d / t))),
    Slip("wrong-chance", "chance", lambda d, t: 2 ** (-d / t)),
    Slip("wrong-chance", "chance", lambda d, t: 10 ** (-d / t)),
    Slip("wrong-chance", "chance", lambda d, t: exp(floor(-d / t))),
    Slip("wrong-chance", "chance", lambda d, t: exp(-1 / t)),
    Slip("wrong-chance", "chance", lambda d, t: 0.5),
    # T at a step, given the first and cooling.
    Slip("no-cooling", "heat", lambda t, c, step, moves: t),
    Slip("no-cooling", "heat", lambda t, c, step, moves: t * c ** min(step, 1)),
    Slip("no-cooling", "heat", lambda t, c, step, moves: t * c**moves),
    Slip("no-cooling", "heat", lambda t, c, step, moves: t * c ** (step - moves)),
    Slip("cools-too-soon", "heat", lambda t, c, step, moves: t * c ** (step + 1)),
    Slip("cools-too-soon", "heat", lambda t, c, step, moves: t * c),
    Slip("wrong-schedule", "heat", lambda t, c, step, moves: t - c * step),
    Slip("wrong-schedule", "heat", lambda t, c, step, moves: t / c**step),
    Slip("wrong-schedule", "heat", lambda t, c, step, moves: t * (1 - c) ** step),
    Slip("wrong-schedule", "heat", lambda t, c, step, moves: t * c ** (2 * step)),
    # Δ, given the h of the neighbour, of the current state and of the start.
    Slip("delta-reversed", "delta", lambda new, old, first: old - new),
    Slip("delta-from-start", "delta", lambda new, old, first: new - first),
    Slip("equal-refused", "if_equal", 0),
    # The neighbours that can be drawn.
    Slip("neighbour-not-random", "drawn", lambda near, h: [min(near, key=h)]),
    Slip("neighbour-not-random", "drawn", lambda near, h: near[:1]),
    Slip("neighbour-not-random", "drawn", lambda near, h: near[1:] or near),
    Slip("neighbour-not-random", "drawn", lambda near, h: near[:-1] or near),
]
# These also refuse an equal neighbour, if the test before them is a strict one.
REFUSING = {"never-accepts-worse", "chance-inverted"}


def annealing(inputs: Inputs, paths: Outcomes) -> list[str]:
    problem, h = inputs["problem"], inputs["problem"].h
    seen: dict[Any, Counter[Any]] = defaultdict(Counter)
    for path, n in paths:
        moves = 0
        for step, (here, there) in enumerate(pairwise(path)):
            seen[step, moves, here][there] += n
            moves += here != there

    def chances(
        chance: Formula = lambda d, t: exp(-d / t),
        heat: Formula = lambda t, c, step, moves: t * c**step,
        delta: Formula = lambda new, old, first: new - old,
        if_equal: float = 1,
        drawn: Callable[..., Any] = lambda near, h: near,
    ) -> Counts:
        found = {}
        for step, moves, here in seen:
            t = max(1e-9, heat(inputs["temperature"], inputs["cooling"], step, moves))
            near, due = drawn(problem.neighbours(here), h), {}
            for it in near:
                d = delta(h(it), h(here), h(problem.start))
                due[it] = (chance(d, t) if d > 0 else 1 if d else if_equal) / len(near)
            found[step, moves, here] = due | {here: 1 - sum(due.values())}
        return found

    ids = fitted(ANNEALING, chances, seen) or []
    return [it for it in ids if it != "equal-refused" or REFUSING.isdisjoint(ids)]
