"""The ways in which these searches go wrong, and the freedoms that must not matter."""

from collections.abc import Mapping
from typing import Any

from assignments.assignment6 import bidirectional, deepening
from assignments.common import lessons, mistakes, search, slips
from assignments.common.mistakes import Steps
from assignments.common.search import Node
from grader.messages import N_
from grader.misconceptions import Mistake, Model
from grader.model.rules import Rules
from grader.problems import Problem, Trace


def ucs() -> Model:
    wrong, rules = mistakes.of_best_paths(Steps()), Rules("uniform-cost")
    return Model("ucs", wrong, equivalents=search.TIES, steps=search.UniformCost, rules=rules)


class TreeSearch(search.Sorted, slips.NeverSkips):
    def __init__(self, problem: Problem, trace: Trace) -> None:
        def without_closed(open_: list[Node], closed: Any) -> None:
            trace(open_)

        super().__init__(problem, without_closed)

    def meet(self, child: Node) -> None:
        if self.admits(child):
            self.enter(child)

    def admits(self, child: Node) -> bool:
        return True


class LeavesOutExpanded(TreeSearch):
    def is_outdated(self, node: Node) -> bool:
        return node.state in self.closed


class LeavesOutWaiting(TreeSearch):
    def admits(self, child: Node) -> bool:
        return all(it.state != child.state for it in self.open)


class LeavesOutDearer(TreeSearch):
    def admits(self, child: Node) -> bool:
        return child.state not in self.known or child.g < self.known[child.state].g


class LeavesOutAncestors(TreeSearch):
    def admits(self, child: Node) -> bool:
        return all(it.state != child.state for it in child.lineage()[:-1])


GRAPH_FOR_TREE = Mistake(
    "graph-for-tree",
    N_("A state that was reached before is left out"),
    N_(
        "Step 6 adds every successor: in a tree search each path is a node of its own. "
        "Remembering states makes it a graph search, which is what it is to be compared with."
    ),
    "central",
)
PRUNES_CYCLES = Mistake(
    "prunes-cycles",
    N_("A successor on its own path is left out"),
    N_(
        "Step 6 adds every successor, even one that closes a cycle. Checking the path is a "
        "useful half-way house, but plain tree search checks nothing."
    ),
)


def tree_search() -> Model:
    at = Steps(expand=5, add=6)
    wrong = [
        GRAPH_FOR_TREE(LeavesOutExpanded, LeavesOutWaiting, LeavesOutDearer),
        PRUNES_CYCLES(LeavesOutAncestors),
        lessons.PARENT_OVERWRITTEN(slips.SharesParents, step=at.add),
        lessons.NO_REORDER(slips.Unsorted, step=at.take),
        lessons.STEP_COST_AS_G(slips.StepAsG, step=at.add),
        lessons.COST_COUNTS_STEPS(slips.ReportsSteps, slips.DepthAsG, step=at.add),
        *mistakes.of_selection(at),
        *mistakes.of_any_loop(at, has_closed=False),
    ]
    rules = Rules("tree")
    return Model("tree_search", wrong, equivalents=search.TIES, steps=TreeSearch, rules=rules)


def models(switches: Mapping[str, str]) -> list[Model]:
    return [ucs(), tree_search(), deepening.dls(), deepening.ids(), bidirectional.model()]
