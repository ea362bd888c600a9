"""Problems given as explicit weighted graphs."""

from collections.abc import Iterable, Mapping
from string import ascii_uppercase
from typing import Any

from grader.messages import _
from grader.problems.base import Problem, State, Successor, label

Edge = tuple[State, State, float]
MAX_DESCRIBED = 30
COMPASS = {(0, 1): "North", (0, -1): "South", (1, 0): "East", (-1, 0): "West"}


class Graph(Problem):
    """Directed `(from, to, cost)` edges. A state's successors come in the order of `edges`."""

    def __init__(
        self,
        edges: Iterable[Edge],
        start: State,
        goals: Iterable[State] = (),
        estimates: Mapping[State, float] | None = None,
        dead_ends: Iterable[State] = (),
    ) -> None:
        self.edges = list(edges)
        self.start = start
        self.goals = [goals] if isinstance(goals, str) else list(goals)
        if len(self.goals) == 1:
            self.goal = self.goals[0]
        self.estimates = dict(estimates or {})
        self.dead_ends = list(dead_ends)
        self._out: dict[State, list[Successor]] = {state: [] for state in self.states()}
        for source, target, cost in self.edges:
            self._out[source].append((f"{label(source)}->{label(target)}", target, cost))

    def states(self) -> list[State]:
        ends = [state for edge in self.edges for state in edge[:2]]
        return list(dict.fromkeys([self.start, *ends, *self.goals]))

    def is_goal(self, state: State) -> bool:
        return state in self.goals

    def successors(self, state: State) -> list[Successor]:
        return list(self._out[state])

    def predecessors(self, state: State) -> list[Successor]:
        return [(f"{label(a)}->{label(b)}", a, cost) for a, b, cost in self.edges if b == state]

    def h(self, state: State) -> float:
        return self.estimates.get(state, 0)

    def is_dead_end(self, state: State) -> bool:
        return state in self.dead_ends

    def describe(self) -> list[str]:
        facts = ends(self.start, self.goals)
        if self.dead_ends:
            nodes = ", ".join(map(label, self.dead_ends))
            facts = _("{ends}; dead end {nodes}", ends=facts, nodes=nodes)
        lines = [facts]
        for state, out in self._out.items():
            if out:
                targets = ", ".join(f"{label(target)} ({cost:g})" for _, target, cost in out)
                lines.append(f"{label(state)} -> {targets}")
        if self.estimates:
            lines.append("h: " + ", ".join(f"{label(s)} {self.h(s):g}" for s in self._out))
        return lines


def ends(start: State, goals: Iterable[State]) -> str:
    named = ", ".join(map(label, goals)) or _("none")
    return _("start {start}; goal {goals}", start=label(start), goals=named)


class Grid(Graph):
    """Its states are `(x, y)`, and its actions are named by the compass."""

    def successors(self, state: State) -> list[Successor]:
        here: Any = state
        steps: list[Any] = super().successors(state)
        return [(COMPASS[to[0] - here[0], to[1] - here[1]], to, cost) for _, to, cost in steps]


class Unfolded(Graph):
    """All that can be reached in a problem of an author's own, with an action for each edge."""

    def __init__(
        self,
        edges: Iterable[Edge],
        start: State,
        goals: Iterable[State],
        estimates: Mapping[State, float],
        dead_ends: Iterable[State],
        actions: list[str],
    ) -> None:
        super().__init__(edges, start, goals, estimates, dead_ends)
        self.actions, self._out = actions, {state: [] for state in self._out}
        for action, (source, target, cost) in zip(actions, self.edges, strict=True):
            self._out[source].append((action, target, cost))

    def describe(self) -> list[str]:
        lines = super().describe()
        if len(self._out) <= MAX_DESCRIBED:
            return lines
        return [*lines[:5], _("... {count} states in all", count=len(self._out))]


def graph(edges: str, goals: str = "G", h: str = "", dead_ends: str = "") -> Graph:
    """From text such as `graph("S A 2, A G 1", h="S 3, A 1")`. The first state is the start."""
    triples: list[Edge] = [(a, b, _number(c)) for a, b, c in map(str.split, edges.split(","))]
    estimates: dict[State, float] = {
        state: _number(value) for state, value in map(str.split, filter(None, h.split(",")))
    }
    return Graph(triples, triples[0][0], goals.split(), estimates, dead_ends.split())


def _number(text: str) -> float:
    return float(text) if "." in text else int(text)


def binary_tree(levels: int, goals: Iterable[State] = ()) -> Graph:
    """The complete binary tree of up to 4 levels, lettered from A level by level."""
    if not 1 <= levels <= 4:
        raise ValueError(f"a lettered tree has 1 to 4 levels, not {levels}")
    names = ascii_uppercase[: 2**levels - 1]
    return Graph([(names[(i - 1) // 2], names[i], 1) for i in range(1, len(names))], "A", goals)


def martelli(size: int) -> Graph:
    """Martelli's graph. Its h is admissible, yet A* makes 2 ** (size - 1) expansions.

    The start is n{size} and the goal n0. The cheapest path visits every node, but each short cut
    looks better until it has been followed to the end.
    """
    if size < 2:
        raise ValueError(f"the graph has a size of at least 2, not {size}")
    edges: list[Edge] = [
        (f"n{i}", f"n{j}", 2 ** (i - 2) + i - 2 ** (j - 1) - j)
        for i in range(size, 1, -1)
        for j in range(1, i)
    ]
    edges.append(("n1", "n0", 2 ** (size - 1) + size - 2))
    h: dict[State, float] = {f"n{i}": 2 ** (i - 1) + 2 * i - 3 for i in range(2, size + 1)}
    return Graph(edges, f"n{size}", ["n0"], h)


_ROADS = """Arad Zerind 75, Arad Sibiu 140, Arad Timisoara 118, Bucharest Urziceni 85,
Bucharest Pitesti 101, Bucharest Giurgiu 90, Bucharest Fagaras 211, Craiova Drobeta 120,
Craiova Rimnicu 146, Craiova Pitesti 138, Drobeta Mehadia 75, Eforie Hirsova 86, Fagaras Sibiu 99,
Hirsova Urziceni 98, Iasi Vaslui 92, Iasi Neamt 87, Lugoj Timisoara 111, Lugoj Mehadia 70,
Oradea Zerind 71, Oradea Sibiu 151, Pitesti Rimnicu 97, Rimnicu Sibiu 80, Urziceni Vaslui 142"""

_STRAIGHT_LINE = """Arad 366, Bucharest 0, Craiova 160, Drobeta 242, Eforie 161, Fagaras 176,
Giurgiu 77, Hirsova 151, Iasi 226, Lugoj 244, Mehadia 241, Neamt 234, Oradea 380, Pitesti 100,
Rimnicu 193, Sibiu 253, Timisoara 329, Urziceni 80, Vaslui 199, Zerind 374"""


def romania(start: str = "Arad") -> Graph:
    """The way to Bucharest, from Russell and Norvig's Artificial Intelligence."""
    edges: list[Edge] = []
    for here, there, length in map(str.split, _ROADS.split(",")):
        edges += [(here, there, int(length)), (there, here, int(length))]
    distances = map(str.split, _STRAIGHT_LINE.split(","))
    return Graph(edges, start, ["Bucharest"], {city: int(km) for city, km in distances})
