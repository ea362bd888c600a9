"""Sugiyama's steps for one connected acyclic graph: layers, their order, and places across them.

An edge that skips layers gets a bend in each. Bends are numbered from -1 downward.
"""

from bisect import bisect_right, insort
from collections.abc import Sequence
from itertools import count, pairwise
from random import Random

Link = tuple[int, int]
BEND_WIDTH = 0.6  # a node's is 1
EFFORT = 3000  # divided by the number of pieces of edge: how many first orders are tried
MAX_TRIES, SWEEPS, SETTLING = 12, 6, 30


def depths_of(nodes: Sequence[int], edges: Sequence[Link]) -> dict[int, int]:
    """Every edge leads downward, and not far. Each node must be listed after its parents."""
    parents = {node: [a for a, b in edges if b == node] for node in nodes}
    children = {node: [b for a, b in edges if a == node] for node in nodes}
    depths: dict[int, int] = {}
    for node in nodes:
        depths[node] = max((depths[it] + 1 for it in parents[node]), default=0)
    for node in reversed(nodes):
        if len(children[node]) > len(parents[node]):
            depths[node] = min(depths[it] for it in children[node]) - 1
    return depths


class Layers:
    def __init__(self, depths: dict[int, int], edges: Sequence[Link]) -> None:
        self.depths = dict(depths)
        self.bends: dict[Link, list[int]] = {}
        numbers = count(-1, -1)
        for a, b in edges:
            way = {next(numbers): depth for depth in range(depths[a] + 1, depths[b])}
            self.bends[a, b] = list(way)
            self.depths |= way
        self._pieces = [it for (a, b), way in self.bends.items() for it in pairwise([a, *way, b])]
        self._above: dict[int, list[int]] = {node: [] for node in self.depths}
        self._below: dict[int, list[int]] = {node: [] for node in self.depths}
        for upper, lower in self._pieces:
            self._above[lower].append(upper)
            self._below[upper].append(lower)

    def places(self) -> dict[int, complex]:
        """Of nodes and bends, as `across + depth * 1j`. The least `across` is 0."""
        across = self._spread(self._untangled())
        left = min(across.values())
        return {it: complex(round(across[it] - left, 2), self.depths[it]) for it in across}

    def _untangled(self) -> list[list[int]]:
        """Of the orders that sweeps down and up pass through, the first with fewest crossings."""
        random, rows = Random(0), self._depth_first()
        fewest, best = self._crossings(rows), [*map(list, rows)]
        for _ in range(max(1, min(MAX_TRIES, EFFORT // len(self._pieces)))):
            for sweep in range(SWEEPS):
                if not fewest:
                    return best
                self._sweep(rows, downward=sweep % 2 == 0)
                if (crossings := self._crossings(rows)) < fewest:
                    fewest, best = crossings, [*map(list, rows)]
            rows = [sorted(row, key=lambda _: random.random()) for row in rows]
        return best

    def _depth_first(self) -> list[list[int]]:
        rows: list[list[int]] = [[] for _ in range(max(self.depths.values()) + 1)]
        waiting, seen = [it for it in self.depths if not self._above[it]][::-1], set()
        while waiting:
            if (node := waiting.pop()) not in seen:
                seen.add(node)
                rows[self.depths[node]].append(node)
                waiting += reversed(self._below[node])
        return rows

    def _sweep(self, rows: list[list[int]], downward: bool) -> None:
        """Sorts each row by where its neighbours are, then swaps pairs where that helps."""
        index = {node: n for row in rows for n, node in enumerate(row)}
        fixed = self._above if downward else self._below

        def centre(node: int) -> float:
            near = fixed[node] or [node]
            return sum(index[it] for it in near) / len(near)

        def crossed(left: int, right: int) -> int:
            sides = self._above, self._below
            return sum(index[a] > index[b] for it in sides for a in it[left] for b in it[right])

        for row in rows if downward else rows[::-1]:
            row.sort(key=centre)
            index |= {node: n for n, node in enumerate(row)}
        for row in [*rows, *rows[::-1]]:
            for n in range(len(row) - 1):
                left, right = row[n : n + 2]
                if crossed(right, left) < crossed(left, right):
                    row[n : n + 2], index[right], index[left] = (right, left), n, n + 1

    def _crossings(self, rows: list[list[int]]) -> int:
        index = {node: n for row in rows for n, node in enumerate(row)}
        total = 0
        for row in rows:
            ends: list[int] = []
            for node in row:
                for end in sorted(index[it] for it in self._below[node]):
                    total += len(ends) - bisect_right(ends, end)
                    insort(ends, end)
        return total

    def _spread(self, rows: list[list[int]]) -> dict[int, float]:
        """Each row in turn moves as near to its neighbours as its order and widths allow."""
        least: dict[int, float] = {}  # from the row's first
        for row in rows:
            least[row[0]] = 0
            for a, b in pairwise(row):
                least[b] = least[a] + sum(1 if it >= 0 else BEND_WIDTH for it in (a, b)) / 2
        across = {node: least[node] - least[row[-1]] / 2 for row in rows for node in row}
        # Long edges pull hardest, which keeps them straight.
        pulls = {
            node: [(it, 2.0 ** ((node < 0) + (it < 0))) for it in above + self._below[node]]
            for node, above in self._above.items()
        }
        for row in [*rows, *rows[::-1]] * SETTLING:
            wishes = []
            for node in row:
                weight = sum(pull for _, pull in pulls[node])
                mean = sum(across[it] * pull for it, pull in pulls[node]) / weight
                wishes.append((mean - least[node], weight))
            across |= {
                node: least[node] + it for node, it in zip(row, _rising(wishes), strict=True)
            }
        return across


def _rising(wishes: list[tuple[float, float]]) -> list[float]:
    """The nearest sequence to these weighted values that never falls: neighbours are pooled."""
    pools: list[tuple[float, float, int]] = []
    for value, weight in wishes:
        size = 1
        while pools and pools[-1][0] > value:
            other, its_weight, its_size = pools.pop()
            value = (value * weight + other * its_weight) / (weight + its_weight)
            weight, size = weight + its_weight, size + its_size
        pools.append((value, weight, size))
    return [value for value, _, size in pools for _ in range(size)]
