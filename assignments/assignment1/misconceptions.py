"""The steps of BACKTRACK1, and the ways in which they go wrong."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from assignments.common import descent, lessons
from assignments.common.calls import KeepsFirstProblem, Untraced
from assignments.common.descent import Descent, Path
from grader.messages import N_
from grader.misconceptions import Mistake, Model
from grader.model.rules import Rules
from grader.problems import Problem, Rule, State, Trace
from grader.problems.base import Successor


class Backtrack(Descent):
    """The path runs from the start, and only `trace` sees it as DATALIST."""

    def __init__(self, problem: Problem, datalist: Path, bound: int, trace: Trace) -> None:
        super().__init__(problem, bound, lambda path: trace(path[::-1]))
        self._rules: dict[tuple[State, State], Rule] = {}

    def visit(self, path: Path, g: float) -> Any:
        if self.is_loop(path):
            return self.enter(path)
        return super().visit(path, g)

    def is_loop(self, path: Path) -> bool:
        return path[-1] in path[:-1]

    def admits(self, state: State, path: Path) -> bool:
        return True

    def is_cut_off(self, path: Path, g: float) -> bool:
        return self.is_dead_end(path) or self.is_too_long(path, g)

    def is_dead_end(self, path: Path) -> bool:
        return self.problem.is_dead_end(path[-1])

    def is_too_long(self, path: Path, g: float) -> bool:
        return super().is_cut_off(path, g)

    def successors(self, state: State) -> list[Successor]:
        found = [(it, self.problem.apply(it, state), 1.0) for it in self.problem.rules(state)]
        self._rules |= {(state, child): rule for rule, child, _ in found[::-1]}
        return found

    def answer(self, path: Path, g: float) -> Any:
        return [self._rules[step] for step in pairwise(path)]

    def finish(self, result: Any) -> Any:
        return None if result == descent.CUTOFF else result


class NoLoops(Backtrack):
    def is_loop(self, path: Path) -> bool:
        return False


class LooksOneBack(Backtrack):
    def is_loop(self, path: Path) -> bool:
        return path[-1] in path[-2:-1]


class LooksTwoBack(Backtrack):
    def is_loop(self, path: Path) -> bool:
        return path[-1] in path[-3:-1]


class LooksAtGrandparent(Backtrack):
    def is_loop(self, path: Path) -> bool:
        return path[-1] in path[-3:-2]


class LooksBeforeCalling(Backtrack):
    def admits(self, state: State, path: Path) -> bool:
        return state not in path


class FailsWhereItHasBeen(Backtrack):
    def is_loop(self, path: Path) -> bool:
        return path[-1] in self.met


class NoDeadEnds(Backtrack):
    def is_dead_end(self, path: Path) -> bool:
        return False


class DeadEndFirst(Backtrack):
    def is_goal(self, path: Path, g: float) -> bool:
        return not self.is_dead_end(path) and super().is_goal(path, g)


class Unbounded(Backtrack):
    def is_too_long(self, path: Path, g: float) -> bool:
        return False


class RulesBackwards(Backtrack):
    def answer(self, path: Path, g: float) -> Any:
        return super().answer(path, g)[::-1]


class StatesForRules(Backtrack):
    def answer(self, path: Path, g: float) -> Any:
        return path if path[1:] else []


class EmptyIsFalse(Backtrack):
    def answer(self, path: Path, g: float) -> Any:
        return None if path[1:] else []


class NoneForSuccess(Backtrack):
    def answer(self, path: Path, g: float) -> Any:
        return None


class FalseForFailure(Backtrack):
    def finish(self, result: Any) -> Any:
        return False if result in (None, descent.CUTOFF) else result


class CrashesOnFailure(Backtrack):
    def finish(self, result: Any) -> Any:
        if result in (None, descent.CUTOFF):
            raise IndexError
        return result


class RulesInReverse(Backtrack):
    def successors(self, state: State) -> list[Successor]:
        return super().successors(state)[::-1]


class TracesAfterTests(Backtrack):
    def enter(self, path: Path) -> None:
        if not self.is_loop(path) and not self.problem.is_goal(path[-1]):
            super().enter(path)


LOOP_CHECK_PARENT_ONLY = Mistake(
    "loop-check-parent-only",
    N_("Only the shortest loops are detected"),
    N_(
        "Step 2 looks for DATA in all the rest of DATALIST. Looking one or two states back "
        "catches a move that is undone at once, but no longer cycle."
    ),
)
LOOP_CHECK_BEFORE_CALL = Mistake(
    "loop-check-before-call",
    N_("Loops are caught before the call instead of inside it"),
    N_(
        "Step 9 makes the call for every rule, and the new call's step 2 finds the loop. Looking "
        "ahead finds the same answer, but trace never sees the call that fails."
    ),
)
NO_DEAD_END_CHECK = Mistake(
    "no-dead-end-check",
    N_("Dead ends are searched"),
    N_(
        "Step 4 fails at a state that the problem calls a dead end. That knowledge is what "
        "spares backtracking whole subtrees, and a path through such a state is no answer."
    ),
)
DEAD_END_BEFORE_GOAL = Mistake(
    "dead-end-before-goal",
    N_("A goal is rejected as a dead end"),
    N_(
        "Step 3 comes before step 4. A goal often has nowhere further to go, and it must "
        "succeed before anything has a chance to fail it."
    ),
)
EMPTY_PATH_AS_FAIL = Mistake(
    "empty-path-as-fail",
    N_("Success is mistaken for failure"),
    N_(
        "Step 3 reports success with an empty list, and step 10 must tell that from None. Python "
        "takes both for false, so a plain truth test throws away every goal that is found."
    ),
)
NO_BACKTRACKING = Mistake(
    "no-backtracking",
    N_("Only the first rule is ever tried"),
    N_(
        "When the deeper call fails, step 10 goes back to step 7 for the next rule. Passing the "
        "failure straight up means that the search never backtracks."
    ),
    "central",
)
RULES_REVERSED = Mistake(
    "rules-reversed",
    N_("The rules are tried from last to first"),
    N_(
        "Step 8 takes the first rule that is left. The problem lists its most promising rules "
        "first, and their order decides which solution is found."
    ),
)


def models(switches: Mapping[str, str]) -> list[Model]:
    wrong = [
        descent.NO_LOOP_CHECK(NoLoops, step=2),
        LOOP_CHECK_PARENT_ONLY(LooksOneBack, LooksTwoBack, LooksAtGrandparent),
        LOOP_CHECK_BEFORE_CALL(LooksBeforeCalling),
        descent.GLOBAL_VISITED(FailsWhereItHasBeen, descent.RemembersAll, step=2),
        NO_DEAD_END_CHECK(NoDeadEnds),
        DEAD_END_BEFORE_GOAL(DeadEndFirst),
        lessons.BOUND_BEFORE_GOAL(descent.BoundFirst, step=3),
        lessons.BOUND_OFF_BY_ONE(descent.OneTooShallow, descent.OneTooDeep, step=5),
        lessons.IGNORES_BOUND(Unbounded, step=5),
        lessons.PATH_REVERSED(RulesBackwards, step=10),
        lessons.WRONG_ANSWER_FORM(StatesForRules, step=10),
        EMPTY_PATH_AS_FAIL(EmptyIsFalse, NoneForSuccess),
        NO_BACKTRACKING(descent.TriesOneChild),
        RULES_REVERSED(RulesInReverse),
        descent.PATH_TRACED_BACKWARDS(descent.ShowsPathBackwards, step=9),
        lessons.TRACE_MISPLACED(TracesAfterTests, step=1),
        lessons.NO_SOLUTION_MISHANDLED(FalseForFailure, CrashesOnFailure, step=7),
        lessons.START_GOAL_MISSED(descent.SkipsStart, step=3),
        lessons.STATE_KEPT(KeepsFirstProblem),
        lessons.TRACE_NOT_CALLED(Untraced),
    ]
    rules = Rules("backtrack", inputs={"bound": 50})
    return [Model("backtrack1", wrong, steps=Backtrack, rules=rules)]
