"""A run as the rows of a textbook's table: the tables at the top of a pass, and what it expands."""

from dataclasses import dataclass, field, replace
from itertools import groupby, zip_longest
from typing import Any

from grader.model.case import Case
from grader.model.run import MAX_LABEL, Run
from grader.model.values import is_number
from grader.problems import Problem, State

MAX_LENGTH = 1000  # of a path that is shown


@dataclass(frozen=True)
class Step:
    tables: dict[str, list[str]] | None  # None if the pass was not traced
    expands: str | None  # None if it expanded nothing: a goal, a failure, a node at the bound
    # As they stand at the top of the pass. They are worked out from the run; see `steps_of`.
    parent: dict[str, str] = field(default_factory=dict)
    g: dict[str, float] = field(default_factory=dict)
    h: dict[str, float] = field(default_factory=dict)


def steps_of(run: Run, problem: Problem | None = None, pointers: str = "none") -> list[Step]:
    """`trace` shows no costs, so g and the parents are those that the run's expansions imply.

    `pointers` is the function's rule: the "first" or the "cheapest" way to a node, or "traced".
    """
    rows: list[tuple[dict[str, list[str]] | None, str | None]] = []
    starts = [shot.after for shot in run.tables] + [len(run.order)]
    rows += [(None, label) for label in run.order[: starts[0]]]
    for shot, end in zip(run.tables, starts[1:], strict=True):
        labels = run.order[shot.after : end]
        rows += [(shot.tables, labels[0] if labels else None), *((None, it) for it in labels[1:])]
    if problem is None or pointers == "none":
        return [Step(tables, label) for tables, label in rows]
    tree, steps = _Tree(problem), []
    for tables, label in rows:
        if pointers == "traced" and tables:
            tree.follow(tables.get("parent", []))
        steps.append(Step(tables, label, dict(tree.parent), dict(tree.g), tree.h))
        tree.expand(label, improves=pointers != "first")
    return steps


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
    # An untraced run records an immediate repeat once.
    runs = groupby((step for step in steps if step.expands), key=lambda step: step.expands)
    return [replace(next(same), tables=None) for _, same in runs]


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
