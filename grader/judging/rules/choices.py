"""The rules by which code may pick its next node, and which of them a run on a tree follows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from grader.problems import Graph


@dataclass(frozen=True)
class Node:
    name: str
    path: tuple[str, ...]
    costs: tuple[float, ...]  # of the steps on its path
    estimates: tuple[float, ...]  # h of each node on its path
    family: int  # the pass that generated it
    sibling: int


class Pass(NamedTuple):
    number: int
    taken: Node
    waiting: list[Node]  # all of OPEN, the taken node too
    earlier: list["Pass"]

    @property
    def before(self) -> list[Node]:
        return [it.taken for it in self.earlier]


Term = Callable[[Node], float]

# What may stand for g in a priority, and for h.
G_TERMS: dict[str, Term] = {
    "g": lambda node: sum(node.costs),
    "none": lambda node: 0,
    "step": lambda node: sum(node.costs[-1:]),
    "two steps": lambda node: sum(node.costs[-2:]),
    "depth": lambda node: len(node.costs),
    "depth and step": lambda node: len(node.costs[1:]) + sum(node.costs[-1:]),
    "parent": lambda node: sum(node.costs[:-1]),
    "step twice": lambda node: sum(node.costs) + sum(node.costs[-1:]),
    "parent twice": lambda node: sum(node.costs) + sum(node.costs[:-1]),
    "every g": lambda node: sum(accumulate(node.costs)),
}
H_TERMS: dict[str, Term] = {
    "h": lambda node: node.estimates[-1],
    "none": lambda node: 0,
    "parent": lambda node: node.estimates[-2:][0],
    "every h": lambda node: sum(node.estimates),
}

# Each scheme gives a node's rank in a pass, from its priority. The lowest rank goes next.
Rank = Callable[[Node, Term, Pass], tuple[object, ...]]
BY_POSITION: dict[str, Rank] = {
    "oldest": lambda node, f, now: (node.family, node.sibling),
    "oldest, reversed": lambda node, f, now: (node.family, -node.sibling),
    "newest": lambda node, f, now: (-node.family, node.sibling),
    "newest, reversed": lambda node, f, now: (-node.family, -node.sibling),
    "children by name": lambda node, f, now: (-node.family, ord(node.name)),
    "by name": lambda node, f, now: (ord(node.name),),
    "by name, reversed": lambda node, f, now: (-ord(node.name),),
}
BY_PRIORITY: dict[str, Rank] = {
    "lowest": lambda node, f, now: (f(node),),
    "highest": lambda node, f, now: (-f(node),),
    "children first": lambda node, f, now: (-node.family, f(node)),
    "children first, highest": lambda node, f, now: (-node.family, -f(node)),
    "children last": lambda node, f, now: (node.family, f(node)),
    "children last, highest": lambda node, f, now: (node.family, -f(node)),
}


def _nested(bar: Callable[[list[float]], float], by: Term = G_TERMS["g"]) -> Rank:
    """The improved A*. `bar` gives f_m from the f of the nodes taken so far."""

    def rank(node: Node, f: Term, now: Pass) -> tuple[object, ...]:
        f_m = bar([f(it) for it in now.before] or [0])
        if f(node) < f_m:
            return 0, by(node)
        return 1, f(node)

    return rank


def _lowest_g_of_all(node: Node, f: Term, now: Pass) -> tuple[object, ...]:
    f_m = 0.0
    for it in now.earlier:
        f_m = f_m if min(map(f, it.waiting)) < f_m else f(it.taken)
    return (sum(node.costs) if min(map(f, now.waiting)) < f_m else f(node),)


BY_NEST: dict[str, Rank] = {
    "nest": _nested(max),
    "nest, falling": _nested(lambda taken: taken[-1]),
    "nest, fixed": _nested(lambda taken: taken[0]),
    "nest, by h": _nested(max, by=H_TERMS["h"]),
    "nest, of all": _lowest_g_of_all,
}
_SCHEMES = BY_POSITION | BY_PRIORITY | BY_NEST


class Choice(NamedTuple):
    scheme: str
    g: str = "none"
    h: str = "none"

    def priority(self, node: Node) -> float:
        return G_TERMS[self.g](node) + H_TERMS[self.h](node)

    def preferred(self, now: Pass) -> list[Node]:
        """The waiting nodes that should have gone before the taken one, best first."""

        def rank(node: Node) -> tuple[object, ...]:
            return _SCHEMES[self.scheme](node, self.priority, now)

        return sorted((it for it in now.waiting if rank(it) < rank(now.taken)), key=rank)

    def fits(self, passes: list[Pass]) -> bool:
        return not any(map(self.preferred, passes))


def every_choice(is_informed: bool, has_nest: bool) -> Iterator[Choice]:
    yield from map(Choice, BY_POSITION)
    for scheme in BY_PRIORITY | (BY_NEST if has_nest else {}):
        for g in G_TERMS:
            for h in H_TERMS if is_informed else ["none"]:
                # A priority that all rivals share would fit any order.
                is_shared = g in ("none", "depth", "parent") and h in ("none", "parent")
                if (g, h) != ("none", "none") and not (is_shared and "children" in scheme):
                    yield Choice(scheme, g, h)


def passes_of(tree: Graph, order: list[str]) -> list[Pass]:
    """Each expansion with the code's own OPEN, for as long as it takes nodes from there."""
    start = str(tree.start)
    waiting, passes = {start: Node(start, (start,), (), (tree.h(start),), 0, 0)}, list[Pass]()
    for number, name in enumerate(order, 1):
        if name not in waiting:
            break
        passes.append(Pass(number, waiting[name], list(waiting.values()), passes.copy()))
        node = waiting.pop(name)
        for sibling, (_, state, cost) in enumerate(tree.successors(name)):
            child = str(state)
            way = (*node.path, child), (*node.costs, cost), (*node.estimates, tree.h(child))
            waiting[child] = Node(child, *way, number, sibling)
    return passes
