"""Problems for local search: every state is a candidate answer, and a lower h is better."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from math import comb
from random import Random
from string import ascii_uppercase
from typing import Any

from grader.messages import _
from grader.problems.base import Portable, State, label
from grader.problems.graphs import Edge, Graph

Individual = tuple[int, ...]


class LocalProblem(Portable):
    """Subclasses give `start`, `count`, `neighbours`, `h` and `random_state`."""

    start: State
    count: int  # of its states

    def neighbours(self, state: Any) -> list[State]:
        raise NotImplementedError

    def h(self, state: Any) -> float:
        raise NotImplementedError

    def random_state(self, rng: Random) -> State:
        raise NotImplementedError

    def neighbors(self, state: Any) -> list[State]:
        return self.neighbours(state)

    def climb(self, state: State) -> State:
        """Where a climber ends that always takes the first better neighbour."""
        better = (it for it in self.neighbours(state) if self.h(it) < self.h(state))
        return next(map(self.climb, better), state)


class Landscape(LocalProblem):
    """Each state's h, and the pairs of states that are neighbours. Without `links`, a line."""

    def __init__(
        self, heights: Mapping[str, float], start: str, links: Iterable[Sequence[str]] = ()
    ) -> None:
        self.heights, self.start, self.count = dict(heights), start, len(heights)
        self.links = [(a, b) for a, b in links] or list(pairwise(heights))
        self._near: dict[str, list[State]] = {state: [] for state in heights}
        for a, b in self.links:
            self._near[a].append(b)
            self._near[b].append(a)
        if start not in heights or not all(self._near.values()):
            raise ValueError("the start must be a state, and every state needs a neighbour")

    def neighbours(self, state: str) -> list[State]:
        return list(self._near[state])

    def h(self, state: str) -> float:
        return self.heights[state]

    def random_state(self, rng: Random) -> State:
        return rng.choice(list(self.heights))

    def graph(self) -> Graph:
        """For drawing."""
        edges: list[Edge] = [(a, b, 1) for a, near in self._near.items() for b in near]
        goals = [state for state, h in self.heights.items() if h == 0]
        return Graph(edges, self.start, goals, {it: self.h(it) for it in self.heights})

    def describe(self) -> list[str]:
        heights = ", ".join(f"{state} {h:g}" for state, h in self.heights.items())
        is_line = self.links == list(pairwise(self.heights))
        links = "-".join(self.heights) if is_line else " ".join(map("-".join, self.links))
        return [
            _("start {start}; neighbours {links}", start=label(self.start), links=links),
            f"h: {heights}",
        ]


def line(heights: Sequence[float], start: str = "A") -> Landscape:
    """States in a row, lettered from A."""
    return Landscape(dict(zip(ascii_uppercase[: len(heights)], heights, strict=True)), start)


class NQueens(LocalProblem):
    """A state is the queens' columns, row by row, from 1. h counts the pairs that attack."""

    def __init__(self, start: Iterable[int | str]) -> None:
        self.start = tuple(map(int, start))
        self.size = len(self.start)
        self.count = self.size**self.size
        self.genes = tuple(range(1, self.size + 1))

    def neighbours(self, state: Sequence[int]) -> list[State]:
        return list(_one_queen_moved(tuple(state)))

    def h(self, state: Sequence[int]) -> float:
        return _attacks(tuple(state))

    def random_state(self, rng: Random) -> State:
        return tuple(rng.choices(self.genes, k=self.size))

    def fitness(self, individual: Sequence[int]) -> float:
        """The pairs that do not attack."""
        return comb(self.size, 2) - self.h(individual)

    def describe(self) -> list[str]:
        board = _("{size} queens; a state is their columns, row by row", size=self.size)
        h = self.h(tuple(map(int, self.start)))
        return [_("{board}; start {start}, h {h}", board=board, start=label(self.start), h=h)]


class DigitSum(Portable):
    """The simplest problem for a genetic algorithm: fitness is the sum of the genes."""

    def __init__(self, genes: Iterable[int]) -> None:
        self.genes = tuple(genes)

    def fitness(self, individual: Sequence[int]) -> float:
        return sum(individual)

    def describe(self) -> list[str]:
        return [_("genes {genes}; fitness is their sum", genes=label(self.genes))]


@lru_cache(maxsize=256)
def _one_queen_moved(state: Individual) -> list[Individual]:
    return [
        (*state[:row], column, *state[row + 1 :])
        for row, now in enumerate(state)
        for column in range(1, len(state) + 1)
        if column != now
    ]


@lru_cache(maxsize=2**15)
def _attacks(state: Individual) -> int:
    return sum(abs(a - b) in (0, j - i) for (i, a), (j, b) in combinations(enumerate(state), 2))
