"""How an assignment declares its cases: public ones written out, hidden ones drawn from a seed."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from grader.model.case import Case, Inputs
from grader.model.run import Run

__all__ = ["Case", "Family", "Inputs", "Options", "Public"]


@dataclass(frozen=True, kw_only=True)
class Options:
    """What a public case and a family of hidden ones can both say about themselves."""

    function: str = ""  # the assignment's first, if empty
    aspects: tuple[str, ...] = ()  # all of the function's, if empty
    weight: float = 1
    time_factor: float = 1  # multiplies the time limits, for a big case
    # Given the inputs, the inputs of a call to make first, in the same process.
    earlier: Callable[[Inputs], Inputs] | None = None
    # Given the inputs, whatever else the suite needs to know. It reads this as `case.facts`.
    # Reports read two: "ties" (see `Case.has_ties`), and the "verb" that heads a run's order.
    study: Callable[[Inputs], dict[str, Any]] | None = None


@dataclass(frozen=True)
class Public(Options):
    name: str
    kind: str
    inputs: Inputs


@dataclass(frozen=True)
class Family(Options):
    """Hidden cases of one kind. `draw` is called until enough of its cases are fair and telling."""

    kind: str
    draw: Callable[[Random], Inputs | None]
    count: int = 2
    exposes: tuple[str, ...] = ()  # misconceptions that each case must catch, in all their forms
    costs: int = 1  # how many of its tests each of those must fail
    where: Callable[[Run], bool] | None = None  # a condition on the reference's run
