"""The searches that keep only a path, a row at a time."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from grader.exercises.answers import entries, number_in
from grader.exercises.questions.model import Given, listed
from grader.exercises.questions.stepping import Column, Moment, Row, Steps
from grader.messages import _
from grader.problems.games import game_tree


@dataclass(frozen=True)
class Visit(Moment):
    path: tuple[str, ...]  # from the start


class Backtrack(Steps[Visit]):
    slips: tuple[str, ...] = (
        "no-loop-check",
        "no-dead-end-check",
        "ignores-bound",
        "bound-off-by-one",
        "no-backtracking",
    )

    def columns(self) -> list[Column]:
        return [Column("DATALIST", "sequence", "B A S")]

    def start(self) -> Visit:
        return Visit(("S",))

    def row(self, moment: Visit) -> Row:
        return [listed(moment.path[::-1])]

    def as_written(self, moment: Visit, row: Row) -> Visit:
        return Visit(tuple(it[0] for it in entries(row[0]))[::-1] or moment.path)

    def children(self, path: tuple[str, ...]) -> list[str]:
        return [node for node, _cost in self.out.get(path[-1], ())]

    def fails(self, path: tuple[str, ...]) -> bool:
        loops = path[-1] in path[:-1] and self.slip != "no-loop-check"
        is_dead = path[-1] in self.given["dead"] and self.slip != "no-dead-end-check"
        return loops or is_dead or self.is_too_long(len(path) - self.given["bound"] - 1)

    def is_too_long(self, excess: int) -> bool:
        return excess + (self.slip == "bound-off-by-one") >= 0 and self.slip != "ignores-bound"

    def after(self, moment: Visit) -> Visit:
        path = moment.path
        if path[-1] == "G":
            return replace(moment, is_over=True)
        if not self.fails(path) and (below := self.children(path)):
            return Visit((*path, below[0]))
        while path[1:] and self.slip != "no-backtracking":
            path, last = path[:-1], path[-1]
            if later := [node for node in self.children(path) if node > last]:
                return Visit((*path, later[0]))
        return replace(moment, is_over=True)


class DepthLimited(Backtrack):
    slips = ("no-loop-check", "ignores-bound", "bound-off-by-one", "no-backtracking")

    def columns(self) -> list[Column]:
        return [Column(_("PATH"), "sequence", "S A B")]

    def row(self, moment: Visit) -> Row:
        return [listed(moment.path)]

    def as_written(self, moment: Visit, row: Row) -> Visit:
        return Visit(tuple(it[0] for it in entries(row[0])) or moment.path)

    def children(self, path: tuple[str, ...]) -> list[str]:
        return [
            it for it in super().children(path) if it not in path or self.slip == "no-loop-check"
        ]

    def fails(self, path: tuple[str, ...]) -> bool:
        return self.is_too_long(len(path) - 1 - self.given["limit"])


@dataclass(frozen=True)
class Iteration(Moment):
    threshold: float
    expanded: tuple[str, ...] | None = None  # if the student has said


class IdaStar(Steps[Iteration]):
    slips = ("threshold-plus-one", "threshold-not-lowest", "ignores-h", "goal-test-early")
    telling = 0

    def columns(self) -> list[Column]:
        return [Column(_("THRESHOLD"), "number"), Column(_("Expands"), "sequence", "S A B")]

    def start(self) -> Iteration:
        return Iteration(self.h["S"])

    def row(self, moment: Iteration) -> Row:
        order = [node for node, _f, is_expanded in self._visits(moment) if is_expanded]
        return f"{moment.threshold:g}", listed(node for node in order if node != "G")

    def as_written(self, moment: Iteration, row: Row) -> Iteration:
        threshold = number_in(row[0])
        written = tuple(it[0] for it in entries(row[1]))
        return Iteration(moment.threshold if threshold is None else threshold, written)

    def after(self, moment: Iteration) -> Iteration:
        visits = self._visits(moment)
        cut = [f for _node, f, is_expanded in visits if not is_expanded and f > moment.threshold]
        threshold = (max if self.slip == "threshold-not-lowest" else min)(cut, default=0)
        threshold = moment.threshold + 1 if self.slip == "threshold-plus-one" else threshold
        return Iteration(threshold, is_over=visits[-1][::2] == ("G", True) or not cut)

    def _visits(self, moment: Iteration) -> list[tuple[str, float, bool]]:
        """Each node, its f, and whether it was within the threshold, up to the goal."""
        written = list(moment.expanded or ())
        own = replace(moment, expanded=None)
        is_followed = moment.expanded is not None and listed(written) != self.row(own)[1]

        def visit(path: list[str], g: float) -> Iterator[tuple[str, float, bool]]:
            f = g + self.h[node := path[-1]] * (self.slip != "ignores-h")
            is_within = f <= moment.threshold or (node == "G" and self.slip == "goal-test-early")
            if is_followed and node != "G":
                is_within = written[:1] == [node]
                del written[:is_within]
            yield node, f, is_within
            for child, cost in self.out[node] if is_within else ():
                if child not in path:
                    yield from visit([*path, child], g + cost)

        found = []
        for it in islice(visit(["S"], 0), 500):
            found.append(it)
            if it[::2] == ("G", True):
                break
        return found


class Frame(NamedTuple):
    node: str
    alpha: float
    beta: float
    best: float | None = None


@dataclass(frozen=True)
class Leaf(Moment):
    leaf: str
    frames: tuple[Frame, ...]  # from the root to its parent


class AlphaBeta(Steps[Leaf]):
    slips = (
        "no-cutoff-on-equal",
        "no-deep-cutoff",
        "never-prunes",
        "players-swapped",
        "min-maximises",
    )
    telling = 0

    def __init__(self, given: Given, slip: str = "") -> None:
        super().__init__(given, slip)
        self.tree = game_tree(given["leaves"], max_first=slip != "players-swapped")
        self.parents = {it: node for node, below in self.tree.children.items() for it in below}

    def columns(self) -> list[Column]:
        return [
            Column(_("Leaf"), "nodes"),
            Column("α", "number", "-inf"),
            Column("β", "number", "inf"),
        ]

    def start(self) -> Leaf:
        return self._down((Frame("A", -math.inf, math.inf),), self.tree.children["A"][0])

    def row(self, moment: Leaf) -> Row:
        bounds = moment.frames[-1][1:3]
        return moment.leaf, *(
            f"{it:+}".replace("inf", "∞") if it in (math.inf, -math.inf) else f"{it:g}"
            for it in bounds
        )

    def as_written(self, moment: Leaf, row: Row) -> Leaf:
        if (leaf := "".join(entries(row[0])[:1])[:1]) in self.tree.values and leaf != moment.leaf:
            moment = self._over_to(moment.frames, leaf)
        old, frames = moment.frames[-1], moment.frames
        # A wrong bound was wrong in the node that it came down from, too.
        if (alpha := number_in(row[1])) is not None:
            frames = tuple(
                it._replace(alpha=alpha) if it.alpha == old.alpha != -math.inf or it is old else it
                for it in frames
            )
        if (beta := number_in(row[2])) is not None:
            frames = tuple(
                it._replace(beta=beta)
                if it.beta == old.beta != math.inf or it.node == old.node
                else it
                for it in frames
            )
        return Leaf(moment.leaf, frames)

    def after(self, moment: Leaf) -> Leaf:
        frames, child, value = moment.frames, moment.leaf, self.tree.values[moment.leaf]
        whole = (*frames[:-1], self._told(frames[-1], value))
        while frames:
            frame = self._told(frames[-1], value)
            siblings = self.tree.children[frame.node]
            later = siblings[siblings.index(child) + 1 :]
            is_equal = frame.alpha == frame.beta and self.slip != "no-cutoff-on-equal"
            if later and (
                self.slip == "never-prunes" or not (frame.alpha > frame.beta or is_equal)
            ):
                return self._down((*frames[:-1], frame), later[0])
            frames, child, value = frames[:-1], frame.node, frame.best or 0
        return Leaf(moment.leaf, whole, is_over=True)

    def _told(self, frame: Frame, value: float) -> Frame:
        is_max = self.tree.is_max(frame.node) or self.slip == "min-maximises"
        best = value if frame.best is None else (max if is_max else min)(frame.best, value)
        if is_max:
            return frame._replace(alpha=max(frame.alpha, best), best=best)
        return frame._replace(beta=min(frame.beta, best), best=best)

    def _down(self, frames: tuple[Frame, ...], node: str, toward: tuple[str, ...] = ()) -> Leaf:
        while below := self.tree.children.get(node):
            frame = Frame(node, *frames[-1][1:3])
            if self.slip == "no-deep-cutoff":
                frame = (
                    frame._replace(alpha=-math.inf)
                    if self.tree.is_max(node)
                    else frame._replace(beta=math.inf)
                )
            frames, node = (*frames, frame), next((it for it in below if it in toward), below[0])
        return Leaf(node, frames)

    def _over_to(self, frames: tuple[Frame, ...], leaf: str) -> Leaf:
        way = [leaf]
        while way[0] in self.parents:
            way.insert(0, self.parents[way[0]])
        while frames[-1].node not in way:
            *above, parent, done = frames
            frames = (*above, parent if done.best is None else self._told(parent, done.best))
        return self._down(frames, way[len(frames)], tuple(way))


class Climb(Steps[Visit]):
    slips = ("first-better", "higher-is-better", "passes-the-top", "sideways-moves")

    def columns(self) -> list[Column]:
        return [
            Column(_("Current"), "nodes"),
            Column(_("Successors (h)"), "nodes", "A(7) B(8)"),
            Column(_("Moves to"), "nodes"),
        ]

    def start(self) -> Visit:
        return Visit(("S",))

    def row(self, moment: Visit) -> Row:
        near = (f"{it}({self.h[it]:g})" for it, _cost in self.out.get(moment.path[0], ()))
        return moment.path[0], listed(near), listed(self._move(moment.path[0]))

    def has_tie(self, moment: Visit) -> bool:
        values = sorted(self.h[it] for it, _cost in self.out[moment.path[0]])
        return len(values) > 1 and values[0] == values[1]

    def as_written(self, moment: Visit, row: Row) -> Visit:
        """The path is then the node, and where they went from it."""
        return Visit((moment.path[0], "".join(entries(row[2])[:1])[:1]))

    def after(self, moment: Visit) -> Visit:
        node = moment.path[1] if moment.path[1:] else "".join(self._move(moment.path[0]))
        return Visit((node,)) if node in self.out else replace(moment, is_over=True)

    def _move(self, node: str) -> list[str]:
        sign = -1 if self.slip == "higher-is-better" else 1
        room = {"passes-the-top": math.inf, "sideways-moves": 0.5}.get(self.slip, 0)
        better = [it for it, _cost in self.out[node] if sign * (self.h[it] - self.h[node]) < room]
        return (
            better
            if self.slip == "first-better"
            else sorted(better, key=lambda it: sign * self.h[it])
        )[:1]
