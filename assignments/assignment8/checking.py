"""The steps of any check on a heuristic, and the ways in which they go wrong."""

from collections.abc import Iterable
from typing import Any

from assignments.common.functions import WRONG_RETURN_FORM, unpaired
from grader.messages import N_
from grader.misconceptions import Misconception, Mistake
from grader.problems import Problem, State


class Check:
    def __init__(self, problem: Problem, states: list[State]) -> None:
        self.problem, self.states, self.h = problem, states, problem.h

    def run(self) -> Any:
        return self.verdict(map(self.passes, self.checked()))

    def checked(self) -> list[State]:
        return self.states

    def passes(self, state: State) -> bool:
        raise NotImplementedError

    def is_within(self, estimate: float, bound: float) -> bool:
        return estimate <= bound

    def verdict(self, passed: Iterable[bool]) -> Any:
        return all(passed)


class StartOnly(Check):
    def checked(self) -> list[State]:
        return [self.problem.start]


class ReachableOnly(Check):
    def checked(self) -> list[State]:
        for state in (reached := [self.problem.start]):
            reached += {it: 0 for _, it, _ in self.problem.successors(state) if it not in reached}
        return reached


class SkipsGoals(Check):
    def checked(self) -> list[State]:
        return [it for it in self.states if not self.problem.is_goal(it)]


class Strict(Check):
    def is_within(self, estimate: float, bound: float) -> bool:
        return estimate < bound


class Reversed(Check):
    def is_within(self, estimate: float, bound: float) -> bool:
        return estimate >= bound


class AlwaysYes(Check):
    def verdict(self, passed: Iterable[bool]) -> Any:
        return True


class AlwaysNo(Check):
    def verdict(self, passed: Iterable[bool]) -> Any:
        return False


class Negated(Check):
    def verdict(self, passed: Iterable[bool]) -> Any:
        return not all(passed)


class LastState(Check):
    def verdict(self, passed: Iterable[bool]) -> Any:
        return list(passed)[-1]


class NoYes(Check):
    def verdict(self, passed: Iterable[bool]) -> Any:
        return all(passed) and None


START_ONLY = Mistake(
    "start-only",
    N_("Only the start is checked"),
    N_("The definition speaks of every state. One bad estimate anywhere can lead A* astray."),
    "central",
)
STRICT_COMPARISON = Mistake(
    "strict-comparison",
    N_("An exact estimate is refused"),
    N_(
        "The definition allows equality. The true cost itself is the best heuristic there is, and "
        "it is both admissible and consistent."
    ),
)
REACHABLE_ONLY = Mistake(
    "reachable-only",
    N_("Only states that the start leads to are checked"),
    N_("The definition speaks of every state in the list, whether or not the start leads to it."),
)
SAME_ANSWER = Mistake(
    "same-answer",
    N_("Every heuristic gets the same answer"),
    N_(
        "Each case has heuristics of both kinds. If you refuse them all, see whether you allow "
        "equality. If you accept them all, see whether your comparison can ever fail."
    ),
    "central",
    on_paper=False,
)
GOAL_NOT_CHECKED = Mistake(
    "goal-not-checked",
    N_("h is not checked at the goals"),
    N_(
        "A goal is a state like any other, and h must be 0 there. Without that, any constant "
        "could be added to a consistent h."
    ),
)
COMPARISON_REVERSED = Mistake(
    "comparison-reversed",
    N_("The comparison is the wrong way round"),
    N_(
        "h must be no higher than what it is compared with. An estimate that is too low is only "
        "weak; one that is too high misleads the search."
    ),
    "central",
    on_paper=False,
)
ANSWER_INVERTED = Mistake(
    "answer-inverted",
    N_("True and False have changed places"),
    N_(
        "Every answer is the opposite of the right one. Look at whether your last test asks for a "
        "fault, or for the absence of one."
    ),
    "central",
    on_paper=False,
)
ONE_STATE_DECIDES = Mistake(
    "one-state-decides",
    N_("The last state decides the answer"),
    N_(
        "The definition speaks of every state. One fault settles the answer, and a later state "
        "that passes must not undo it."
    ),
    "central",
    on_paper=False,
)


def of_any_check() -> list[Misconception]:
    rarer = unpaired(
        SAME_ANSWER(AlwaysYes, AlwaysNo),
        COMPARISON_REVERSED(Reversed),
        ANSWER_INVERTED(Negated),
        ONE_STATE_DECIDES(LastState),
        WRONG_RETURN_FORM(NoYes),
    )
    return [REACHABLE_ONLY(ReachableOnly), START_ONLY(StartOnly), *rarer]
