"""The steps of simulated annealing, and the ways in which they go wrong."""

from itertools import groupby
from math import exp
from random import Random
from typing import Any

from assignments.assignment9 import slips
from assignments.common.functions import WRONG_RETURN_FORM, model_of, unpaired
from grader.messages import N_
from grader.misconceptions import Mistake, Model
from grader.problems import State
from grader.problems.landscapes import LocalProblem


class Annealing(slips.Listing):
    def __init__(
        self, problem: LocalProblem, temperature: float, cooling: float, steps: int, rng: Random
    ) -> None:
        self.problem, self.cooling, self.steps, self.rng = problem, cooling, steps, rng
        self.temperature, self.current, self.path = temperature, problem.start, [problem.start]

    def run(self) -> Any:
        for _ in range(self.limit()):
            if self.is_done():
                break
            candidate = self.draw(self.problem.neighbours(self.current))
            if self.accepts(self.delta(candidate)):
                self.current = candidate
            self.path.append(self.entry(candidate))
            self.cool()
        return self.answer()

    def limit(self) -> int:
        return self.steps

    def is_done(self) -> bool:
        return False

    def draw(self, near: list[State]) -> State:
        return self.rng.choice(near)

    def delta(self, candidate: State) -> float:
        return self.problem.h(candidate) - self.problem.h(self.current)

    def accepts(self, delta: float) -> bool:
        return delta <= 0 or self.rng.random() < self.chance(delta)

    def chance(self, delta: float) -> float:
        return exp(-delta / self.temperature)

    def entry(self, candidate: State) -> State:
        return self.current

    def cool(self) -> None:
        self.temperature *= self.cooling


class OneStepMore(Annealing):
    def limit(self) -> int:
        return self.steps + 1


class EndsAtAGoal(Annealing):
    def is_done(self) -> bool:
        return self.problem.h(self.current) == 0


class BestNeighbour(Annealing):
    def draw(self, near: list[State]) -> State:
        return super().draw([min(near, key=self.problem.h)])


class Reversed(Annealing):
    def delta(self, candidate: State) -> float:
        return -super().delta(candidate)


class FromTheStart(Annealing):
    def delta(self, candidate: State) -> float:
        return self.problem.h(candidate) - self.problem.h(self.problem.start)


class RefusesEqual(Annealing):
    def accepts(self, delta: float) -> bool:
        return delta != 0 and super().accepts(delta)


class Never(Annealing):
    def chance(self, delta: float) -> float:
        return 0


class Always(Annealing):
    def chance(self, delta: float) -> float:
        return 1


class Inverted(Annealing):
    def chance(self, delta: float) -> float:
        return 1 - super().chance(delta)


class Rounded(Annealing):
    def chance(self, delta: float) -> float:
        return super().chance(delta) > 0.5


class WithoutT(Annealing):
    def chance(self, delta: float) -> float:
        return exp(-delta)


class TimesT(Annealing):
    def chance(self, delta: float) -> float:
        return exp(-delta * self.temperature)


class Logistic(Annealing):
    def chance(self, delta: float) -> float:
        return (chance := super().chance(delta)) / (1 + chance)


class CoolsFirst(Annealing):
    def chance(self, delta: float) -> float:
        return super().chance(delta / self.cooling)


class StaysHot(Annealing):
    def cool(self) -> None:
        pass


class Subtracts(Annealing):
    def cool(self) -> None:
        self.temperature = max(1e-9, self.temperature - self.cooling)


class ListsCandidate(Annealing):
    def entry(self, candidate: State) -> State:
        return candidate


class ListsMovesOnly(Annealing):
    def answer(self) -> Any:
        return [state for state, _ in groupby(self.path)]


DELTA_REVERSED = Mistake(
    "delta-reversed",
    N_("Worse moves are welcomed, and better ones left to chance"),
    N_(
        "Δ in step 2 is the neighbour's h less the current one, so it is positive for a worse "
        "neighbour. Step 3 has a minus sign before it."
    ),
    "central",
)
NEVER_ACCEPTS_WORSE = Mistake(
    "never-accepts-worse",
    N_("A worse neighbour is never accepted"),
    N_(
        "Step 3 accepts it with a chance of exp(−Δ/T). Without such moves, annealing is stuck at "
        "the first local optimum, like hill climbing."
    ),
    "central",
)
ALWAYS_ACCEPTS = Mistake(
    "always-accepts",
    N_("A worse neighbour is always accepted"),
    N_(
        "The chance in step 3 is below 1 only if the exponent is negative. Check the sign of Δ, "
        "which is positive for a worse neighbour, and the minus sign before it."
    ),
    "central",
)
CHANCE_INVERTED = Mistake(
    "chance-inverted",
    N_("exp(−Δ/T) is used as the chance of refusing"),
    N_(
        "In step 3 it is the chance of accepting: near 1 when T is high, and near 0 when T is "
        "low. A uniform draw falls below a number with just that chance."
    ),
)
TEMPERATURE_MISUSED = Mistake(
    "temperature-misused",
    N_("Δ is not divided by the temperature"),
    N_(
        "In step 3 what counts is how large Δ is beside T. A high T should make a worse move "
        "likely, and a low T rare."
    ),
)
DELTA_FROM_START = Mistake(
    "delta-from-start",
    N_("Δ is measured from the start, not from the current state"),
    N_(
        "Step 2 compares the neighbour with the current state. A saved h must change whenever "
        "step 3 accepts a move."
    ),
)
NO_COOLING = Mistake(
    "no-cooling",
    N_("The temperature does not fall at every step"),
    N_(
        "Step 5 lowers T each time, whether the move was accepted or not. The search settles only "
        "as it cools."
    ),
)
COOLS_TOO_SOON = Mistake(
    "cools-too-soon",
    N_("The temperature falls before it is used"),
    N_("The first step is made at the temperature that you are given. Cooling is step 5."),
)
REFUSALS_NOT_LISTED = Mistake(
    "refusals-not-listed",
    N_("A refused move adds nothing to the path"),
    N_("Step 4 adds the current state at every step, so after a refusal it is listed again."),
)
STEPS_OFF_BY_ONE = Mistake(
    "steps-off-by-one",
    N_("There is one step too many or too few"),
    N_("The loop runs exactly steps times. With the start, that makes steps + 1 states."),
    on_paper=False,
)
STOPS_AT_GOAL = Mistake(
    "stops-at-goal",
    N_("Annealing ends at a goal"),
    N_(
        "All the steps are made, even after a state with h = 0. The path then shows whether the "
        "search stays there."
    ),
    "corner",
    on_paper=False,
)
NEIGHBOUR_NOT_RANDOM = Mistake(
    "neighbour-not-random",
    N_("The neighbour is not drawn at random"),
    N_(
        "Step 1 draws one neighbour, and each is as likely. It is step 3 that favours the better "
        "ones."
    ),
    on_paper=False,
)
EQUAL_REFUSED = Mistake(
    "equal-refused",
    N_("A move to an equal neighbour is refused"),
    N_("Step 3 always accepts a neighbour with Δ = 0. That is how annealing crosses a plateau."),
    "corner",
)
CHANCE_NOT_DRAWN = Mistake(
    "chance-not-drawn",
    N_("The chance is compared with a fixed number"),
    N_(
        "Step 3 accepts a worse neighbour by chance. Compare exp(−Δ/T) with a fresh uniform draw "
        "between 0 and 1."
    ),
    on_paper=False,
)
WRONG_CHANCE = Mistake(
    "wrong-chance",
    N_("The chance of a worse move has another formula"),
    N_(
        "In step 3 the chance is e to the power of −Δ/T, and nothing else. Look at the base, at "
        "the brackets and at the kind of division."
    ),
    on_paper=False,
)
WRONG_SCHEDULE = Mistake(
    "wrong-schedule",
    N_("The temperature changes in another way"),
    N_(
        "Step 5 multiplies the current T by cooling, once. Subtracting, dividing or cooling twice "
        "gives another schedule."
    ),
    on_paper=False,
)
LISTS_CANDIDATE = Mistake(
    "lists-candidate",
    N_("The path lists the neighbour that was drawn"),
    N_(
        "Step 4 adds the current state. After a refusal that is the old state, and not the "
        "neighbour."
    ),
    on_paper=False,
)


def model() -> Model:
    wrong = unpaired(
        slips.IGNORES_RNG(slips.OwnGenerator),
        DELTA_REVERSED(Reversed),
        NEVER_ACCEPTS_WORSE(Never),
        ALWAYS_ACCEPTS(Always),
        CHANCE_INVERTED(Inverted),
        TEMPERATURE_MISUSED(WithoutT, TimesT),
        DELTA_FROM_START(FromTheStart),
        NO_COOLING(StaysHot),
        COOLS_TOO_SOON(CoolsFirst),
        REFUSALS_NOT_LISTED(ListsMovesOnly),
        STEPS_OFF_BY_ONE(OneStepMore),
        STOPS_AT_GOAL(EndsAtAGoal),
        NEIGHBOUR_NOT_RANDOM(BestNeighbour),
        EQUAL_REFUSED(RefusesEqual),
        CHANCE_NOT_DRAWN(Rounded),
        WRONG_CHANCE(Logistic),
        WRONG_SCHEDULE(Subtracts),
        LISTS_CANDIDATE(ListsCandidate),
        slips.START_LEFT_OUT(slips.WithoutStart),
        WRONG_RETURN_FORM(slips.EndAlone),
    )
    return model_of("simulated_annealing", Annealing, wrong)
