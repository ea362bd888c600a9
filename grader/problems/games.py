"""AND/OR graphs and two-player games. Their solutions are not paths, so they are no Problems."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count, product
from string import ascii_uppercase
from typing import Any

from grader.messages import _
from grader.problems.base import Portable
from grader.problems.graphs import Edge, Graph, ends

Connector = tuple[tuple[str, ...], float]
Move = str | int


class AndOrGraph(Portable):
    """Acyclic. Each `(node, children, cost)` reduces the node to all of those children."""

    def __init__(
        self,
        reductions: Iterable[tuple[str, Sequence[str], float]],
        start: str,
        goals: Iterable[str] = (),
        estimates: Mapping[str, float] | None = None,
    ) -> None:
        self.reductions = [(node, tuple(children), cost) for node, children, cost in reductions]
        self.start = start
        self.goals = list(goals)
        self.estimates = dict(estimates or {})
        self._out: dict[str, list[Connector]] = {start: []}
        for node, children, cost in self.reductions:
            self._out.setdefault(node, []).append((children, cost))
            for child in children:
                self._out.setdefault(child, [])

    def is_goal(self, node: str) -> bool:
        return node in self.goals

    def connectors(self, node: str) -> list[Connector]:
        return list(self._out[node])

    def h(self, node: str) -> float:
        return self.estimates.get(node, 0)

    def graph(self) -> Graph:
        """For drawing. A connector with several children is a node of its own, such as `B&C`."""
        edges: list[Edge] = []
        for node, children, cost in self.reductions:
            edges.append((node, joint := "&".join(children), cost))
            edges += [(joint, child, 0) for child in children if child != joint]
        return Graph(dict.fromkeys(edges), self.start, self.goals, dict(self.estimates.items()))

    def describe(self) -> list[str]:
        lines = [ends(self.start, self.goals)]
        for node, out in self._out.items():
            if out:
                ways = (f"{' & '.join(children)} ({cost:g})" for children, cost in out)
                lines.append(f"{node} -> " + _(" or ").join(ways))
        if self.estimates:
            lines.append("h: " + ", ".join(f"{node} {self.h(node):g}" for node in self._out))
        return lines


class Game(Portable):
    """MAX and MIN move in turn. Every value is from MAX's point of view."""

    start: str

    def is_max(self, state: str) -> bool:
        raise NotImplementedError

    def moves(self, state: str) -> list[tuple[Move, str]]:
        raise NotImplementedError

    def evaluate(self, state: str) -> float:
        raise NotImplementedError

    def is_terminal(self, state: str) -> bool:
        return not self.moves(state)

    def graph(self, depth: int = 99) -> Graph:
        """For drawing, down to `depth`. The leaves' values are its estimates."""
        edges: list[Edge] = []
        level = [self.start]
        for _level in range(depth):
            steps = [(state, child) for state in level for _, child in self.moves(state)]
            edges += [(state, child, 1) for state, child in steps]
            level = list(dict.fromkeys(child for _, child in steps))
        leaves = {self.start, *(edge[1] for edge in edges)} - {edge[0] for edge in edges}
        values = {leaf: self.evaluate(leaf) for leaf in sorted(map(str, leaves))}
        return Graph(edges, self.start, estimates=dict(values.items()))


class GameTree(Game):
    """`values` has each leaf's value, and an estimate for any node where a search may stop."""

    def __init__(
        self,
        children: Mapping[str, Sequence[str]],
        values: Mapping[str, float],
        start: str = "A",
        max_first: bool = True,
    ) -> None:
        self.children = {node: list(below) for node, below in children.items()}
        self.values, self.start, self.max_first = dict(values), start, max_first
        self.depths = {start: 0}
        for node in (reached := [start]):
            for child in self.children.get(node, []):
                if child in self.depths:
                    raise ValueError(_("this is no tree: {node} is reached twice", node=child))
                self.depths[child] = self.depths[node] + 1
                reached.append(child)

    def is_max(self, state: str) -> bool:
        return (self.depths[state] % 2 == 0) == self.max_first

    def moves(self, state: str) -> list[tuple[Move, str]]:
        return [(f"{state}->{child}", child) for child in self.children.get(state, [])]

    def evaluate(self, state: str) -> float:
        return self.values.get(state, 0)

    def describe(self) -> list[str]:
        def valued(node: str) -> str:
            return f"{node}={self.values[node]:g}" if node in self.values else node

        return [
            f"{'MAX' if self.is_max(node) else 'MIN'} {node} -> {', '.join(map(valued, below))}"
            for node in self.depths
            if (below := self.children.get(node))
        ] or [_("{node}, and the game is over", node=valued(self.start))]


def game_tree(nested: Any, max_first: bool = True) -> GameTree:
    """The tree of nested lists such as `[[3, 12], [2, 4]]`, lettered from A level by level."""
    names = ("".join(it) for size in count(1) for it in product(ascii_uppercase, repeat=size))
    children, values = {}, {}
    for node, content in (nodes := [(next(names), nested)]):
        if isinstance(content, list):
            below = [(next(names), part) for part in content]
            children[node] = [name for name, _ in below]
            nodes += below
        else:
            values[node] = content
    return GameTree(children, values, max_first=max_first)


class TicTacToe(Game):
    """A board is nine characters, row by row: X, O or a dot. X is MAX, and moves first."""

    _LINES = (
        *(slice(row, row + 3) for row in (0, 3, 6)),
        *(slice(column, 9, 3) for column in (0, 1, 2)),
        slice(0, 9, 4),
        slice(2, 7, 2),
    )

    def __init__(self, start: str = ".........") -> None:
        if len(start) != 9 or set(start) - set("XO."):
            raise ValueError(f"a board is nine of X, O and '.', not {start!r}")
        self.start = start

    def is_max(self, state: str) -> bool:
        return state.count("X") == state.count("O")

    def moves(self, state: str) -> list[tuple[Move, str]]:
        if abs(self.evaluate(state)) == 100:
            return []
        mark = "X" if self.is_max(state) else "O"
        return [(n, state[:n] + mark + state[n + 1 :]) for n in range(9) if state[n] == "."]

    def evaluate(self, state: str) -> float:
        lines = [state[line] for line in self._LINES]
        if "XXX" in lines or "OOO" in lines:
            return 100 if "XXX" in lines else -100
        return sum(("X" in line) - ("O" in line) for line in lines)

    def graph(self, depth: int = 2) -> Graph:
        return super().graph(depth)

    def describe(self) -> list[str]:
        return [" ".join(self.start[row : row + 3]) for row in (0, 3, 6)]
