"""The steps of labelling an AND/OR graph, and the ways in which they go wrong."""

from collections.abc import Iterable
from typing import Any

from assignments.common.functions import WRONG_RETURN_FORM, model_of, unpaired
from grader.messages import N_
from grader.misconceptions import Mistake, Model
from grader.problems.games import AndOrGraph

Ways = Iterable[Iterable[bool]]


class Labelling:
    def __init__(self, problem: AndOrGraph) -> None:
        self.problem = problem
        self.labels: dict[str, bool] = {}

    def run(self) -> Any:
        self.label(self.problem.start)
        return self.answer()

    def label(self, node: str) -> bool:
        if node in self.labels:
            return self.met_again(node)
        if self.is_goal(node):
            self.labels[node] = True
        elif ways := [children for children, _ in self.problem.connectors(node)]:
            self.labels[node] = self.combine(self.visit(ways))
        else:
            self.labels[node] = self.dead_end()
        return self.labels[node]

    def met_again(self, node: str) -> bool:
        return self.labels[node]

    def is_goal(self, node: str) -> bool:
        return self.problem.is_goal(node)

    def visit(self, ways: list[tuple[str, ...]]) -> Ways:
        return [list(map(self.label, way)) for way in ways]

    def combine(self, ways: Ways) -> bool:
        return any(map(all, ways))

    def dead_end(self) -> bool:
        return False

    def answer(self) -> Any:
        return self.labels


class AnyChild(Labelling):
    def combine(self, ways: Ways) -> bool:
        return any(map(any, ways))


class EveryConnector(Labelling):
    def combine(self, ways: Ways) -> bool:
        return all(map(all, ways))


class OneFromEach(Labelling):
    def combine(self, ways: Ways) -> bool:
        return all(map(any, ways))


class FirstConnector(Labelling):
    def combine(self, ways: Ways) -> bool:
        return all(next(iter(ways)))


class LastConnector(Labelling):
    def combine(self, ways: Ways) -> bool:
        return list(map(all, ways))[-1]


class LastChild(Labelling):
    def combine(self, ways: Ways) -> bool:
        return any(list(way)[-1] for way in ways)


class FirstChild(Labelling):
    def combine(self, ways: Ways) -> bool:
        return any(next(iter(way)) for way in ways)


class DeadEndSolved(Labelling):
    def dead_end(self) -> bool:
        return True


class NoGoals(Labelling):
    def is_goal(self, node: str) -> bool:
        return False


class LazyChildren(Labelling):
    def visit(self, ways: list[tuple[str, ...]]) -> Ways:
        return (map(self.label, way) for way in ways)


class SeenFails(Labelling):
    def met_again(self, node: str) -> bool:
        return False


class SeenSucceeds(Labelling):
    def met_again(self, node: str) -> bool:
        return True


class GoalsNotKept(Labelling):
    def answer(self) -> Any:
        return {node: it for node, it in self.labels.items() if not self.problem.is_goal(node)}


class FailuresNotKept(Labelling):
    def answer(self) -> Any:
        return {node: it for node, it in self.labels.items() if it}


class StartsLabel(Labelling):
    def answer(self) -> Any:
        return self.labels[self.problem.start]


AND_AS_OR = Mistake(
    "and-as-or",
    N_("One solved child is taken to solve a connector"),
    N_(
        "In step 4 a connector splits a problem into parts, and every part has to be solved. The "
        "choice lies between connectors, not between the children of one."
    ),
    "central",
)
OR_AS_AND = Mistake(
    "or-as-and",
    N_("Every connector is required to succeed"),
    N_(
        "In step 4 a node's connectors are alternatives. One whose children are all solved is "
        "enough, whatever becomes of the others."
    ),
    "central",
)
AND_OR_SWAPPED = Mistake(
    "and-or-swapped",
    N_("AND and OR have changed places"),
    N_(
        "Step 4 needs one connector, and all of that connector's children. It does not need one "
        "child from each connector."
    ),
    "central",
)
DEAD_END_SOLVED = Mistake(
    "dead-end-solved",
    N_("A node with no connectors counts as solved"),
    N_(
        "Only step 2 solves a node outright, and only a goal. Any other node without connectors "
        "is a problem that nothing reduces, so step 4 finds it unsolvable."
    ),
)
STOPS_LABELLING_EARLY = Mistake(
    "stops-labelling-early",
    N_("Some nodes are left without a label"),
    N_(
        "Step 3 labels every child of every connector. Stopping as soon as a node's own label is "
        "clear gets that label right, but never visits the rest."
    ),
)
SHARED_NODE_FAILS = Mistake(
    "shared-node-fails",
    N_("A node that is met again counts as unsolvable"),
    N_(
        "Two problems can share a part. Step 1 gives a node that is met again the label that it "
        "already has: having been seen is no failure."
    ),
)
SHARED_NODE_SUCCEEDS = Mistake(
    "shared-node-succeeds",
    N_("A node that is met again counts as solved"),
    N_(
        "Two problems can share a part. Step 1 gives a node that is met again the label that it "
        "already has, and that may be unsolvable."
    ),
    "corner",
    on_paper=False,
)
ONE_CONNECTOR_DECIDES = Mistake(
    "one-connector-decides",
    N_("Only one connector decides a node's label"),
    N_(
        "In step 4 any connector can solve the node. A later one must not undo an earlier one's "
        "success, nor inherit its failure."
    ),
    on_paper=False,
)
ONE_CHILD_DECIDES = Mistake(
    "one-child-decides",
    N_("Only one child decides whether a connector is solved"),
    N_(
        "In step 4 a connector needs all of its children. One unsolvable child spoils it, "
        "wherever that child stands."
    ),
    on_paper=False,
)
GOAL_NOT_SOLVED = Mistake(
    "goal-not-solved",
    N_("A goal counts as unsolvable"),
    N_(
        "Step 2 comes before the connectors are looked at. A goal has none, just like a dead end, "
        "and only the goal test tells them apart."
    ),
    "central",
    on_paper=False,
)
LABEL_NOT_RECORDED = Mistake(
    "label-not-recorded",
    N_("Some labels are never written down"),
    N_(
        "The result holds every node that can be reached: the start, the goals, the dead ends and "
        "the unsolvable nodes too. Look at each place where a label is decided."
    ),
    on_paper=False,
)


def model() -> Model:
    wrong = [
        AND_AS_OR(AnyChild),
        OR_AS_AND(EveryConnector),
        AND_OR_SWAPPED(OneFromEach),
        DEAD_END_SOLVED(DeadEndSolved),
        STOPS_LABELLING_EARLY(LazyChildren),
        SHARED_NODE_FAILS(SeenFails),
        *unpaired(
            SHARED_NODE_SUCCEEDS(SeenSucceeds),
            ONE_CONNECTOR_DECIDES(FirstConnector, LastConnector),
            ONE_CHILD_DECIDES(FirstChild, LastChild),
            GOAL_NOT_SOLVED(NoGoals),
            LABEL_NOT_RECORDED(GoalsNotKept, FailuresNotKept),
            WRONG_RETURN_FORM(StartsLabel),
        ),
    ]
    return model_of("label_nodes", Labelling, wrong)
