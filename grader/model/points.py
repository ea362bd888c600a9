"""Sharing points out so that every sum is exact."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TypeVar

Name = TypeVar("Name")
# Quarters are exact in binary, so scores add up alike in every language and spreadsheet.
QUARTERS = 4


def share_out(total: float, weights: Mapping[Name, float]) -> dict[Name, float]:
    """Shares in proportion to the weights, in quarter points, by largest remainder."""
    units, whole = round(total * QUARTERS), sum(map(Fraction, weights.values()))
    exact = {name: units * Fraction(weight) / whole for name, weight in weights.items()}
    shares = {name: int(share) for name, share in exact.items()}
    neediest = sorted(exact, key=lambda name: shares[name] - exact[name])
    for name in neediest[: units - sum(shares.values())]:
        shares[name] += 1
    return {name: share / QUARTERS for name, share in shares.items()}
