"""Each way to get a step of `search.py` wrong. `mistakes.py` says which lesson it calls for."""

from typing import Any

from assignments.common.search import AddsAgain, AStar, GraphSearch, Node, UniformCost
from grader.problems.base import Successor

# Which node goes next


class TakesNewest(GraphSearch):
    def take(self) -> Node:
        return self.open.pop()


class Unsorted(GraphSearch):
    def arrange(self, rest: list[Node], children: list[Node]) -> None:
        self.open = rest + children


class SortsByG(GraphSearch):
    def arrange(self, rest: list[Node], children: list[Node]) -> None:
        self.open = sorted(rest + children, key=lambda node: node.g)


class SortsByName(GraphSearch):
    def arrange(self, rest: list[Node], children: list[Node]) -> None:
        self.open = sorted(rest + children, key=lambda node: repr(node.state))


class SortsChildrenOnly(GraphSearch):
    def arrange(self, rest: list[Node], children: list[Node]) -> None:
        self.open = self.by_priority(children) + rest


class HighestFirst(GraphSearch):
    def by_priority(self, nodes: list[Node]) -> list[Node]:
        return super().by_priority(nodes)[::-1]


class KeepsOneChild(GraphSearch):
    def successors(self, node: Node) -> list[Successor]:
        return [it for it in super().successors(node) if it[1] not in self.known][-1:]


# What g and f are made of


class WithoutG(GraphSearch):
    def g_term(self, node: Node) -> float:
        return 0


class WithG(GraphSearch):
    def g_term(self, node: Node) -> float:
        return node.g


class RanksByLastStep(GraphSearch):
    def g_term(self, node: Node) -> float:
        return node.step


class RanksByDepth(GraphSearch):
    def g_term(self, node: Node) -> float:
        return len(node.lineage()) - 1


class RanksByParentsG(GraphSearch):
    def g_term(self, node: Node) -> float:
        return node.g - node.step


class AddsStepAgain(GraphSearch):
    def g_term(self, node: Node) -> float:
        return node.g + node.step


class WithoutH(GraphSearch):
    def h_term(self, node: Node) -> float:
        return 0


class ParentsH(GraphSearch):
    def h_term(self, node: Node) -> float:
        return self.problem.h((node.parent or node).state)


class EveryH(GraphSearch):
    def h_term(self, node: Node) -> float:
        return sum(self.problem.h(it.state) for it in node.lineage())


class StepAsG(GraphSearch):
    def new_g(self, parent: Node, step: float) -> float:
        return step


class FAsG(GraphSearch):
    def new_g(self, parent: Node, step: float) -> float:
        return parent.f + step


class DepthAsG(GraphSearch):
    def new_g(self, parent: Node, step: float) -> float:
        return parent.g + 1


# The goal, and the end


class ExpandsFirst(GraphSearch):
    def ends_when_taken(self, node: Node) -> bool:
        if is_goal := super().ends_when_taken(node):
            self.problem.successors(node.state)
        return is_goal


class GoesOn(GraphSearch):
    _goal: Node | None = None

    def ends_when_taken(self, node: Node) -> bool:
        if super().ends_when_taken(node):
            self._goal = node
        return False

    def ends_when_generated(self, child: Node) -> bool:
        return False

    def fail(self) -> Any:
        return self.answer(self._goal) if self._goal else super().fail()


class SkipsStart(GraphSearch):
    def ends_when_taken(self, node: Node) -> bool:
        return node.parent is not None and super().ends_when_taken(node)


class NeedsAParent(GraphSearch):
    def path(self, goal: Node) -> list[Node]:
        if goal.parent is None:
            raise KeyError(goal.state)
        return super().path(goal)


class TakesFromEmptyOpen(GraphSearch):
    def fail(self) -> Any:
        return self.open.pop()


class EmptyPathForFailure(GraphSearch):
    def fail(self) -> Any:
        return [], 0


# States that are met again


class NeverSkips(GraphSearch):
    def is_outdated(self, node: Node) -> bool:
        return False


class IgnoresClosed(NeverSkips):
    def meet_in_closed(self, old: Node, child: Node) -> None:
        self.enter(child)


class ForgetsStart(GraphSearch):
    def close(self, node: Node) -> None:
        if node.parent is not None:
            super().close(node)


class AdmitsStartOnceMore(GraphSearch):
    def meet(self, child: Node) -> None:
        old = self.closed.get(child.state)
        if old is not None and old.parent is None:
            del self.closed[child.state]
        super().meet(child)


class ExpandsEveryEntry(NeverSkips):
    meet_in_open = AddsAgain.meet_in_open


class ClosesLate(GraphSearch):
    def meet_in_closed(self, old: Node, child: Node) -> None:
        is_first_turn = old.parent is None or old.parent.state != old.state
        if old is child.parent and is_first_turn:
            self.enter(child)
        else:
            super().meet_in_closed(old, child)

    def is_outdated(self, node: Node) -> bool:
        is_own_child = node.parent is not None and node.parent.state == node.state
        return not is_own_child and super().is_outdated(node)


class PushesIfCheaper(NeverSkips):
    def meet_in_open(self, old: Node, child: Node) -> None:
        if child.g < old.g:
            self.enter(child)

    def close(self, node: Node) -> None:
        self.closed[node.state] = self.known[node.state]

    def successors(self, node: Node) -> list[Successor]:
        found = super().successors(node)
        return found if self.known[node.state] is node else []


class StopsAtStaleEntry(GraphSearch):
    def meet_in_open(self, old: Node, child: Node) -> None:
        if child.g < old.g:
            self.enter(child)

    def is_outdated(self, node: Node) -> bool:
        if is_outdated := self.known[node.state] is not node:
            self.open.clear()
        return is_outdated


class Reopens(GraphSearch):
    def meet_in_closed(self, old: Node, child: Node) -> None:
        if child.g < old.g:
            del self.closed[old.state]
            self.enter(child)


class RedirectsWithoutReopening(AStar):
    def reopen(self, node: Node) -> None:
        pass


class StaysClosed(UniformCost, NeverSkips):
    def meet_in_closed(self, old: Node, child: Node) -> None:
        closed = self.closed.copy()
        super().meet_in_closed(old, child)
        self.closed = closed


class ReopensIfEqual(NeverSkips):
    def meet_in_closed(self, old: Node, child: Node) -> None:
        if child.g == old.g:
            self.enter(child)
        else:
            super().meet_in_closed(old, child)


# A second path to a node


class KeepsOldParent(UniformCost):
    def meet_in_open(self, old: Node, child: Node) -> None:
        parent = old.parent
        super().meet_in_open(old, child)
        old.parent = parent


class KeepsFirstParent(GraphSearch):
    def meet_in_open(self, old: Node, child: Node) -> None:
        child.parent = old.parent
        super().meet_in_open(old, child)


class ReopensWithOldParent(UniformCost):
    def meet_in_closed(self, old: Node, child: Node) -> None:
        parent = old.parent
        super().meet_in_closed(old, child)
        old.parent = parent


class KeepsOldG(UniformCost):
    def meet_in_open(self, old: Node, child: Node) -> None:
        g = old.g
        super().meet_in_open(old, child)
        old.g = g


class KeepsOldPlace(UniformCost):
    def meet_in_open(self, old: Node, child: Node) -> None:
        f = old.f
        super().meet_in_open(old, child)
        old.f = f


class NewFAgainstOldG(UniformCost):
    def is_better(self, child: Node, old: Node) -> bool:
        return (self.priority(child) if old in self.open else child.g) < old.g


class OverwritesParent(GraphSearch):
    def meet_in_open(self, old: Node, child: Node) -> None:
        super().meet_in_open(old, child)
        old.parent = child.parent


class OverwritesClosedParent(GraphSearch):
    def meet_in_closed(self, old: Node, child: Node) -> None:
        super().meet_in_closed(old, child)
        old.parent = child.parent


class SharesParents(GraphSearch):
    def path(self, goal: Node) -> list[Node]:
        """By the last parent that was written down for each state, as far as that leads."""
        path = [goal]
        while (parent := self.known[path[-1].state].parent) and len(path) < len(self.known):
            path.append(parent)
        return path[::-1]


class OverwritesG(GraphSearch):
    def meet_in_open(self, old: Node, child: Node) -> None:
        super().meet_in_open(old, child)
        old.g = child.g


# The answer


class ForgetsToReturn:
    def answer(self, *found: Any) -> Any:
        return None


class Backwards(GraphSearch):
    def path(self, goal: Node) -> list[Node]:
        return super().path(goal)[::-1]


class WithoutLastStep(GraphSearch):
    def path(self, goal: Node) -> list[Node]:
        return super().path(goal)[:-1]


class AnswersWithClosed(GraphSearch):
    def path(self, goal: Node) -> list[Node]:
        return [*self.closed.values(), goal]


class PathAlone(GraphSearch):
    def answer(self, goal: Node) -> Any:
        return super().answer(goal)[0]


class ReportsSteps(GraphSearch):
    def cost(self, goal: Node) -> float:
        return len(goal.lineage()) - 1


# The code around the algorithm


class LooksAhead(GraphSearch):
    def ends_when_generated(self, child: Node) -> bool:
        self.problem.successors(child.state)
        return super().ends_when_generated(child)


class TracesAfterTaking(GraphSearch):
    def begin_pass(self) -> Node:
        node = self.take()
        self.show(self.open, self.closed)
        return node


class SkipsFirstTrace(GraphSearch):
    def begin_pass(self) -> Node:
        return super().begin_pass() if self.open[0].parent else self.take()


class SwapsTables(GraphSearch):
    def show(self, *tables: Any) -> None:
        super().show(*tables[::-1])


class ShowsAllSeen(GraphSearch):
    def show(self, *tables: Any) -> None:
        super().show(self.open, [*self.closed, *self.open])
