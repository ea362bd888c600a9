"""Sharing points out so that every sum is exact."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TypeVar

Name = TypeVar("Name")
# Quarters are exact in binary, so scores add up alike in every language and spreadsheet.
QUARTERS = 4
MIN_LOSS = 5
CENTRAL_SHARE = 1 / 3


def share_out(total: float, weights: Mapping[Name, float]) -> dict[Name, float]:
    """Shares in proportion to the weights, in quarter points, by largest remainder."""
    units, whole = round(total * QUARTERS), sum(map(Fraction, weights.values()))
    exact = {name: units * Fraction(weight) / whole for name, weight in weights.items()}
    shares = {name: int(share) for name, share in exact.items()}
    neediest = sorted(exact, key=lambda name: shares[name] - exact[name])
    for name in neediest[: units - sum(shares.values())]:
        shares[name] += 1
    # A test that is worth nothing would let a wrong solution keep full marks.
    for name in [name for name, share in shares.items() if weights[name] and not share]:
        if shares[richest := max(shares, key=shares.__getitem__)] > 1:
            shares[richest], shares[name] = shares[richest] - 1, 1
    return {name: share / QUARTERS for name, share in shares.items()}


def least_losses(worth: float, dearest_corner: float) -> dict[str, float]:
    """What a mistake of each severity must cost, in a function that is worth so many points."""
    ordinary = min(MIN_LOSS, worth / 10)
    central = max(CENTRAL_SHARE * worth, dearest_corner + 1 / QUARTERS)
    return {"central": central, "ordinary": ordinary, "corner": ordinary / 2}
