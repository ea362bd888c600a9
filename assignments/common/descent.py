"""Depth-first search that remembers only its path, with a method for each step, and its slips."""

from itertools import accumulate
from typing import Any

from assignments.common import lessons
from assignments.common.calls import KeepsFirstProblem, Untraced
from assignments.common.search import UniformCost
from grader.messages import N_
from grader.misconceptions import Form, Misconception, Mistake
from grader.problems import Problem, State, Trace
from grader.problems.base import Successor

CUTOFF = "cutoff"
Path = list[State]


class Descent:
    """As it stands, depth-limited search."""

    def __init__(self, problem: Problem, limit: float, trace: Trace) -> None:
        self.problem, self.limit, self.trace = problem, limit, trace

    def run(self) -> Any:
        return self.finish(self.descend())

    def descend(self) -> Any:
        self.met: set[State] = set()  # for the slips that remember too much
        return self.visit([self.problem.start], 0)

    def visit(self, path: Path, g: float) -> Any:
        self.met.add(path[-1])
        self.enter(path)
        if self.is_goal(path, g):
            return self.answer(path, g)
        if self.is_cut_off(path, g):
            return CUTOFF
        results = []
        for _, state, step in self.successors(path[-1]):
            if self.admits(state, path):
                results.append(self.visit([*path, state], self.new_g(g, step)))
                if self.is_final(results[-1]):
                    return results[-1]
        return self.verdict(results)

    def enter(self, path: Path) -> None:
        self.show(path)

    def show(self, *tables: Any) -> None:
        self.trace(*tables)

    def is_goal(self, path: Path, g: float) -> bool:
        return self.problem.is_goal(path[-1])

    def is_cut_off(self, path: Path, g: float) -> bool:
        return self.depth(path, g) >= self.limit

    def depth(self, path: Path, g: float) -> float:
        return len(path) - 1

    def successors(self, state: State) -> list[Successor]:
        return self.problem.successors(state)

    def admits(self, state: State, path: Path) -> bool:
        return state not in path

    def new_g(self, g: float, step: float) -> float:
        return g + step

    def is_final(self, result: Any) -> bool:
        return result not in (CUTOFF, None)

    def verdict(self, results: list[Any]) -> Any:
        return CUTOFF if CUTOFF in results else None

    def answer(self, path: Path, g: float) -> Any:
        return path, g

    def finish(self, result: Any) -> Any:
        return result


class Reversed(Descent):
    def successors(self, state: State) -> list[Successor]:
        return super().successors(state)[::-1]


SIBLINGS: dict[str, Form] = {"given order": [], "reversed": [Reversed]}


class AdmitsAll(Descent):
    def admits(self, state: State, path: Path) -> bool:
        return True


class AvoidsParentOnly(Descent):
    def admits(self, state: State, path: Path) -> bool:
        return state not in path[-2:]


class RemembersAll(Descent):
    def admits(self, state: State, path: Path) -> bool:
        return state not in self.met


class Unbounded(Descent):
    def is_cut_off(self, path: Path, g: float) -> bool:
        return False


class OneTooDeep(Descent):
    def depth(self, path: Path, g: float) -> float:
        return len(path) - 2


class OneTooShallow(Descent):
    def depth(self, path: Path, g: float) -> float:
        return len(path)


class CostAsDepth(Descent):
    def depth(self, path: Path, g: float) -> float:
        return g


class BoundFirst(Descent):
    def is_goal(self, path: Path, g: float) -> bool:
        return self.depth(path, g) < self.limit and super().is_goal(path, g)


class StopsAtCutoff(Descent):
    def is_final(self, result: Any) -> bool:
        return result is not None


class TriesOneChild(Descent):
    def is_final(self, result: Any) -> bool:
        return True


class CountsSteps(Descent):
    def new_g(self, g: float, step: float) -> float:
        return g + 1


class Backwards(Descent):
    def answer(self, path: Path, g: float) -> Any:
        return path[::-1], g


class WithoutLastStep(Descent):
    def answer(self, path: Path, g: float) -> Any:
        return path[:-1], g


class SharesItsPath(Descent):
    def answer(self, path: Path, g: float) -> Any:
        return path[:1], g


class ForgetsToReturn(Descent):
    def finish(self, result: Any) -> Any:
        return None if isinstance(result, tuple) else result


class AddsUpSiblings(Descent):
    def successors(self, state: State) -> list[Successor]:
        found = super().successors(state)
        totals = accumulate(step for _, _, step in found)
        return [(rule, to, total) for (rule, to, _), total in zip(found, totals, strict=True)]


class PathAlone(Descent):
    def finish(self, result: Any) -> Any:
        return result[0] if isinstance(result, tuple) else result


class SkipsStart(Descent):
    def is_goal(self, path: Path, g: float) -> bool:
        return len(path) > 1 and super().is_goal(path, g)


class FalseForFailure(Descent):
    def finish(self, result: Any) -> Any:
        return False if result is None else result


class ShowsPathBackwards(Descent):
    def show(self, *tables: Any) -> None:
        super().show(tables[0][::-1])


class TracesOnlyExpansions(Descent):
    def enter(self, path: Path) -> None:
        if not self.problem.is_goal(path[-1]) and len(path) <= self.limit:
            super().enter(path)


class RunsUniformCost:
    problem: Problem
    trace: Trace

    def run(self) -> Any:
        return UniformCost(self.problem, self.trace).run()


NO_LOOP_CHECK = Mistake(
    "no-loop-check",
    N_("A state on the current path is visited again"),
    N_(
        "Step {step} turns back at a state that is anywhere on the current path. Otherwise the "
        "search walks round cycles, and may return a path with one in it."
    ),
)
GLOBAL_VISITED = Mistake(
    "global-visited",
    N_("States are remembered beyond the current path"),
    N_(
        "Step {step} forbids only the states on the current path. One that led nowhere after a "
        "long way round may still reach a goal when it is met by a shorter one."
    ),
)
G_SHARED = Mistake(
    "g-shared",
    N_("Steps that were tried and given up stay in g"),
    N_(
        "In step {step} each successor's g is its parent's g plus its own step. A total that is "
        "added to in place still holds the steps to the successors that were tried before."
    ),
    on_paper=False,
)
PATH_ALIASED = Mistake(
    "path-aliased",
    N_("The path is emptied again after it has been found"),
    N_(
        "The answer of step {step} must be a path of its own. If it is the list that the search "
        "keeps adding to and taking from, backing out of the calls takes it apart."
    ),
    on_paper=False,
)
PATH_TRACED_BACKWARDS = Mistake(
    "datalist-reversed",
    N_("The current path is kept back to front"),
    N_(
        "Your search may be right, but trace sees the path the wrong way round. Step {step} says "
        "at which end a new state goes."
    ),
    on_paper=False,
)


def of_any_descent(goal: int, loop: int) -> list[Misconception]:
    """Of one that answers with a path and its cost. The numbers are the handout's steps."""
    return [
        NO_LOOP_CHECK(AdmitsAll, AvoidsParentOnly, step=loop),
        GLOBAL_VISITED(RemembersAll, step=loop),
        lessons.PATH_REVERSED(Backwards, step=goal),
        lessons.PATH_INCOMPLETE(WithoutLastStep, step=goal),
        G_SHARED(AddsUpSiblings, step=loop),
        lessons.ANSWER_LOST(ForgetsToReturn, step=goal),
        PATH_ALIASED(SharesItsPath, step=goal),
        lessons.WRONG_ANSWER_FORM(PathAlone, step=goal),
        lessons.START_GOAL_MISSED(SkipsStart, step=goal),
        lessons.COST_COUNTS_STEPS(CountsSteps, step=goal),
        lessons.STATE_KEPT(KeepsFirstProblem),
        lessons.TRACE_NOT_CALLED(Untraced),
    ]
