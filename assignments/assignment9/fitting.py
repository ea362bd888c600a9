"""Which formula a function's choices fit, once they are known to be beyond chance.

This serves feedback only. A formula has parts, each of which is right or done in one of some
mistaken ways. Mistakes are named if their chances fit the counts, and no others' do as well.
"""

from collections.abc import Callable, Mapping, Sequence
from math import log, sqrt
from typing import Any, NamedTuple

PRICE = 12  # the deviance that one more mistake must explain
MARGIN = 8  # formulas this close are equally good, and only what they share is named

Counts = Mapping[Any, Mapping[Any, float]]  # by situation and outcome


class Slip(NamedTuple):
    mistake: str
    part: str
    way: Any


def fitted(slips: Sequence[Slip], chances: Callable[..., Counts], seen: Counts) -> list[str] | None:
    """`chances` takes the ways by their parts. Gives None if no formula fits."""

    def weigh(chosen: tuple[Slip, ...]) -> tuple[float, bool, tuple[Slip, ...]]:
        misfit, freedom = _deviance(chances(**{it.part: it.way for it in chosen}), seen)
        return misfit + PRICE * len(chosen), misfit < freedom + 5 * sqrt(2 * freedom) + 5, chosen

    tried = [weigh(()), *(weigh((it,)) for it in slips)]
    for size in (2, 3):
        if any(fits for _, fits, _ in tried):
            break
        # Mistakes that are there mostly improve the fit on their own too.
        leaders = [it for *_, it in sorted(tried, key=lambda it: it[0]) if len(it) == size - 1][:5]
        more = {
            tuple(sorted({*it, slip}, key=slips.index)): None for it in leaders for slip in slips
        }
        tried += [weigh(it) for it in more if len({slip.part for slip in it}) == size]
    lowest, fits, best = min(tried, key=lambda it: it[0])
    rivals = [{slip.mistake for slip in it} for cost, _, it in tried if cost <= lowest + MARGIN]
    return [it.mistake for it in best if all(it.mistake in ids for ids in rivals)] if fits else None


def _deviance(chances: Counts, seen: Counts) -> tuple[float, int]:
    total, freedom = 0.0, 0
    for situation, counts in seen.items():
        trials, due = sum(counts.values()), chances[situation]
        freedom += max(0, sum(chance * trials > 0.2 for chance in due.values()) - 1)
        for outcome, hits in counts.items():
            if hits:
                total += 2 * hits * log(hits / trials / max(due.get(outcome, 0), 1e-9))
    return total, freedom
