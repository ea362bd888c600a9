"""Comparing how often things happened with how often they should, at a known risk.

A right solution's calls are independent, and within a call each choice depends only on the
situation that it is made in. So if a situation arises n times, at most once in each call or for
each child, the count k of an outcome of chance p is binomial. By Chernoff's bound, in each tail

    P(n D(k/n, p) >= x) <= exp(-x),  where D(q, p) = q ln(q/p) + (1 - q) ln((1 - q)/(1 - p)).

A case makes m comparisons, a number that its inputs fix, and fails if one has n D above
ln(2 m / RISK). By the union bound that befalls a right solution with a chance of at most RISK,
and a submission with at most RISK times its number of randomised cases: under one in a million
for up to 99 of them. The chance is over the seed, and takes the generator to be ideal.
"""

from collections.abc import Mapping, Sequence
from math import inf, log
from typing import Any, NamedTuple

from grader.checks import Mismatch
from grader.messages import Message, Text, joined, to_json

RISK = 1e-8  # for one case; its tests look at the same comparisons
MAX_SHOWN = 6


class Draw(NamedTuple):
    """A situation, the chance of each of its outcomes, and how often each was seen."""

    situation: Text
    chances: Mapping[Any, float]
    seen: Mapping[Any, int]


def surprise(hits: int, trials: int, chance: float) -> float:
    """n D(k/n, p)."""
    sides = (hits, trials * chance), (trials - hits, trials * (1 - chance))
    return sum(seen * log(seen / due) if due > 0 else inf for seen, due in sides if seen)


def threshold(comparisons: int) -> float:
    return log(2 * comparisons / RISK)


def beyond_chance(draws: Sequence[Draw], *, coarse: bool = False) -> list[Draw]:
    """With `coarse`, it objects only to what never or always happened."""
    limit = threshold(sum(len(draw.chances) for draw in draws) or 1)

    def is_beyond(draw: Draw) -> bool:
        trials = sum(draw.seen.values())
        counts = ((draw.seen.get(outcome, 0), chance) for outcome, chance in draw.chances.items())
        telling = ((hits, chance) for hits, chance in counts if not coarse or hits in (0, trials))
        return any(surprise(hits, trials, chance) > limit for hits, chance in telling)

    return list(filter(is_beyond, draws))


def mismatch(draw: Draw, mistake: str = "") -> Mismatch:
    trials = sum(draw.seen.values())
    share = {outcome: draw.seen.get(outcome, 0) / trials for outcome in draw.chances}
    worst = sorted(share, key=lambda it: -abs(share[it] - draw.chances[it]))[:MAX_SHOWN]
    head = Message("odds.head", "{situation}, in {trials} draws:")
    line = Message("odds.line", "  {outcome}: {got}, and should be about {wanted}")
    lines = [
        line.given(outcome=outcome, got=f"{share[outcome]:.0%}", wanted=f"{chance:.0%}")
        for outcome, chance in draw.chances.items()
        if outcome in worst
    ]
    end = Message("odds.beyond", "That is beyond chance.")
    text = joined([head.given(situation=draw.situation, trials=trials), *lines, end], "\n")
    rows = [[to_json(it), share[it], chance] for it, chance in draw.chances.items() if it in worst]
    odds = {"situation": to_json(draw.situation), "trials": trials, "rows": rows}
    return Mismatch(text, mistake=mistake, exhibit={"odds": odds})
