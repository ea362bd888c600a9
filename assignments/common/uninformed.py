"""What BFS and DFS share: the conventions on which books differ, and how both go wrong."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from assignments.common import lessons, mistakes, search, slips
from assignments.common.mistakes import Steps
from assignments.common.search import GraphSearch, Node
from grader.messages import N_
from grader.misconceptions import Form, Misconception, Model, Textbook
from grader.model.rules import Rules
from grader.problems.base import Successor

_MOMENTS = {"generation": search.TestsOnGeneration, "selection": search.TestsOnSelection}
_REPEATS = {"refused": search.RefusesRepeats, "dropped": search.AddsAgain}
SIBLINGS: dict[str, Form] = {N_("given order"): [], N_("reversed"): [search.Reversed]}
_TESTS = {"generation": N_("goal test on generation"), "selection": N_("goal test on selection")}


class GoalsInReverse(GraphSearch):
    """Of two goals among siblings, the other is met first."""

    def successors(self, node: Node) -> list[Successor]:
        found = super().successors(node)
        return [it for it in found[::-1] if self.problem.is_goal(it[1])] or found


class AddsClosedToo(GraphSearch):
    def meet_in_closed(self, old: Node, child: Node) -> None:
        self.enter(child)


def model(
    function: str,
    algorithm: type[GraphSearch],
    rules: Rules,
    switches: Mapping[str, str],
    at: Steps,
    own: list[Misconception],
    books: Mapping[str, tuple[str, str]],
) -> Model:
    """`books` gives each textbook's goal test and its way with repeats."""
    moment, repeats = switches["goal_test"], switches["repeats"]
    moments = [it for it in _MOMENTS if moment in (it, "either")]
    ways = [it for it in _REPEATS if repeats in (it, "either")]
    # The steps follow the course, so that what other books do can be a form of them.
    usual: tuple[type, ...] = (_MOMENTS[moments[0]], _REPEATS[ways[0]])
    steps = type(algorithm.__name__, (*usual, algorithm), {})

    def version(moment: str, way: str, order: Form) -> list[Any]:
        form = [*order, *(it for it in (_MOMENTS[moment], _REPEATS[way]) if it not in usual)]
        return form or ([] if (moment, way) == ("generation", "refused") else [steps])

    # In a queue a node's first entry is taken first, so dropping the others changes no run.
    is_queue = rules.algorithm == "breadth-first"
    readings: dict[str, Form] = {
        ", ".join([siblings, _TESTS[it], *[N_("repeats dropped")] * (way == "dropped")]): form
        for way in ways[: 1 if is_queue else None]
        for it in moments
        for siblings, order in SIBLINGS.items()
        for form in [version(it, way, order)]
    }
    equivalents: dict[str, Form] = {}
    if moments == ["generation"]:
        equivalents["the other of two goals"] = [GoalsInReverse]
    elif "generation" in moments:
        equivalents["the other of two goals"] = [GoalsInReverse, _AlwaysOnGeneration]
    if "dropped" in ways:
        equivalents["nodes in CLOSED dropped when taken"] = [AddsClosedToo]
    if is_queue and len(ways) == 2:
        equivalents["repeats dropped"] = [search.AddsAgain]
    textbooks = {}
    for book, (its_moment, way) in books.items():
        departures = {
            "goal-test-late" if its_moment == "selection" else "goal-test-early": its_moment
            not in moments,
            "no-open-check" if way == "dropped" else "marks-on-push": way not in ways,
        }
        if ids := [name for name, differs in departures.items() if differs]:
            forms = [version(its_moment, way, order) for order in SIBLINGS.values()]
            textbooks[book] = Textbook(forms, ids)
    wrong = [*own, *_of_conventions(moment, repeats, is_queue, at), *_of_both(at)]
    rules = replace(rules, goal_test=moment, repeats=repeats)
    return Model(function, wrong, readings, equivalents, steps, rules, textbooks)


class _AlwaysOnGeneration(GraphSearch):
    """Keeps an equivalent from the readings that test on selection, which change this step."""

    def ends_when_generated(self, child: Node) -> bool:
        return super().ends_when_generated(child)


def _of_conventions(moment: str, repeats: str, is_queue: bool, at: Steps) -> list[Misconception]:
    found = []
    if moment == "generation":
        found.append(lessons.GOAL_TEST_LATE(search.TestsOnSelection, step=at.expand + 1))
    elif moment == "selection":
        found += mistakes.of_selection(at)
    if repeats == "refused":
        twice = [search.AddsAgain, slips.NeverSkips]
        return [
            *found,
            lessons.CLOSED_TOO_LATE(slips.ClosesLate, step=at.close),
            lessons.NO_OPEN_CHECK(twice, search.AddsAgain, step=at.add),
            lessons.PARENT_OVERWRITTEN(slips.OverwritesParent, step=at.add),
        ]
    found.append(lessons.STALE_REEXPANDED(slips.ExpandsEveryEntry, step=at.take))
    if repeats == "dropped" and not is_queue:
        found.append(lessons.MARKS_ON_PUSH(search.RefusesRepeats, step=at.add))
    if is_queue:
        found.append(lessons.PARENT_OVERWRITTEN(slips.OverwritesParent, step=at.add))
    return found


def _of_both(at: Steps) -> list[Misconception]:
    return [
        lessons.RUNS_UNIFORM_COST(slips.SortsByG, step=at.take),
        lessons.RANKS_OPEN(slips.SortsByName, step=at.take),
        lessons.COST_COUNTS_STEPS(slips.ReportsSteps, step=at.goal),
        lessons.STEP_COST_AS_G(slips.StepAsG, step=at.add, severity="ordinary"),
        *mistakes.of_one_turn(at),
        *mistakes.of_any_loop(at),
    ]
