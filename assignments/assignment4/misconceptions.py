"""The steps of DFS, and how it goes wrong besides the ways that it shares with BFS."""

from collections.abc import Mapping

from assignments.common import lessons, slips, uninformed
from assignments.common.mistakes import Steps
from assignments.common.search import GraphSearch, Node
from grader.messages import N_
from grader.misconceptions import Mistake, Model
from grader.model.rules import Rules
from grader.problems import Problem, Trace

AT = Steps(expand=7, add=9)
BOOKS = {
    "nilsson": ("generation", "refused"),
    "aima": ("selection", "refused"),
    "cs188": ("selection", "dropped"),
}


class DepthFirst(GraphSearch):
    def __init__(self, problem: Problem, bound: int, trace: Trace) -> None:
        super().__init__(problem, trace)
        self.bound = bound

    def is_cut_off(self, node: Node) -> bool:
        return self.depth(node) >= self.bound

    def depth(self, node: Node) -> float:
        return len(node.lineage()) - 1

    def arrange(self, rest: list[Node], children: list[Node]) -> None:
        self.open = children + rest


class Unbounded(DepthFirst):
    def is_cut_off(self, node: Node) -> bool:
        return False


class OneTooDeep(DepthFirst):
    def depth(self, node: Node) -> float:
        return super().depth(node) - 1


class OneTooShallow(DepthFirst):
    def depth(self, node: Node) -> float:
        return super().depth(node) + 1


class CostAsDepth(DepthFirst):
    def depth(self, node: Node) -> float:
        return node.g


class PassesAsDepth(DepthFirst):
    def depth(self, node: Node) -> float:
        return len(self.closed) - 1


class GivesUpAtBound(DepthFirst):
    def is_cut_off(self, node: Node) -> bool:
        if is_cut_off := super().is_cut_off(node):
            self.open.clear()
        return is_cut_off


class LeavesCutOffOut(DepthFirst):
    def close(self, node: Node) -> None:
        if not self.is_cut_off(node):
            super().close(node)


class BoundFirst(DepthFirst):
    def ends_when_taken(self, node: Node) -> bool:
        return not self.is_cut_off(node) and super().ends_when_taken(node)


CUT_OFF_NOT_CLOSED = Mistake(
    "cut-off-not-closed",
    N_("A node at the bound is not moved to CLOSED"),
    N_(
        "Step 5 comes before step 6: every node taken from OPEN joins CLOSED, expanded or not. "
        "Otherwise it is in neither table, and is taken for new when it is met again."
    ),
)


def models(switches: Mapping[str, str]) -> list[Model]:
    own = [
        lessons.QUEUE_FOR_STACK(slips.Unsorted, step=AT.add),
        lessons.IGNORES_BOUND(Unbounded, step=6),
        lessons.BOUND_OFF_BY_ONE(OneTooDeep, OneTooShallow, step=6),
        lessons.DEPTH_MISCOUNTED(CostAsDepth, PassesAsDepth, step=6),
        lessons.BOUND_ENDS_SEARCH(GivesUpAtBound, step=6),
        CUT_OFF_NOT_CLOSED(LeavesCutOffOut),
    ]
    if switches["goal_test"] == "selection":
        own.append(lessons.BOUND_BEFORE_GOAL(BoundFirst, step=AT.goal))
    rules = Rules("depth-first", inputs={"bound": 1000})
    return [uninformed.model("dfs", DepthFirst, rules, switches, AT, own, BOOKS)]
