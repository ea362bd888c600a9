"""The steps of the three hill climbers, and the ways in which they go wrong."""

from itertools import accumulate
from random import Random
from typing import Any

from assignments.assignment9 import slips
from assignments.common.functions import WRONG_RETURN_FORM, model_of, unpaired
from grader.messages import N_
from grader.misconceptions import Misconception, Mistake, Model
from grader.problems import State
from grader.problems.landscapes import LocalProblem


class Climb(slips.Listing):
    """Steepest ascent. Each pass asks for neighbours, and the driver stops one that never ends."""

    def __init__(self, problem: LocalProblem, rng: Any = None) -> None:
        self.problem, self.path = problem, [problem.start]
        self.rng: Random = rng

    def run(self) -> Any:
        while True:
            self.here = self.level()
            near = self.candidates(self.problem.neighbours(self.path[-1]))
            if (chosen := self.step(near)) is None:
                return self.answer()
            self.path.append(chosen)

    def level(self) -> float:
        return self.problem.h(self.path[-1])

    def candidates(self, near: list[State]) -> list[State]:
        return near

    def gain(self, state: State) -> float:
        return self.here - self.problem.h(state)

    def is_better(self, state: State) -> bool:
        return self.gain(state) > 0

    def step(self, near: list[State]) -> State | None:
        better = list(filter(self.is_better, near))
        return self.choose(better) if better else None

    def choose(self, better: list[State]) -> State:
        return max(better, key=self.gain)


class Stochastic(Climb):
    def choose(self, better: list[State]) -> State:
        return self.rng.choices(better, list(map(self.weight, better)))[0]

    def weight(self, state: State) -> float:
        return max(1e-9, self.gain(state))  # some forms take a state that gains nothing


class FirstChoice(Climb):
    def step(self, near: list[State]) -> State | None:
        return next(filter(self.is_better, self.shuffled(near)), None)

    def shuffled(self, near: list[State]) -> list[State]:
        self.rng.shuffle(near)
        return near


class Upward(Climb):
    def gain(self, state: State) -> float:
        return -super().gain(state)


class EqualIsBetter(Climb):
    def is_better(self, state: State) -> bool:
        return self.gain(state) >= 0


class UntilAGoal(Climb):
    def is_better(self, state: State) -> bool:
        return self.here > 0


class OneMoreMove(Climb):
    def answer(self) -> Any:
        return [*self.path, min(self.problem.neighbours(self.path[-1]), key=self.problem.h)]


class KeepsStartsH(Climb):
    def level(self) -> float:
        return self.problem.h(self.problem.start)


class OneMove(Climb):
    def candidates(self, near: list[State]) -> list[State]:
        return [] if self.path[1:] else near


class OneDraw(Climb):
    def candidates(self, near: list[State]) -> list[State]:
        return [self.rng.choice(near)]


class FirstBetter(Climb):
    def choose(self, better: list[State]) -> State:
        return better[0]


class LastBetter(Climb):
    def choose(self, better: list[State]) -> State:
        return better[-1]


class Evenly(Stochastic):
    def weight(self, state: State) -> float:
        return 1


class ByH(Stochastic):
    def weight(self, state: State) -> float:
        return self.problem.h(state) + 1e-9


class ByInverseH(Stochastic):
    def weight(self, state: State) -> float:
        return 1 / (self.problem.h(state) + 1e-9)


class SpinsUpToOne(Stochastic):
    def choose(self, better: list[State]) -> State:
        mark, totals = self.rng.random(), accumulate(map(self.weight, better))
        return better[min(sum(it <= mark for it in totals), len(better) - 1)]


class Steepest(Stochastic):
    def choose(self, better: list[State]) -> State:
        return super().choose([min(better, key=self.problem.h)])


class Unshuffled(FirstChoice):
    def shuffled(self, near: list[State]) -> list[State]:
        super().shuffled(list(near))
        return near


class Eager(FirstChoice):
    def step(self, near: list[State]) -> State | None:
        return super().step(list(filter(self.is_better, near)))


SIDEWAYS_MOVES = Mistake(
    "sideways-moves",
    N_("An equal neighbour counts as better"),
    N_(
        "Step 2 of hill climbing ends the climb unless a neighbour is strictly better. Moves "
        "between equal states can go back and forth on a plateau for ever."
    ),
)
GIVES_UP_EARLY = Mistake(
    "gives-up-early",
    N_("The climb ends while a neighbour is still better"),
    N_(
        "Step 2 of hill climbing ends the climb only when no neighbour at all is better. One move "
        "is not enough, and one unlucky draw says nothing of the others."
    ),
)
FIRST_BETTER = Mistake(
    "first-better",
    N_("A better neighbour is taken, but not the best"),
    N_(
        "In step 3 steepest ascent compares the neighbours with each other, and not only with the "
        "current state. It moves once it has seen them all."
    ),
    "central",
)
PASSES_THE_TOP = Mistake(
    "passes-the-top",
    N_("The climb goes on past a local optimum"),
    N_(
        "Step 2 comes before the move. The best neighbour can still be worse than the current "
        "state, and then the path ends without it."
    ),
)
GAINS_IGNORED = Mistake(
    "gains-ignored",
    N_("A large gain is no likelier than a small one"),
    N_(
        "In step 3 of stochastic climbing, a better neighbour's chance is in proportion to its "
        "gain: the current h less its own."
    ),
)
WEIGHTED_BY_H = Mistake(
    "weighted-by-h",
    N_("Neighbours are weighted by h, not by their gain"),
    N_(
        "The weight in step 3 is how far h falls: the current h less the neighbour's. The "
        "neighbour's h alone, or its inverse, does not tell that."
    ),
)
ALWAYS_STEEPEST = Mistake(
    "always-steepest",
    N_("The best neighbour is always chosen"),
    N_(
        "In step 3 of stochastic climbing every better neighbour has a chance. That is how two "
        "climbs from one start can reach different optima."
    ),
    "central",
)
ORDER_NOT_RANDOM = Mistake(
    "order-not-random",
    N_("The neighbours are tried in their given order"),
    N_(
        "Step 3 of first-choice climbing tries them in a random order, so that every better one "
        "is as likely. Each call of problem.neighbours gives a new list, in the fixed order."
    ),
    "central",
)
EVALUATES_ALL = Mistake(
    "evaluates-all",
    N_("Neighbours are evaluated after a better one is found"),
    N_(
        "In step 3 first-choice climbing moves at once. Sparing the other evaluations is its "
        "whole point, where a state has thousands of neighbours."
    ),
    "central",
)
STALE_H = Mistake(
    "stale-h",
    N_("Neighbours are compared with an earlier state's h"),
    N_(
        "Step 2 compares the neighbours with the current state. A saved h must change with every "
        "move."
    ),
    on_paper=False,
)
NOT_PROPORTIONAL = Mistake(
    "not-proportional",
    N_("The chances are not in proportion to the gains"),
    N_(
        "In step 3 twice the gain is twice the chance. If you spin the wheel yourself, draw up to "
        "the sum of the gains, and compare the draw with their running total."
    ),
    on_paper=False,
)


def of_any_climb() -> list[Misconception]:
    return [
        slips.HIGHER_IS_BETTER(Upward),
        SIDEWAYS_MOVES(EqualIsBetter),
        STALE_H(KeepsStartsH),
        slips.START_LEFT_OUT(slips.WithoutStart),
        slips.PATH_INCOMPLETE(slips.WithoutEnd),
        slips.LISTED_TWICE(slips.EndTwice),
        WRONG_RETURN_FORM(slips.EndAlone),
    ]


def models() -> list[Model]:
    steepest = [
        FIRST_BETTER(FirstBetter, LastBetter),
        PASSES_THE_TOP(OneMoreMove, UntilAGoal),
        GIVES_UP_EARLY(OneMove),
    ]
    stochastic = [
        GAINS_IGNORED(Evenly),
        WEIGHTED_BY_H(ByH, ByInverseH),
        ALWAYS_STEEPEST(Steepest),
        NOT_PROPORTIONAL(SpinsUpToOne),
    ]
    first_choice = [ORDER_NOT_RANDOM(Unshuffled), EVALUATES_ALL(Eager)]

    def randomised(own: list[Misconception]) -> list[Misconception]:
        both = slips.IGNORES_RNG(slips.OwnGenerator), GIVES_UP_EARLY(OneDraw)
        return unpaired(*both, PASSES_THE_TOP(OneMoreMove), *own, *of_any_climb())

    return [
        model_of("steepest_ascent", Climb, unpaired(*steepest, *of_any_climb())),
        model_of("stochastic_climb", Stochastic, randomised(stochastic)),
        model_of("first_choice", FirstChoice, randomised(first_choice)),
    ]
