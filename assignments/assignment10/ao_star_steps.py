"""The steps of AO*, and each of them done differently."""

from collections.abc import Iterable
from math import inf
from operator import itemgetter
from typing import Any

from grader.problems.games import AndOrGraph, Connector

Children = tuple[str, ...]
Way = tuple[float, Children]


class AoStar:
    """Each pass expands a new node, and revisions only go upward, so every form ends."""

    def __init__(self, problem: AndOrGraph) -> None:
        self.problem, self.start = problem, problem.start
        self.q = {self.start: problem.h(self.start)}
        self.expanded: dict[str, list[Connector]] = {}
        self.marked: dict[str, Children] = {}

    def run(self) -> Any:
        while self.q[self.start] < inf:
            best = self.follow_marks(self.start)
            if not (tips := self.tips(best)):
                solution = {node: self.marked[node] for node in best if node in self.marked}
                return self.answer(solution, self.q[self.start])
            self.expand(n := self.choose(tips))
            self.revise(n)
        return self.failure()

    def follow_marks(self, node: str) -> list[str]:
        return [node, *(it for m in self.marked.get(node, ()) for it in self.follow_marks(m))]

    def tips(self, best: list[str]) -> list[str]:
        return [it for it in best if it not in self.expanded and not self.problem.is_goal(it)]

    def choose(self, tips: list[str]) -> str:
        return tips[0]

    def expand(self, n: str) -> None:
        self.expanded[n] = self.problem.connectors(n)
        for children, _ in self.expanded[n]:
            for m in children:
                self.meet(m)

    def meet(self, m: str) -> None:
        self.q.setdefault(m, self.problem.h(m))

    def revise(self, node: str) -> None:
        old = self.q[node]
        ways = [(self.price(*it), it[0]) for it in self.expanded[node]]
        self.mark(node, *(self.cheapest(ways) if ways else self.dead_end(node)))
        if self.q[node] != old:
            for parent in self.to_revise(node):
                self.revise(parent)

    def price(self, children: Children, cost: float) -> float:
        return self.own_cost(children, cost) + self.total(self.q[m] for m in children)

    def own_cost(self, children: Children, cost: float) -> float:
        return cost

    def total(self, costs: Iterable[float]) -> float:
        return sum(costs)

    def cheapest(self, ways: list[Way]) -> Way:
        return min(ways, key=itemgetter(0))

    def dead_end(self, node: str) -> Way:
        return inf, ()

    def mark(self, node: str, cost: float, children: Children) -> None:
        self.q[node], self.marked[node] = cost, children

    def to_revise(self, node: str) -> list[str]:
        return [p for p, ways in self.expanded.items() if any(node in way for way, _ in ways)]

    def answer(self, solution: dict[str, Children], cost: float) -> Any:
        return solution, cost

    def failure(self) -> Any:
        return None


class RefusesTies(AoStar):
    """Whichever way a tie is broken, it can matter only on the best partial solution graph."""

    def tips(self, best: list[str]) -> list[str]:
        for node in best:
            if [self.price(*it) for it in self.expanded.get(node, [])].count(self.q[node]) > 1:
                raise ValueError("a tie")
        return super().tips(best)


class LaterOfEquals(AoStar):
    def cheapest(self, ways: list[Way]) -> Way:
        return super().cheapest(ways[::-1])


# Which node is expanded


class LastTip(AoStar):
    def choose(self, tips: list[str]) -> str:
        return tips[-1]


class ShallowestTip(AoStar):
    def choose(self, tips: list[str]) -> str:
        for node in (waiting := [self.start]):
            waiting += self.marked.get(node, ())
        return min(tips, key=waiting.index)


class CheapestTip(AoStar):
    def choose(self, tips: list[str]) -> str:
        return min(tips, key=self.q.__getitem__)


class DearestTip(AoStar):
    def choose(self, tips: list[str]) -> str:
        return max(tips, key=self.q.__getitem__)


class EveryTipInTurn(AoStar):
    def run(self) -> Any:
        while self.q[self.start] < inf and (tips := self.tips(self.follow_marks(self.start))):
            for n in dict.fromkeys(tips):
                self.expand(n)
                self.revise(n)
        return super().run()


class ExpandsAllDepthFirst(AoStar):
    def expand(self, n: str) -> None:
        super().expand(n)
        for children, _ in self.expanded[n]:
            for m in children:
                if self.tips([m]):
                    self.expand(m)
                    self.revise(m)


class ExpandsAllByAge(AoStar):
    def tips(self, best: list[str]) -> list[str]:
        return super().tips(list(self.q))


class PeeksAtChildren(AoStar):
    def meet(self, m: str) -> None:
        self.problem.connectors(m)
        super().meet(m)


class GoalsAreTips(AoStar):
    def tips(self, best: list[str]) -> list[str]:
        return [it for it in best if it not in self.expanded]


class FirstChildOnly(AoStar):
    def follow_marks(self, node: str) -> list[str]:
        return [node, *(it for m in self.marked.get(node, ())[:1] for it in self.follow_marks(m))]


class OneChildSolves(AoStar):
    def tips(self, best: list[str]) -> list[str]:
        return [] if any(map(self.problem.is_goal, best)) else super().tips(best)


# What a node costs


class ResetsShared(AoStar):
    def meet(self, m: str) -> None:
        self.q[m] = self.problem.h(m)


class WithoutH(AoStar):
    def meet(self, m: str) -> None:
        self.q.setdefault(m, 0)


class DearestChild(AoStar):
    def total(self, costs: Iterable[float]) -> float:
        return max(costs)


class CheapestChild(AoStar):
    def total(self, costs: Iterable[float]) -> float:
        return min(costs)


class OneForEachChild(AoStar):
    def own_cost(self, children: Children, cost: float) -> float:
        return len(children)


class UnitConnectors(AoStar):
    def own_cost(self, children: Children, cost: float) -> float:
        return 1


class FreeConnectors(AoStar):
    def own_cost(self, children: Children, cost: float) -> float:
        return 0


class CostForEachChild(AoStar):
    def own_cost(self, children: Children, cost: float) -> float:
        return cost * len(children)


class PricesByH(AoStar):
    def price(self, children: Children, cost: float) -> float:
        return cost + sum(map(self.problem.h, children))


class MarksDearest(AoStar):
    def cheapest(self, ways: list[Way]) -> Way:
        return max(ways, key=itemgetter(0))


class MarksFirst(AoStar):
    def cheapest(self, ways: list[Way]) -> Way:
        return ways[0]


class MarksLast(AoStar):
    def cheapest(self, ways: list[Way]) -> Way:
        return ways[-1]


class DeadEndCrashes(AoStar):
    def dead_end(self, node: str) -> Way:
        return self.cheapest([])


class DeadEndKeepsH(AoStar):
    def dead_end(self, node: str) -> Way:
        return self.q[node], ()


class DeadEndIsFree(AoStar):
    def dead_end(self, node: str) -> Way:
        return 0, ()


# Revision


class KeepsMark(AoStar):
    def mark(self, node: str, cost: float, children: Children) -> None:
        super().mark(node, cost, self.marked.get(node, children))


class KeepsMarkAndItsCost(AoStar):
    def mark(self, node: str, cost: float, children: Children) -> None:
        kept = [it for it in self.expanded[node] if it[0] == self.marked.get(node)]
        super().mark(node, *((self.price(*kept[0]), kept[0][0]) if kept else (cost, children)))


class OnlyLowers(AoStar):
    def mark(self, node: str, cost: float, children: Children) -> None:
        super().mark(node, min(cost, self.q[node]), children)


class NoParents(AoStar):
    def to_revise(self, node: str) -> list[str]:
        return []


class ParentsOnly(AoStar):
    def to_revise(self, node: str) -> list[str]:
        return super().to_revise(node) if node == list(self.expanded)[-1] else []


class FirstParent(AoStar):
    def to_revise(self, node: str) -> list[str]:
        return super().to_revise(node)[:1]


class LastParent(AoStar):
    def to_revise(self, node: str) -> list[str]:
        return super().to_revise(node)[-1:]


# The answer


class CostFirst(AoStar):
    def answer(self, solution: dict[str, Children], cost: float) -> Any:
        return cost, solution


class StartsMarkOnly(AoStar):
    def answer(self, solution: dict[str, Children], cost: float) -> Any:
        return {node: it for node, it in solution.items() if node == self.start}, cost


class PaysOnce(AoStar):
    def answer(self, solution: dict[str, Children], cost: float) -> Any:
        return solution, sum(dict(self.expanded[node])[it] for node, it in solution.items())


class InfiniteSolution(AoStar):
    def failure(self) -> Any:
        return self.marked, inf


class StartNotTested(AoStar):
    def tips(self, best: list[str]) -> list[str]:
        return super().tips(best) if self.expanded else best
