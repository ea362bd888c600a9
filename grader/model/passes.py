"""A run as the rows of a textbook's table: the tables at the top of a pass, and what it expands."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import repeat, zip_longest
from typing import Any

from grader.model.case import Case
from grader.model.run import MAX_LABEL, Run
from grader.model.values import is_number
from grader.problems import Problem, State

Held = dict[str, dict[str, float]]  # "g" and "f", by node
MAX_LENGTH = 1000  # of a path that is shown


@dataclass(frozen=True)
class Step:
    tables: dict[str, list[str]] | None  # None if the pass was not traced
    expands: str | None  # None if it expanded nothing: a goal, a failure, a node at the bound
    # As they stand at the top of the pass. They are worked out from the run; see `steps_of`.
    parent: dict[str, str] = field(default_factory=dict)
    g: dict[str, float] = field(default_factory=dict)
    h: dict[str, float] = field(default_factory=dict)
    f: dict[str, float] = field(default_factory=dict)
    held: Held = field(default_factory=dict)  # those of g and f that were seen, not worked out
    # Where it is in the run's tables, and in its order.
    shot: int | None = field(default=None, compare=False)
    turn: int | None = field(default=None, compare=False)


def steps_of(run: Run, problem: Problem | None = None, pointers: str = "none") -> list[Step]:
    """g and the parents are those that the expansions imply, unless the run shows its own.

    `pointers` is the function's rule: the "first" or the "cheapest" way to a node, or "traced".
    """
    each = [Step(None, label, turn=turn) for turn, label in enumerate(run.order)]
    starts = [shot.after for shot in run.tables] + [len(run.order)]
    passes = each[: starts[0]]
    for n, (shot, held) in enumerate(zip(run.tables, numbers_held(run), strict=False)):
        first, *rest = each[shot.after : starts[n + 1]] or [Step(None, None)]
        passes += [Step(shot.tables, first.expands, held=held, shot=n, turn=first.turn), *rest]
    if problem is None or pointers == "none":
        return passes
    tree, steps = _Tree(problem), []
    for step in passes:
        if pointers == "traced" and step.tables:
            tree.follow(step.tables.get("parent", []))
        g = tree.g | step.held.get("g", {})
        f = {node: it + tree.h[node] for node, it in g.items() if node in tree.h}
        f |= step.held.get("f", {})
        steps.append(replace(step, parent=dict(tree.parent), g=g, h=tree.h, f=f))
        tree.expand(step.expands, improves=pointers != "first")
    return steps


def numbers_held(run: Run) -> Iterator[Held]:
    """For each table of an exact run, the g and f that the code held. Then none, for ever."""
    noted = run.notes.get("held")
    for held in noted if isinstance(noted, list) else ():
        yield {
            name: {node: it for node, it in numbers.items() if is_number(it)}
            for name, numbers in (held.items() if isinstance(held, dict) else ())
            if isinstance(numbers, dict)
        }
    yield from repeat({})


def first_difference(expected: list[Step], actual: list[Step], ordered: bool = False) -> int | None:
    """The first step at which the runs part. Tables count only if both runs have them."""
    if not (any(step.tables for step in expected) and any(step.tables for step in actual)):
        expected, actual = without_tables(expected), without_tables(actual)

    def essence(step: Step | None) -> object:
        tables = step.tables or {} if step else {}
        return step and (step.expands, [t if ordered else sorted(t) for t in tables.values()])

    pairs = enumerate(zip_longest(expected, actual))
    return next((n for n, (ours, yours) in pairs if essence(ours) != essence(yours)), None)


def without_tables(steps: list[Step]) -> list[Step]:
    return [replace(step, tables=None) for step in steps if step.expands]


class _Tree:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._start = problem.label(problem.start)
        self._states: dict[str, State] = {self._start: problem.start}
        self._costs: dict[tuple[str, str], float] = {}
        self.parent: dict[str, str] = {}
        self.g: dict[str, float] = {self._start: 0}
        self.h: dict[str, float] = {self._start: problem.h(problem.start)}

    def expand(self, label: str | None, improves: bool) -> None:
        if label not in self._states or label not in self.g:
            return
        for _, state, cost in self._problem.successors(self._states[label]):
            child = self._problem.label(state)
            self._states[child], self._costs[label, child] = state, cost
            self.h[child] = self._problem.h(state)
            if child not in self.g or (improves and self.g[label] + cost < self.g[child]):
                self.parent[child], self.g[child] = label, self.g[label] + cost

    def follow(self, pointers: list[str]) -> None:
        """Takes the run's own pointers, and the costs along them."""
        self.parent = {child: it for child, _, it in (p.partition("->") for p in pointers)}
        self.g, reached = {self._start: 0}, [self._start]
        for node in reached:
            for child, parent in self.parent.items():
                if parent == node and child not in self.g and (node, child) in self._costs:
                    self.g[child] = self.g[node] + self._costs[node, child]
                    reached.append(child)


def path_of(case: Case, result: Any) -> list[str]:
    """The states of a `(path, cost, ...)`, or those that a list of rules leads through."""
    if (problem := case.problem) is None:
        return []
    match result:
        case [[_, *_] as path, cost, *_] if is_number(cost) and all(map(_is_state, path)):
            return [problem.label(state)[:MAX_LABEL] for state in path[:MAX_LENGTH]]
        case [*rules] if all(isinstance(rule, str) for rule in rules):
            return _follow(problem, rules[:MAX_LENGTH])
    return []


def _is_state(value: Any) -> bool:
    return isinstance(value, str | tuple)


def _follow(problem: Problem, rules: list[str]) -> list[str]:
    states = [problem.start]
    for rule in rules:
        if rule not in problem.rules(states[-1]):
            return []
        states.append(problem.apply(rule, states[-1]))
    return [problem.label(state) for state in states]
