"""How depth-limited search and iterative deepening go wrong."""

from typing import Any

from assignments.common import descent, lessons
from assignments.common.descent import CUTOFF, Descent, Path
from grader.messages import N_
from grader.misconceptions import Misconception, Mistake, Model
from grader.model.rules import Rules
from grader.problems import Problem, Trace


class Deepening(Descent):
    def __init__(self, problem: Problem, trace: Trace) -> None:
        super().__init__(problem, 0, trace)

    def run(self) -> Any:
        while self.goes_deeper(result := self.descend()):
            self.limit = self.next_limit()
        return self.finish(result)

    def goes_deeper(self, result: Any) -> bool:
        return bool(result == CUTOFF)

    def next_limit(self) -> float:
        return self.limit + 1


class NeverCutOff(Descent):
    def verdict(self, results: list[Any]) -> Any:
        return None


class LastChildDecides(Descent):
    def verdict(self, results: list[Any]) -> Any:
        return results[-1] if results else None


class AlwaysCutOff(Descent):
    def verdict(self, results: list[Any]) -> Any:
        return CUTOFF


class GoesOnAfterFailure(Deepening):
    def goes_deeper(self, result: Any) -> bool:
        return result in (CUTOFF, None) and self.limit < 200


class StopsAtOnce(Deepening):
    def goes_deeper(self, result: Any) -> bool:
        return False


class LevelByLevel(Descent):
    def descend(self) -> Any:
        waiting: list[tuple[Path, float]] = [([self.problem.start], 0)]
        results = []
        for path, g in waiting:
            self.enter(path)
            if self.is_goal(path, g):
                return self.answer(path, g)
            if self.is_cut_off(path, g):
                results.append(CUTOFF)
                continue
            steps = (it for it in self.successors(path[-1]) if self.admits(it[1], path))
            waiting += [([*path, state], g + step) for _, state, step in steps]
        return self.verdict(results)


class InStepsOfTwo(Deepening):
    def next_limit(self) -> float:
        return self.limit + 2


class UpToEight(Deepening):
    def goes_deeper(self, result: Any) -> bool:
        return result == CUTOFF and self.limit < 8


CUTOFF_AS_FAILURE = Mistake(
    "cutoff-as-failure",
    N_("A cutoff is reported as failure"),
    N_(
        "Step 7 of DLS answers 'cutoff' if any successor did, whichever it was. None means "
        "that there is no goal at any depth; after a cutoff, a deeper search may find one."
    ),
)
FAILURE_AS_CUTOFF = Mistake(
    "failure-as-cutoff",
    N_("Failure is taken for a cutoff"),
    N_(
        "Step 7 of DLS answers None if the limit stopped nothing. No deeper search can then "
        "find more, and that is the only way for iterative deepening to know when to stop."
    ),
)
CUTOFF_RETURNED = Mistake(
    "cutoff-returned",
    N_("A cutoff is taken for an answer"),
    N_(
        "Step 3 returns only a solution or None. 'cutoff' is neither: it says that the limit was "
        "too small, and Python takes it for true as it does a solution."
    ),
    "central",
    on_paper=False,
)
LIMIT_SKIPS = Mistake(
    "limit-skips",
    N_("The limit grows by more than 1"),
    N_(
        "Step 4 adds 1 to the limit. A larger step lets in goals of several depths at once, and "
        "the first to be found need not be the shallowest."
    ),
)
LIMIT_CAPPED = Mistake(
    "limit-capped",
    N_("The limit has a fixed maximum"),
    N_(
        "Step 3 stops only at a solution or at a true failure. Any maximum that you choose is too "
        "small for some problem."
    ),
    "corner",
    on_paper=False,
)


def _of_both(*endless: type) -> list[Misconception]:
    """Most students' ids calls their dls, so what is wrong in dls shows in both."""
    return [
        CUTOFF_AS_FAILURE(NeverCutOff, LastChildDecides),
        FAILURE_AS_CUTOFF(AlwaysCutOff, *endless),
        lessons.BOUND_ENDS_SEARCH(descent.StopsAtCutoff, step="6 (DLS)"),
        lessons.BOUND_BEFORE_GOAL(descent.BoundFirst, step="2 (DLS)"),
        lessons.NO_SOLUTION_MISHANDLED(descent.FalseForFailure, step="7 (DLS)"),
        lessons.RUNS_UNIFORM_COST(descent.RunsUniformCost, step="6 (DLS)"),
        lessons.TRACE_MISPLACED(descent.TracesOnlyExpansions, step="1 (DLS)"),
        descent.PATH_TRACED_BACKWARDS(descent.ShowsPathBackwards, step="6 (DLS)"),
        *descent.of_any_descent(goal=2, loop=5),
    ]


def dls() -> Model:
    wrong = [
        lessons.BOUND_OFF_BY_ONE(descent.OneTooDeep, descent.OneTooShallow, step=3),
        lessons.QUEUE_FOR_STACK(LevelByLevel, step=6, severity="ordinary"),
        lessons.IGNORES_BOUND(descent.Unbounded, step=3),
        lessons.DEPTH_MISCOUNTED(descent.CostAsDepth, step=3),
        *_of_both(),
    ]
    rules = Rules("depth-limited", inputs={"limit": 1000})
    return Model("dls", wrong, descent.SIBLINGS, steps=Descent, rules=rules)


def ids() -> Model:
    wrong = [
        CUTOFF_RETURNED(StopsAtOnce),
        LIMIT_SKIPS(InStepsOfTwo),
        LIMIT_CAPPED(UpToEight),
        *_of_both(GoesOnAfterFailure),
    ]
    return Model("ids", wrong, descent.SIBLINGS, steps=Deepening, rules=Rules("deepening"))
