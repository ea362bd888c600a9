"""The steps of IDA*, and the ways in which they go wrong."""

from collections.abc import Sequence
from typing import Any

from assignments.common import descent, lessons
from assignments.common.descent import CUTOFF, Descent, Path
from grader.messages import N_
from grader.misconceptions import Mistake, Model
from grader.model.rules import Rules
from grader.problems import Problem, State, Trace
from grader.problems.base import Successor


class IdaStar(Descent):
    """`limit` is the threshold."""

    def __init__(self, problem: Problem, trace: Trace) -> None:
        super().__init__(problem, 0, trace)

    def run(self) -> Any:
        self.limit = self.first_threshold()
        while True:
            self.show(self.limit)
            self.cut_off: list[float] = []
            if not self.goes_deeper(result := self.descend()):
                return self.finish(result)
            self.limit = self.next_threshold()

    def first_threshold(self) -> float:
        return self.f([self.problem.start], 0)

    def enter(self, path: Path) -> None:
        pass

    def f(self, path: Path, g: float) -> float:
        return g + self.problem.h(path[-1])

    def is_goal(self, path: Path, g: float) -> bool:
        return self.f(path, g) <= self.limit and super().is_goal(path, g)

    def is_cut_off(self, path: Path, g: float) -> bool:
        if is_above := self.is_above(f := self.f(path, g)):
            self.cut_off.append(f)
        return is_above

    def is_above(self, f: float) -> bool:
        return f > self.limit

    def goes_deeper(self, result: Any) -> bool:
        return bool(result == CUTOFF)

    def next_threshold(self) -> float:
        return min(self.cut_off)


class PlusOne(IdaStar):
    def next_threshold(self) -> float:
        return self.limit + 1


class ToHighest(IdaStar):
    def next_threshold(self) -> float:
        return max(self.cut_off)


class ToLast(IdaStar):
    def next_threshold(self) -> float:
        return self.cut_off[-1]


class FromZero(IdaStar):
    def first_threshold(self) -> float:
        return 0


class CutsEqual(IdaStar):
    def is_above(self, f: float) -> bool:
        return f >= self.limit


class GoalFirst(IdaStar):
    def is_goal(self, path: Path, g: float) -> bool:
        return self.problem.is_goal(path[-1])


class WithoutH(IdaStar):
    def f(self, path: Path, g: float) -> float:
        return g


class WithoutG(IdaStar):
    def f(self, path: Path, g: float) -> float:
        return self.problem.h(path[-1])


class BestChildFirst(IdaStar):
    def successors(self, state: State) -> list[Successor]:
        return sorted(super().successors(state), key=lambda it: it[2] + self.problem.h(it[1]))


class SkipsFirstThreshold(IdaStar):
    def show(self, *tables: Any) -> None:
        if self.limit != self.first_threshold():
            super().show(*tables)


class NeverRises(IdaStar):
    def next_threshold(self) -> float:
        return self.limit


class NotesLoops(IdaStar):
    def visit(self, path: Path, g: float) -> Any:
        if path[-1] in path[:-1]:
            return CUTOFF if self.is_cut_off(path, g) else None
        return super().visit(path, g)

    def admits(self, state: State, path: Path) -> bool:
        return True


class WithoutLastStep(IdaStar):
    _g: Sequence[float] = ()  # of each node on the path

    def f(self, path: Path, g: float) -> float:
        self._g = [*self._g[: len(path) - 1], g]
        return [0, *self._g][-2] + self.problem.h(path[-1])


class NeverFails(IdaStar):
    def goes_deeper(self, result: Any) -> bool:
        return result in (CUTOFF, None)

    def next_threshold(self) -> float:
        return min(self.cut_off, default=float("inf"))


THRESHOLD_PLUS_ONE = Mistake(
    "threshold-plus-one",
    N_("The threshold grows by a fixed amount"),
    N_(
        "Step 4 moves to the lowest f that step 5 cut off. A smaller step repeats the same "
        "search for nothing, and a larger one can pass over the cheapest solution."
    ),
)
THRESHOLD_NOT_LOWEST = Mistake(
    "threshold-not-lowest",
    N_("The next threshold is not the lowest f that was cut off"),
    N_(
        "Step 5 keeps the lowest of all the f that exceed the threshold. Any higher one lets "
        "in several solutions at once, and the first to be found need not be the cheapest."
    ),
)
THRESHOLD_FROM_ZERO = Mistake(
    "threshold-from-zero",
    N_("The first threshold is 0"),
    N_(
        "Step 1 begins at h of the start. That is the start's own f, so any lower threshold "
        "spends an iteration on cutting off the start."
    ),
)
THRESHOLD_STRICT = Mistake(
    "threshold-strict",
    N_("A node whose f equals the threshold is cut off"),
    N_(
        "Step 5 cuts off only an f above the threshold. Each threshold is some node's own f, so "
        "keeping that node out means that the search never gets any further."
    ),
    on_paper=False,
)
THRESHOLD_STUCK = Mistake(
    "threshold-stuck",
    N_("The threshold stops growing"),
    N_(
        "Step 4 takes the lowest f that this iteration cut off, which is above the threshold. "
        "Values that are left over from an earlier one are not."
    ),
    on_paper=False,
)
THRESHOLD_COUNTS_LOOPS = Mistake(
    "threshold-counts-loops",
    N_("A path with a loop in it sets the next threshold"),
    N_(
        "Step 8 skips a successor that is on the path before step 5 looks at its f. Such a path "
        "is never visited, so an iteration for its sake finds nothing new."
    ),
    "corner",
)
SORTS_SIBLINGS = Mistake(
    "sorts-siblings",
    N_("Successors are sorted before they are visited"),
    N_(
        "Step 8 takes them in the order given, or in reverse. In IDA* f only decides what is cut "
        "off; within the threshold it is plain depth-first search."
    ),
)


def model() -> Model:
    wrong = [
        THRESHOLD_PLUS_ONE(PlusOne),
        THRESHOLD_NOT_LOWEST(ToHighest, ToLast),
        THRESHOLD_FROM_ZERO(FromZero),
        THRESHOLD_STUCK(NeverRises),
        THRESHOLD_COUNTS_LOOPS(NotesLoops),
        lessons.G_OF_PARENT(WithoutLastStep, step=8),
        lessons.BOUND_ENDS_SEARCH(descent.StopsAtCutoff, step=5),
        SORTS_SIBLINGS(BestChildFirst),
        lessons.TRACE_MISPLACED(SkipsFirstThreshold, step=2),
        THRESHOLD_STRICT(CutsEqual),
        lessons.GOAL_TEST_EARLY(GoalFirst, step=6),
        lessons.IGNORES_H(WithoutH, step=5),
        lessons.IGNORES_G(WithoutG, step=5),
        lessons.RUNS_UNIFORM_COST(descent.RunsUniformCost, step=8),
        lessons.NO_SOLUTION_MISHANDLED(NeverFails, descent.FalseForFailure, step=4),
        *descent.of_any_descent(goal=6, loop=8),
    ]
    return Model("ida_star", wrong, descent.SIBLINGS, steps=IdaStar, rules=Rules("ida-star"))
