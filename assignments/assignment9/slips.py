"""The mistakes that several local searches can have. Their steps keep a `path` and an `rng`."""

from dataclasses import replace
from random import Random
from typing import Any

from assignments.common import lessons
from grader.messages import N_
from grader.misconceptions import Mistake


class OwnGenerator:
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments[:-1], Random(0))  # type: ignore[call-arg]


class Listing:
    path: list[Any]

    def answer(self) -> Any:
        return self.path


class WithoutStart(Listing):
    def answer(self) -> Any:
        return self.path[1:]


class WithoutEnd(Listing):
    def answer(self) -> Any:
        return self.path[:-1] or self.path


class EndTwice(Listing):
    def answer(self) -> Any:
        return self.path + self.path[-1:]


class EndAlone(Listing):
    def answer(self) -> Any:
        return self.path[-1]


IGNORES_RNG = Mistake(
    "ignores-rng",
    N_("The run is not decided by rng"),
    N_(
        "Draw every random choice from the rng that you are given, and never seed it. With the "
        "random module, a generator of your own, or anything kept from an earlier call, a seed no "
        "longer repeats a run. If you draw nothing, see which step is left to chance."
    ),
    "central",
    on_paper=False,
)
HIGHER_IS_BETTER = Mistake(
    "higher-is-better",
    N_("A higher h is taken to be better"),
    N_(
        "Despite the name of hill climbing, h is a cost here, such as the number of attacks. A "
        "better state has a lower h."
    ),
    "central",
)
START_LEFT_OUT = Mistake(
    "start-left-out",
    N_("What the search begins with is left out of the result"),
    N_(
        "The list that is returned begins with what the search was given, before any step is "
        "made. So it has one entry more than there were steps."
    ),
)
LISTED_TWICE = Mistake(
    "listed-twice",
    N_("One step is listed twice"),
    N_(
        "The result has one entry for the beginning, and one for each step. Look at whether the "
        "first or the last is added both inside the loop and outside it."
    ),
    on_paper=False,
)
PATH_INCOMPLETE = replace(
    lessons.PATH_INCOMPLETE,
    hint=N_(
        "The result ends with the state at which the search stops. If a state is added only when "
        "it is left, the last one never is."
    ),
)
