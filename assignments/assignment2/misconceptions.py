"""The steps of GGS, the ways in which they go wrong, and the freedoms that must not matter."""

from collections.abc import Mapping
from typing import Any

from assignments.common import lessons, mistakes, search, slips
from assignments.common.mistakes import Steps
from assignments.common.search import Node, UniformCost
from grader.messages import N_
from grader.misconceptions import Form, Mistake, Model
from grader.model.rules import Rules
from grader.problems import Priority, Problem, State, Trace
from grader.problems.base import Successor

AT = Steps(empty=3, take=8, goal=5, close=4)


class General(UniformCost):
    def __init__(self, problem: Problem, priority: Priority, trace: Trace) -> None:
        def with_pointers(*tables: Any) -> None:
            trace(*tables, {it.state: it.parent for it in self.known.values()})

        super().__init__(problem, with_pointers)
        self.given_priority = priority
        self.edges: dict[State, list[Successor]] = {}

    def successors(self, node: Node) -> list[Successor]:
        ancestors = self.ancestors(node)
        self.edges[node.state] = [it for it in super().successors(node) if it[1] not in ancestors]
        return self.edges[node.state]

    def ancestors(self, node: Node) -> list[State]:
        return [it.state for it in node.lineage()]

    def priority(self, node: Node) -> float:
        return self.given_priority(node.state, self.g_term(node))

    def meet_in_closed(self, old: Node, child: Node) -> None:
        if self.is_better(child, old):
            self.redirect(old, child)
            self.pass_down(old)

    def pass_down(self, node: Node) -> None:
        for below, offer in self.offers(node):
            if self.is_better(offer, below):
                self.redirect(below, offer)
                self.pass_further(below)

    def offers(self, node: Node) -> list[tuple[Node, Node]]:
        return [
            (self.known[state], Node(state, node, step, self.new_g(node, step)))
            for _, state, step in self.edges.get(node.state, [])
            if state in self.known
        ]

    def pass_further(self, node: Node) -> None:
        self.pass_down(node)


class LaterOfEqualPaths(General):
    def is_better(self, child: Node, old: Node) -> bool:
        return child.g <= old.g and old not in child.lineage()


class KeepsEdgesToAncestors(General):
    def ancestors(self, node: Node) -> list[State]:
        return []


class AncestorsInG(General):
    def ancestors(self, node: Node) -> list[State]:
        found = [node.state]
        for state in found:
            above = (it for it, out in self.edges.items() if any(to == state for _, to, _ in out))
            found += [it for it in above if it not in found]
        return found


class NeverRedirectsOpen(General):
    def is_better(self, child: Node, old: Node) -> bool:
        return old not in self.open and super().is_better(child, old)


class KeepsSaving(General):
    def pass_down(self, node: Node) -> None:
        pass


class FollowsPointers(General):
    def offers(self, node: Node) -> list[tuple[Node, Node]]:
        return [(below, offer) for below, offer in super().offers(node) if below.parent is node]


class StopsAfterOneLevel(General):
    def pass_further(self, node: Node) -> None:
        pass


class AlsoReopens(General):
    def meet_in_closed(self, old: Node, child: Node) -> None:
        if self.is_better(child, old):
            super().meet_in_closed(old, child)
            del self.closed[old.state]
            self.enter(old)


class ReturnsToOpen(General):
    def meet_in_closed(self, old: Node, child: Node) -> None:
        super().meet_in_closed(old, child)
        del self.closed[old.state]
        self.enter(old)


class AlwaysByG(General):
    def priority(self, node: Node) -> float:
        return node.g


class AlwaysByF(General):
    def priority(self, node: Node) -> float:
        return node.g + self.problem.h(node.state)


NO_OPEN_REDIRECT = Mistake(
    "no-open-redirect",
    N_("A cheaper path to a node in OPEN is ignored"),
    N_(
        "Step 7(2) redirects a node that waits in OPEN when n offers it a cheaper path. The "
        "first path found to a node need not be its best."
    ),
)
NO_CLOSED_REDIRECT = Mistake(
    "no-closed-redirect",
    N_("A cheaper path to a node in CLOSED is ignored"),
    N_(
        "Step 7(2) applies to CLOSED as well as OPEN. An arbitrary priority can expand a node "
        "before its best path is known, so being expanded does not make its pointer final."
    ),
)
NO_PROPAGATION = Mistake(
    "no-propagation",
    N_("A saving is not passed on to a node's successors"),
    N_(
        "Step 7(3): when a node in CLOSED gets cheaper, so may everything below it. It will not "
        "be expanded again, so this is the only chance to correct their costs and pointers."
    ),
)
PROPAGATION_TREE_ONLY = Mistake(
    "propagation-tree-only",
    N_("A saving reaches only the nodes that already point there"),
    N_(
        "Step 7(3) follows the edges of G, not the pointers. A successor that points elsewhere "
        "may now be cheaper by way of the improved node; that is why G is kept."
    ),
)
PROPAGATION_ONE_LEVEL = Mistake(
    "propagation-one-level",
    N_("A saving is passed down only one level"),
    N_(
        "Step 7(3) goes on downward: a successor that gets cheaper and is itself in CLOSED "
        "passes the saving to its own successors, until nothing improves."
    ),
)
IGNORES_PRIORITY = Mistake(
    "ignores-priority",
    N_("OPEN is ordered by something other than the given priority"),
    N_(
        "Step 8 orders OPEN by the priority that the caller passes in. GGS is general because "
        "it leaves that choice open."
    ),
    "central",
)


def models(switches: Mapping[str, str]) -> list[Model]:
    wrong = [
        NO_OPEN_REDIRECT(search.RefusesRepeats, NeverRedirectsOpen),
        NO_CLOSED_REDIRECT(search.NeverReopens),
        NO_PROPAGATION(KeepsSaving),
        PROPAGATION_TREE_ONLY(FollowsPointers),
        PROPAGATION_ONE_LEVEL(StopsAfterOneLevel),
        IGNORES_PRIORITY(AlwaysByG, AlwaysByF),
        lessons.REOPENS_CLOSED([AlsoReopens, KeepsSaving], AlsoReopens, step=7),
        lessons.NO_CLOSED_CHECK(ReturnsToOpen, step=7),
        lessons.NO_REORDER(slips.Unsorted, slips.KeepsOldPlace, step=8, severity="ordinary"),
        lessons.TAKES_HIGHEST(slips.HighestFirst, step=8),
        lessons.SORTS_CHILDREN_ONLY(slips.SortsChildrenOnly, step=8),
        lessons.GOAL_TEST_EARLY(search.TestsOnGeneration, step=5),
        lessons.EXPANDS_GOAL(slips.ExpandsFirst, step=5),
        lessons.STEP_COST_AS_G(slips.StepAsG, step=7),
        lessons.COST_COUNTS_STEPS(slips.DepthAsG, slips.ReportsSteps, step=7),
        lessons.PARENT_NOT_UPDATED(slips.KeepsOldParent, step="7(2)"),
        lessons.G_NOT_UPDATED(slips.KeepsOldG, step="7(2)"),
        lessons.PARENT_OVERWRITTEN(slips.OverwritesParent, step="7(2)"),
        lessons.G_OVERWRITTEN(slips.OverwritesG, step="7(2)"),
        *mistakes.of_any_loop(AT),
    ]
    equivalents: dict[str, Form] = {
        **search.TIES,
        "the later of two equal paths": [LaterOfEqualPaths],
        "edges to ancestors kept": [KeepsEdgesToAncestors],
        "ancestors in G": [AncestorsInG],
    }
    rules = Rules("general", inputs={"priority": "g + h"})
    return [Model("ggs", wrong, equivalents=equivalents, steps=General, rules=rules)]
