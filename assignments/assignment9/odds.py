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
from typing import NamedTuple

from grader.checks import Mismatch

RISK = 1e-8  # for one case; its tests look at the same comparisons
EVEN = 0.15  # how far from an equal share still looks like one; for diagnosis only
MAX_SHOWN = 6


class Draw(NamedTuple):
    """A situation, the chance of each of its outcomes, and how often each was seen."""

    situation: str
    chances: Mapping[str, float]
    seen: Mapping[str, int]


def surprise(hits: int, trials: int, chance: float) -> float:
    """n D(k/n, p)."""
    sides = (hits, trials * chance), (trials - hits, trials * (1 - chance))
    return sum(seen * log(seen / due) if due > 0 else inf for seen, due in sides if seen)


def threshold(comparisons: int) -> float:
    return log(2 * comparisons / RISK)


def same_odds(draws: Sequence[Draw], *, coarse: bool = False) -> None:
    """With `coarse`, it objects only to what never or always happened."""
    limit = threshold(sum(len(draw.chances) for draw in draws))
    for draw in draws:
        trials = sum(draw.seen.values())
        for outcome, chance in draw.chances.items():
            hits = draw.seen.get(outcome, 0)
            if (not coarse or hits in (0, trials)) and surprise(hits, trials, chance) > limit:
                raise _mismatch(draw, trials)


def _mismatch(draw: Draw, trials: int) -> Mismatch:
    share = {outcome: draw.seen.get(outcome, 0) / trials for outcome in draw.chances}
    excess = {outcome: share[outcome] - chance for outcome, chance in draw.chances.items()}
    worst = sorted(excess, key=lambda it: -abs(excess[it]))[:MAX_SHOWN]
    lines = [
        f"  {outcome}: {share[outcome]:.0%}, and should be about {chance:.0%}"
        for outcome, chance in draw.chances.items()
        if outcome in worst
    ]
    # The sign must not hang on the order of the draws. So it has the outcome that is favoured most,
    # and only a rough share: enough to tell an even choice from one that leans the wrong way.
    favoured = max(excess, key=excess.__getitem__)
    lean = share[favoured] - 1 / len(share)
    kind = draw.situation, favoured, lean > EVEN, lean < -EVEN, share[favoured] == 1
    return Mismatch(
        "\n".join([f"{draw.situation}, in {trials} draws:", *lines, "That is beyond chance."]),
        kind=kind,
        whole=(kind, round(share[favoured] * 8)),
    )
