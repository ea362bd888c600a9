"""The ways in which these searches go wrong, and the freedoms that must not matter."""

from collections.abc import Mapping

from assignments.assignment7 import ida_star
from assignments.common import lessons, mistakes, search, slips
from assignments.common.mistakes import Steps
from assignments.common.search import GraphSearch, Informed, Node, Sorted
from grader.messages import N_
from grader.misconceptions import Misconception, Mistake, Model
from grader.model.rules import Rules

AT, SORT = Steps(), 8


class Greedy(Informed, Sorted):
    def g_term(self, node: Node) -> float:
        return 0


class TakesLatestPath(GraphSearch):
    def meet_in_open(self, old: Node, child: Node) -> None:
        old.parent, old.g = child.parent, child.g


class LocalBestFirst(Informed):
    def arrange(self, rest: list[Node], children: list[Node]) -> None:
        self.open = self.by_priority(children) + rest


class ChildrenLast(GraphSearch):
    def arrange(self, rest: list[Node], children: list[Node]) -> None:
        self.open = rest + self.by_priority(children)


class ChildrenUnsorted(GraphSearch):
    def arrange(self, rest: list[Node], children: list[Node]) -> None:
        self.open = children + rest


class Improved(search.AStar):
    f_m = 0.0

    def take(self) -> Node:
        nest = [node for node in self.open if self.is_in_nest(node)]
        node = self.of_nest(nest) if nest else self.open[0]
        self.f_m = self.next_f_m(node, bool(nest))
        self.open.remove(node)
        return node

    def is_in_nest(self, node: Node) -> bool:
        return node.f < self.f_m

    def of_nest(self, nest: list[Node]) -> Node:
        return min(nest, key=lambda node: (self.g_term(node), self.tie_break(node)))

    def next_f_m(self, taken: Node, had_nest: bool) -> float:
        return self.f_m if had_nest else taken.f


class NoNest(Improved):
    def is_in_nest(self, node: Node) -> bool:
        return False


class NestUpToFm(Improved):
    def is_in_nest(self, node: Node) -> bool:
        return node.f <= self.f_m


class FmFollows(Improved):
    def next_f_m(self, taken: Node, had_nest: bool) -> float:
        return taken.f


class FmStays(Improved):
    def next_f_m(self, taken: Node, had_nest: bool) -> float:
        return taken.lineage()[0].f


class LowestGOfAll(Improved):
    def of_nest(self, nest: list[Node]) -> Node:
        return super().of_nest(self.open)


class NestByH(Improved):
    def of_nest(self, nest: list[Node]) -> Node:
        return min(nest, key=self.h_term)


class FmOfAllOpen(Improved):
    def next_f_m(self, taken: Node, had_nest: bool) -> float:
        return max(self.f_m, *(node.f for node in self.open))


FM_WRONG = Mistake(
    "fm-wrong",
    N_("The nodes below f_m are picked out wrongly"),
    N_(
        "Step 3(1) compares each node's f with f_m, which begins at 0 and is always the highest f "
        "of any node taken so far. Look at what you compare, and at where f_m is set."
    ),
    on_paper=False,
)
NEST_BY_H = Mistake(
    "nest-by-h",
    N_("Among the nodes below f_m, the lowest h is taken"),
    N_(
        "Step 3(1) takes the lowest g. Cheapest first, none of those nodes is expanded before its "
        "g is final, which is what saves expanding it again."
    ),
)
ADDS_G = Mistake(
    "adds-g",
    N_("The cost so far is counted"),
    N_(
        "Step 8 of greedy search orders OPEN by h alone. With g added it behaves like A*, "
        "which gives up a promising path as soon as it has become dear."
    ),
    "central",
)
SORTS_ALL_OF_OPEN = Mistake(
    "sorts-all-of-open",
    N_("The whole of OPEN is sorted"),
    N_(
        "Step 8 of local best-first search sorts only the new children. They go ahead of "
        "every waiting node, however good it is, so the search keeps going down."
    ),
    "central",
)
WORST_CHILD_FIRST = Mistake(
    "worst-child-first",
    N_("The child with the highest f goes first"),
    N_(
        "After step 8 the best child is the next to be taken. Adding sorted children to the "
        "front one at a time, or pushing them on a stack, turns their order round."
    ),
    "central",
)
IGNORES_FM = Mistake(
    "ignores-fm",
    N_("The lowest f is always taken, as in plain A*"),
    N_(
        "Step 3(1) takes the lowest g among the nodes with f below f_m. All of them must be "
        "expanded anyway, and cheapest first none is expanded before its g is final."
    ),
)
FM_FALLS = Mistake(
    "fm-falls",
    N_("f_m follows every node that is taken"),
    N_(
        "Only step 3(2) changes f_m, so it never falls. If step 3(1) lowers it too, the nodes "
        "that were below it drop out of that set, and are expanded too early again."
    ),
)
FM_NOT_RAISED = Mistake(
    "fm-not-raised",
    N_("f_m keeps its first value"),
    N_(
        "Step 3(2) raises f_m to the f of the node that it takes. Otherwise step 3(1) helps "
        "only near the start, and further on the search is plain A* again."
    ),
)
FM_NOT_STRICT = Mistake(
    "fm-not-strict",
    N_("A node whose f equals f_m is chosen by its g"),
    N_(
        "Step 3(1) is for the nodes whose f is strictly below f_m. Only those are sure to be "
        "expanded before a goal is."
    ),
    "corner",
)
LOWEST_G_OF_ALL = Mistake(
    "lowest-g-of-all",
    N_("The lowest g is taken from the whole of OPEN"),
    N_(
        "Step 3(1) chooses only among the nodes with f below f_m. Any other node may never "
        "need expanding, however small its g."
    ),
)


def _of_one_loop() -> list[Misconception]:
    """Greedy and local best-first search are one loop, so what is wrong in it shows in both."""
    return [
        lessons.NO_OPEN_CHECK(slips.ExpandsEveryEntry, step=AT.add),
        lessons.REOPENS_CLOSED(slips.Reopens, step=AT.add, severity="corner"),
        lessons.RUNS_UNIFORM_COST(slips.SortsByG, step=SORT),
        lessons.COST_COUNTS_STEPS(slips.ReportsSteps, step=AT.add),
        lessons.STEP_COST_AS_G(slips.StepAsG, step=AT.add, severity="ordinary"),
        *mistakes.of_selection(AT),
        *mistakes.of_one_turn(AT),
        *mistakes.of_any_loop(AT),
    ]


def greedy() -> Model:
    wrong = [
        ADDS_G(slips.WithG),
        lessons.H_OF_PARENT(slips.ParentsH, step=SORT),
        *mistakes.of_sorting(SORT),
        *_of_one_loop(),
    ]
    equivalents = search.TIES | {"the latest path to a node in OPEN": [TakesLatestPath]}
    rules = Rules("greedy")
    return Model("greedy", wrong, equivalents=equivalents, steps=Greedy, rules=rules)


def local_best_first() -> Model:
    wrong = [
        SORTS_ALL_OF_OPEN(Sorted),
        lessons.CLOSED_TOO_LATE(slips.ClosesLate, step=AT.close),
        WORST_CHILD_FIRST(slips.HighestFirst),
        lessons.QUEUE_FOR_STACK(ChildrenLast, step=SORT),
        lessons.NO_REORDER(ChildrenUnsorted, step=SORT),
        lessons.IGNORES_G(slips.WithoutG, step=SORT),
        lessons.IGNORES_H(slips.WithoutH, step=SORT),
        lessons.H_ACCUMULATED(slips.FAsG, step=AT.add, severity="ordinary"),
        lessons.PARENT_OVERWRITTEN(slips.OverwritesParent, step=AT.add),
        *_of_one_loop(),
    ]
    rules = Rules("local", repeats="refused")
    return Model("local_best_first", wrong, {"standard": []}, search.TIES, LocalBestFirst, rules)


def improved_astar() -> Model:
    wrong = [
        IGNORES_FM(NoNest),
        FM_FALLS(FmFollows),
        FM_NOT_RAISED(FmStays),
        FM_NOT_STRICT(NestUpToFm),
        FM_WRONG(FmOfAllOpen),
        NEST_BY_H(NestByH),
        lessons.REOPENS_ON_EQUAL_COST(slips.ReopensIfEqual, step="7(3)"),
        lessons.PARENT_OVERWRITTEN(slips.OverwritesParent, step="7(2)"),
        lessons.G_OVERWRITTEN(slips.OverwritesG, step="7(2)"),
        LOWEST_G_OF_ALL(LowestGOfAll),
        lessons.NO_REOPEN(search.NeverReopens, step="7(3)"),
        lessons.REOPENED_STAYS_CLOSED(slips.StaysClosed, step="7(3)"),
        lessons.IGNORES_H(slips.WithoutH, step=AT.take),
        lessons.STEP_COST_AS_G(slips.StepAsG, step=AT.add),
        lessons.COST_COUNTS_STEPS(slips.ReportsSteps, step=AT.add),
        lessons.NO_OPEN_UPDATE(search.RefusesRepeats, step="7(2)"),
        lessons.PARENT_NOT_UPDATED(slips.KeepsOldParent, step=AT.add),
        lessons.STALE_REEXPANDED(slips.PushesIfCheaper, step=AT.take),
        *mistakes.of_selection(AT),
        *mistakes.of_one_turn(AT),
        *mistakes.of_any_loop(AT),
    ]
    equivalents = search.TIES | {"the later of two equal paths": [search.LaterOfEqualPaths]}
    rules = Rules("improved", reopening="required")
    return Model("improved_astar", wrong, equivalents=equivalents, steps=Improved, rules=rules)


def models(switches: Mapping[str, str]) -> list[Model]:
    return [greedy(), local_best_first(), ida_star.model(), improved_astar()]
