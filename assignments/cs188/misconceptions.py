"""The shared steps, behind the project's interface, and the ways in which they go wrong."""

from collections.abc import Mapping
from itertools import pairwise
from types import SimpleNamespace
from typing import Any

from assignments.common import lessons, mistakes, search, slips
from assignments.common.calls import KeepsFirstProblem
from assignments.common.mistakes import Steps
from assignments.common.search import GraphSearch, Node
from assignments.common.uninformed import SIBLINGS
from grader.messages import N_
from grader.misconceptions import Misconception, Mistake, Model
from grader.model.rules import Rules
from grader.problems import State
from grader.problems.base import Successor
from grader.recording.pacman.problem import SearchProblem

AT = Steps()


class Pacman(GraphSearch):
    def __init__(self, problem: SearchProblem, heuristic: Any = None) -> None:
        self._actions: dict[tuple[State, State], str] = {}

        def successors(state: State) -> list[Successor]:
            found = [(action, to, cost) for to, action, cost in problem.getSuccessors(state)]
            self._actions |= {(state, to): action for action, to, _ in found}
            return found

        plain: Any = SimpleNamespace(
            start=problem.getStartState(),
            is_goal=problem.isGoalState,
            successors=successors,
            h=heuristic,
        )

        def show(open_: list[Node], closed: Any) -> None:
            problem.before_pop(self, [(node.f, node.state) for node in open_])

        super().__init__(plain, show)

    def answer(self, goal: Node) -> Any:
        steps = pairwise(node.state for node in self.path(goal))
        return [self._actions.get(it) or self._actions[it[::-1]] for it in steps]


class DepthFirst(Pacman, search.AddsAgain):
    def arrange(self, rest: list[Node], children: list[Node]) -> None:
        self.open = children[::-1] + rest


class UniformCost(Pacman, search.UniformCost):
    pass


class AStar(Pacman, search.AStar):
    pass


class AnswersWithStates(Pacman):
    def answer(self, goal: Node) -> Any:
        return [node.state for node in self.path(goal)]


class AnswersWithEveryStep(Pacman):
    def answer(self, goal: Node) -> Any:
        taken = (it for it in [*self.closed.values(), goal] if it.parent)
        return [self._actions[it.lineage()[-2].state, it.state] for it in taken]


class PrintsStartsSuccessors(GraphSearch):
    def begin_pass(self) -> Node:
        if not self.closed:
            self.problem.successors(self.problem.start)
        return super().begin_pass()


class NeedsCoordinates(GraphSearch):
    def is_outdated(self, node: Node) -> bool:
        if not isinstance(node.state, tuple):
            raise TypeError
        return super().is_outdated(node)


class EstimatesTheEntry(GraphSearch):
    def h_term(self, node: Node) -> float:
        return self.problem.h((node.state, node.step))


MAZE_ONLY = Mistake(
    "maze-only",
    N_("The search works only in a maze"),
    N_(
        "It must work for any problem. States need not be coordinates, nor actions points of the "
        "compass: keep both just as getSuccessors gives them, and never look inside them."
    ),
)
H_WRONG_ARGUMENT = Mistake(
    "h-wrong-argument",
    N_("The heuristic is given something other than a state"),
    N_(
        "It takes the successor's state, and then the problem. What getSuccessors lists, and what "
        "you keep in OPEN, holds the state among other things."
    ),
)


def _of_all() -> list[Misconception]:
    return [
        MAZE_ONLY(NeedsCoordinates),
        *mistakes.of_selection(AT),
        lessons.NO_CLOSED_CHECK(slips.IgnoresClosed, step=AT.add),
        lessons.START_NOT_MARKED(slips.ForgetsStart, step=AT.add),
        lessons.CLOSED_TOO_LATE(slips.ClosesLate, step=AT.close),
        lessons.SUCCESSORS_CALLED_TWICE(PrintsStartsSuccessors, slips.LooksAhead, step=AT.expand),
        lessons.NO_STOP_AT_GOAL(slips.GoesOn, step=AT.goal),
        lessons.DROPS_SUCCESSORS(slips.KeepsOneChild, step=AT.add, severity="ordinary"),
        lessons.START_GOAL_MISSED(slips.SkipsStart, slips.NeedsAParent, step=AT.goal),
        lessons.ANSWER_LOST(slips.ForgetsToReturn, step=AT.goal),
        lessons.PATH_REVERSED(slips.Backwards, step=AT.goal),
        lessons.PATH_INCOMPLETE(slips.WithoutLastStep, step=AT.goal),
        lessons.PATH_NOT_TRACKED(AnswersWithEveryStep, step=AT.goal),
        lessons.WRONG_ANSWER_FORM(AnswersWithStates, step=AT.goal),
        lessons.STATE_KEPT(KeepsFirstProblem),
    ]


def _of_unsorted() -> list[Misconception]:
    return [
        lessons.STALE_REEXPANDED(slips.ExpandsEveryEntry, step=AT.take),
        lessons.RUNS_UNIFORM_COST(slips.SortsByG, step=AT.take),
        lessons.RANKS_OPEN(slips.SortsByName, step=AT.take),
        *_of_all(),
    ]


def _of_sorted() -> list[Misconception]:
    return [
        lessons.STEP_COST_AS_G(slips.StepAsG, slips.RanksByLastStep, step=AT.add),
        lessons.COST_COUNTS_STEPS(slips.RanksByDepth, step=AT.add, severity="central"),
        lessons.G_OF_PARENT(slips.RanksByParentsG, step=AT.add),
        lessons.STEP_COUNTED_TWICE(slips.AddsStepAgain, step=AT.add),
        *mistakes.of_sorting(AT.take),
        *mistakes.of_cheaper_paths(AT),
        lessons.STALE_ENDS_SEARCH(slips.StopsAtStaleEntry, step=AT.take),
        *_of_all(),
    ]


def models(switches: Mapping[str, str]) -> list[Model]:
    depth_first = [
        lessons.MARKS_ON_PUSH(search.RefusesRepeats, step=AT.add),
        lessons.QUEUE_FOR_STACK(slips.Unsorted, step=AT.add),
        lessons.PARENT_OVERWRITTEN(slips.OverwritesClosedParent, step=AT.add),
        lessons.PARENT_NOT_UPDATED(slips.KeepsFirstParent, step=AT.add),
        *_of_unsorted(),
    ]
    breadth_first = [
        lessons.STACK_FOR_QUEUE(slips.TakesNewest, step=AT.take),
        lessons.PARENT_OVERWRITTEN(slips.OverwritesParent, step=AT.add),
        *_of_unsorted(),
    ]
    informed = [
        H_WRONG_ARGUMENT(EstimatesTheEntry),
        lessons.COMPARES_F_WITH_G(slips.NewFAgainstOldG, step="7(2)"),
        *mistakes.of_h(AT.take),
        *_of_sorted(),
    ]
    ties = search.TIES | {"the later of two equal paths": [search.LaterOfEqualPaths]}

    def rules(algorithm: str, **conventions: Any) -> Rules:
        return Rules(algorithm, is_pacman=True, **conventions)

    return [
        Model(
            "depthFirstSearch",
            depth_first,
            SIBLINGS,
            steps=DepthFirst,
            rules=rules("depth-first", repeats="dropped"),
        ),
        Model(
            "breadthFirstSearch",
            breadth_first,
            SIBLINGS,
            steps=Pacman,
            rules=rules("breadth-first"),
        ),
        Model(
            "uniformCostSearch",
            _of_sorted(),
            equivalents=ties,
            steps=UniformCost,
            rules=rules("uniform-cost"),
        ),
        Model(
            "aStarSearch",
            informed,
            equivalents=ties,
            steps=AStar,
            rules=rules("a-star", reopening="either"),
        ),
    ]
