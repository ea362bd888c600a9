"""The steps of the check for consistency, and the ways in which they go wrong."""

from collections.abc import Iterable

from assignments.assignment8 import checking
from assignments.common.functions import model_of, unpaired
from grader.messages import N_
from grader.misconceptions import Mistake, Model
from grader.problems import State
from grader.problems.base import Successor


class Consistency(checking.Check):
    def passes(self, state: State) -> bool:
        steps = (
            self.allows(self.h(state), self.price(cost), self.h(to))
            for _, to, cost in self.steps(state)
        )
        return self.suits_a_goal(state) and self.of_steps(steps)

    def suits_a_goal(self, state: State) -> bool:
        return not (self.problem.is_goal(state) and self.h(state))

    def steps(self, state: State) -> list[Successor]:
        return self.problem.successors(state)

    def price(self, cost: float) -> float:
        return cost

    def allows(self, before: float, cost: float, after: float) -> bool:
        return self.is_within(before, cost + after)

    def of_steps(self, allowed: Iterable[bool]) -> bool:
        return all(allowed)


class AnyHAtAGoal(Consistency):
    def suits_a_goal(self, state: State) -> bool:
        return True


class FirstStep(Consistency):
    def steps(self, state: State) -> list[Successor]:
        return super().steps(state)[:1]


class LastStep(Consistency):
    def steps(self, state: State) -> list[Successor]:
        return super().steps(state)[-1:]


class AnyStep(Consistency):
    def of_steps(self, allowed: Iterable[bool]) -> bool:
        return max(allowed, default=True)


class UnitSteps(Consistency):
    def price(self, cost: float) -> float:
        return 1


class FreeSteps(Consistency):
    def price(self, cost: float) -> float:
        return 0


class EitherWay(Consistency):
    def allows(self, before: float, cost: float, after: float) -> bool:
        return self.is_within(abs(before - after), cost)


class RisesOnly(Consistency):
    def allows(self, before: float, cost: float, after: float) -> bool:
        return super().allows(after, cost, before)


class CostAlone(Consistency):
    def allows(self, before: float, cost: float, after: float) -> bool:
        return super().allows(before, cost, 0)


UNIT_COSTS = Mistake(
    "unit-costs",
    N_("Every step is taken to cost 1"),
    N_("Condition 2 lets h drop by as much as that step costs, and steps differ in cost."),
)
BOTH_DIRECTIONS = Mistake(
    "both-directions",
    N_("A rise in h counts as a fault"),
    N_(
        "Condition 2 limits how far h drops along a step. Steps go one way, and h may rise along "
        "them by any amount."
    ),
    "central",
)
TERM_LEFT_OUT = Mistake(
    "term-left-out",
    N_("A part of the inequality is left out"),
    N_(
        "Condition 2 compares h before a step with a sum of two things: the step's cost, and h "
        "after it."
    ),
)
ONE_STEP_DECIDES = Mistake(
    "one-step-decides",
    N_("Only one of a state's steps has to pass"),
    N_(
        "Condition 2 holds for every step out of every state. One that passes says nothing of the "
        "others."
    ),
    on_paper=False,
)


def model() -> Model:
    common = [
        checking.STRICT_COMPARISON(checking.Strict),
        checking.GOAL_NOT_CHECKED(AnyHAtAGoal),
        UNIT_COSTS(UnitSteps),
        BOTH_DIRECTIONS(EitherWay, RisesOnly),
    ]
    rarer = unpaired(
        TERM_LEFT_OUT(FreeSteps, CostAlone),
        ONE_STEP_DECIDES(FirstStep, LastStep, AnyStep),
    )
    return model_of("is_consistent", Consistency, common, rarer, checking.of_any_check())
