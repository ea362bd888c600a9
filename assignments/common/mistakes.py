"""The mistakes that loops over OPEN share: each lesson, with the slips that call for it."""

from typing import NamedTuple

from assignments.common import lessons, search, slips
from assignments.common.calls import KeepsFirstProblem, Untraced
from grader.misconceptions import Misconception


class Steps(NamedTuple):
    """Their numbers in the handout."""

    empty: int = 2
    take: int = 3
    goal: int = 4
    close: int = 5
    expand: int = 6
    add: int = 7


def of_any_loop(at: Steps, has_closed: bool = True) -> list[Misconception]:
    tables = [
        lessons.TRACE_SWAPPED(slips.SwapsTables),
        lessons.CLOSED_HOLDS_OPEN(slips.ShowsAllSeen),
        lessons.DROPS_SUCCESSORS(slips.KeepsOneChild, step=at.add),
        lessons.NO_STOP_AT_GOAL(slips.GoesOn, step=at.goal),
    ]
    return [
        lessons.NO_SOLUTION_MISHANDLED(
            slips.TakesFromEmptyOpen, slips.EmptyPathForFailure, step=at.empty
        ),
        lessons.START_GOAL_MISSED(slips.SkipsStart, slips.NeedsAParent, step=at.goal),
        lessons.PATH_NOT_TRACKED(slips.AnswersWithClosed, step=at.goal),
        lessons.ANSWER_LOST(slips.ForgetsToReturn, step=at.goal),
        lessons.PATH_REVERSED(slips.Backwards, step=at.goal),
        lessons.PATH_INCOMPLETE(slips.WithoutLastStep, step=at.goal),
        lessons.WRONG_ANSWER_FORM(slips.PathAlone, step=at.goal),
        lessons.STATE_KEPT(KeepsFirstProblem),
        lessons.TRACE_NOT_CALLED(Untraced),
        lessons.TRACE_MISPLACED(slips.TracesAfterTaking, slips.SkipsFirstTrace, step=at.empty),
        *(tables if has_closed else []),
    ]


def of_one_turn(at: Steps) -> list[Misconception]:
    """Of a search that expands a state once, unless it has a reason."""
    return [
        lessons.NO_CLOSED_CHECK(slips.IgnoresClosed, step=at.add),
        lessons.START_NOT_MARKED(slips.AdmitsStartOnceMore, slips.ForgetsStart, step=at.add),
        lessons.SUCCESSORS_CALLED_TWICE(slips.LooksAhead, step=at.expand),
    ]


def of_selection(at: Steps) -> list[Misconception]:
    return [
        lessons.GOAL_TEST_EARLY(search.TestsOnGeneration, step=at.goal),
        lessons.EXPANDS_GOAL(slips.ExpandsFirst, step=at.goal),
    ]


def of_sorting(step: int) -> list[Misconception]:
    return [
        lessons.NO_REORDER(slips.Unsorted, slips.SortsByName, step=step),
        lessons.TAKES_HIGHEST(slips.HighestFirst, step=step),
        lessons.SORTS_CHILDREN_ONLY(slips.SortsChildrenOnly, step=step),
    ]


def of_g(at: Steps) -> list[Misconception]:
    """Of a search that ranks by g."""
    return [
        lessons.STEP_COST_AS_G(slips.StepAsG, slips.RanksByLastStep, step=at.add),
        lessons.COST_COUNTS_STEPS(slips.ReportsSteps, slips.DepthAsG, step=at.add),
        lessons.G_OF_PARENT(slips.RanksByParentsG, step=at.add),
        lessons.STEP_COUNTED_TWICE(slips.AddsStepAgain, step=at.add),
    ]


def of_h(step: int) -> list[Misconception]:
    return [
        lessons.IGNORES_H(slips.WithoutH, step=step),
        lessons.IGNORES_G(slips.WithoutG, step=step),
        lessons.H_OF_PARENT(slips.ParentsH, step=step),
        lessons.H_ACCUMULATED(slips.EveryH, step=step),
    ]


def of_cheaper_paths(at: Steps, *old_parents: type) -> list[Misconception]:
    update = f"{at.add}(2)"
    return [
        lessons.NO_OPEN_UPDATE(search.RefusesRepeats, step=update),
        lessons.PARENT_NOT_UPDATED(slips.KeepsOldParent, *old_parents, step=at.add),
        lessons.G_NOT_UPDATED(slips.KeepsOldG, step=update),
        lessons.STALE_PRIORITY(slips.KeepsOldPlace, step=at.take),
        lessons.STALE_REEXPANDED(slips.PushesIfCheaper, step=at.take),
        lessons.PARENT_OVERWRITTEN(slips.OverwritesParent, step=update),
        lessons.G_OVERWRITTEN(slips.OverwritesG, step=update),
    ]


def of_best_paths(at: Steps, *old_parents: type) -> list[Misconception]:
    """All that uniform-cost search and A* have in common."""
    return [
        *of_selection(at),
        *of_sorting(at.take),
        *of_g(at),
        *of_cheaper_paths(at, *old_parents),
        lessons.STALE_ENDS_SEARCH(slips.StopsAtStaleEntry, step=at.take),
        *of_one_turn(at),
        *of_any_loop(at),
    ]
