"""The loop over OPEN and CLOSED, with a method for each step. A mistake overrides one."""

from dataclasses import dataclass
from itertools import count
from typing import Any

from grader.misconceptions import Form
from grader.problems import Problem, State, Trace
from grader.problems.base import Successor


@dataclass(eq=False)
class Node:
    state: State
    parent: "Node | None" = None
    step: float = 0  # the cost of the step from the parent
    g: float = 0
    f: float = 0
    arrival: int = 0

    def lineage(self) -> list["Node"]:
        """From the start. Wrong pointers may form a ring, in which real code would hang."""
        nodes = [self]
        while (parent := nodes[-1].parent) is not None:
            if parent in nodes:
                raise RecursionError
            nodes.append(parent)
        return nodes[::-1]


class GraphSearch:
    """As it stands, OPEN is a queue, a goal is tested when it is taken, and a first path stays."""

    def __init__(self, problem: Problem, trace: Trace) -> None:
        self.problem, self.trace = problem, trace
        self.open: list[Node] = []
        self.closed: dict[State, Node] = {}
        self.known: dict[State, Node] = {}
        self._arrivals = count()

    def run(self) -> Any:
        self.enter(Node(self.problem.start))
        while self.open:
            node = self.begin_pass()
            if self.is_outdated(node):
                continue
            if self.ends_when_taken(node):
                return self.answer(node)
            self.close(node)
            if self.is_cut_off(node):
                continue
            before = self.open.copy()
            for _, state, step in self.successors(node):
                child = Node(state, node, step, self.new_g(node, step))
                if self.ends_when_generated(child):
                    return self.answer(child)
                self.meet(child)
            self.arrange(before, self.open[len(before) :])
        return self.fail()

    def begin_pass(self) -> Node:
        self.show(self.open, self.closed)
        return self.take()

    def show(self, *tables: Any) -> None:
        self.trace(*tables)

    def take(self) -> Node:
        return self.open.pop(0)

    def is_outdated(self, node: Node) -> bool:
        return node.state in self.closed

    def ends_when_taken(self, node: Node) -> bool:
        return self.problem.is_goal(node.state)

    def close(self, node: Node) -> None:
        self.closed[node.state] = node

    def is_cut_off(self, node: Node) -> bool:
        return False

    def successors(self, node: Node) -> list[Successor]:
        return self.in_turn(self.problem.successors(node.state))

    def in_turn(self, siblings: list[Successor]) -> list[Successor]:
        return siblings

    def new_g(self, parent: Node, step: float) -> float:
        return parent.g + step

    def ends_when_generated(self, child: Node) -> bool:
        return False

    def meet(self, child: Node) -> None:
        old = self.known.get(child.state)
        if old is not None and old in self.open:
            self.meet_in_open(old, child)
        elif child.state in self.closed:
            self.meet_in_closed(self.closed[child.state], child)
        else:
            self.enter(child)

    def meet_in_open(self, old: Node, child: Node) -> None:
        pass

    def meet_in_closed(self, old: Node, child: Node) -> None:
        pass

    def enter(self, node: Node) -> None:
        node.f, node.arrival = self.priority(node), next(self._arrivals)
        self.known[node.state] = node
        self.open.append(node)

    def priority(self, node: Node) -> float:
        return self.g_term(node) + self.h_term(node)

    def g_term(self, node: Node) -> float:
        return node.g

    def h_term(self, node: Node) -> float:
        return 0

    def arrange(self, rest: list[Node], children: list[Node]) -> None:
        self.open = rest + children

    def by_priority(self, nodes: list[Node]) -> list[Node]:
        return sorted(nodes, key=lambda node: (node.f, self.tie_break(node)))

    def tie_break(self, node: Node) -> Any:
        return node.arrival

    def answer(self, goal: Node) -> Any:
        return [node.state for node in self.path(goal)], self.cost(goal)

    def path(self, goal: Node) -> list[Node]:
        return goal.lineage()

    def cost(self, goal: Node) -> float:
        return goal.g

    def fail(self) -> Any:
        return None


class Sorted(GraphSearch):
    def arrange(self, rest: list[Node], children: list[Node]) -> None:
        self.open = self.by_priority(rest + children)


class Informed(GraphSearch):
    def h_term(self, node: Node) -> float:
        return self.problem.h(node.state)


class UniformCost(Sorted):
    def meet_in_open(self, old: Node, child: Node) -> None:
        if self.is_better(child, old):
            self.redirect(old, child)

    def is_better(self, child: Node, old: Node) -> bool:
        return child.g < old.g

    def redirect(self, old: Node, child: Node) -> None:
        old.parent, old.step, old.g = child.parent, child.step, child.g
        old.f = self.priority(old)


class AStar(Informed, UniformCost):
    def meet_in_closed(self, old: Node, child: Node) -> None:
        if self.is_better(child, old):
            self.redirect(old, child)
            self.reopen(old)

    def reopen(self, node: Node) -> None:
        del self.closed[node.state]
        self.enter(node)


# Right, or right in some books


class Reversed(GraphSearch):
    def in_turn(self, siblings: list[Successor]) -> list[Successor]:
        return siblings[::-1]


class TestsOnGeneration(GraphSearch):
    def ends_when_generated(self, child: Node) -> bool:
        return self.problem.is_goal(child.state)


class TestsOnSelection(GraphSearch):
    def ends_when_generated(self, child: Node) -> bool:
        return False


class AddsAgain(GraphSearch):
    """Of a node's entries in OPEN, the first to be taken counts."""

    def meet_in_open(self, old: Node, child: Node) -> None:
        if child.state not in self.closed:
            self.enter(child)


class RefusesRepeats(GraphSearch):
    def meet_in_open(self, old: Node, child: Node) -> None:
        pass


class NeverReopens(GraphSearch):
    def meet_in_closed(self, old: Node, child: Node) -> None:
        pass


class TiesByName(GraphSearch):
    def tie_break(self, node: Node) -> Any:
        return [repr(it.state) for it in node.lineage()[::-1]]


class TiesAgainstName(GraphSearch):
    def tie_break(self, node: Node) -> Any:
        return [-ord(letter) for it in node.lineage()[::-1] for letter in repr(it.state)]


class NewerFirst(GraphSearch):
    def tie_break(self, node: Node) -> Any:
        return -node.arrival


class LaterOfEqualPaths(UniformCost):
    def is_better(self, child: Node, old: Node) -> bool:
        return child.g < old.g or (child.g == old.g and old in self.open)


TIES: dict[str, Form] = {"ties one way": [TiesByName], "ties the other way": [TiesAgainstName]}
