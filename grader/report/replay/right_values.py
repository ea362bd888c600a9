"""The values of a right search, worked out from the order of its steps.

They are true of the expected run alone. A student's run shows only what its code was seen to hold.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from grader.messages import N_, _
from grader.model.case import Case
from grader.model.passes import Step
from grader.report.replay.frames import Listing, Method, Row, Values, equation, numeral
from grader.report.replay.space import Space

_COLUMNS = {  # the last is the one that drives the choice
    "breadth-first": ("g", "depth"),
    "depth-first": ("g", "depth"),
    "greedy": ("g", "h"),
    "uniform-cost": ("g",),
    "bidirectional": ("g",),
}
_WORDS = N_("depth"), N_("parent"), N_("priority")  # other columns are headed by symbols
_RANKED = ("greedy", "uniform-cost", "a-star", "improved", "general", "bidirectional", "tree")


@dataclass
class Known:
    """At the top of a pass."""

    tables: list[Listing]
    parents: dict[str, str] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)
    facts: list[str] = field(default_factory=list)
    branch: list[str] | None = None
    depths: dict[str, float] = field(default_factory=dict)


def column_name(name: str) -> str:
    return _(name) if name in _WORDS else name


def right_values(case: Case, method: Method, space: Space, steps: list[Step]) -> Iterator[Known]:
    """One for each step, and one more for after the last."""
    names = next((list(step.tables) for step in steps if step.tables), [])
    steps = [*steps, Step(None, None)]
    if method.algorithm == "ida-star":
        return _with_threshold(space, steps)
    if method.algorithm == "tree":
        return _on_a_tree(space, steps)
    if "DATALIST" in names or "PATH" in names or method.algorithm in DESCENTS:
        return _on_a_path(case, method, space, steps)
    return _in_tables(case, method, space, steps)


DESCENTS = ("backtrack", "depth-limited", "deepening")


class _Paths:
    """One direction of a graph search."""

    def __init__(self, space: Space, root: str, rule: str, backward: bool = False) -> None:
        self.space, self.root, self.rule, self.backward = space, root, rule, backward
        self.g: dict[str, float] = {root: 0}
        self.depth: dict[str, float] = {root: 0}
        self.parent: dict[str, str] = {}
        self.open, self.closed = [root], list[str]()

    def expand(self, node: str) -> None:
        self.open = [it for it in self.open if it != node]
        self.closed += [node] * (node not in self.closed)
        steps = self.space.all_steps(node, self.backward) if node in self.g else []
        for child, cost in steps:
            g = self.g[node] + cost
            is_new = child not in self.g
            replaces = {"first": False, "latest": child in self.open}.get(self.rule)
            if is_new or (g < self.g[child] if replaces is None else replaces):
                self.g[child], self.depth[child] = g, self.depth[node] + 1
                self.parent[child] = node
                self.open += [child] * is_new

    def follow(self, pointers: list[str]) -> None:
        """Takes the run's own pointers, and the costs along them."""
        self.parent = {child: it for child, _arrow, it in (p.partition("->") for p in pointers)}
        reached = [self.root]
        for node in reached:
            for child, cost in self.space.steps(node).items():
                if self.parent.get(child) == node and child not in reached:
                    self.g[child] = self.g[node] + cost
                    reached.append(child)


def _in_tables(case: Case, method: Method, space: Space, steps: list[Step]) -> Iterator[Known]:
    algorithm, priority = method.algorithm, str(case.inputs.get("priority", ""))
    rule = method.pointers
    rule = "latest" if algorithm == "depth-first" and rule == "none" else rule
    sides = {"": _Paths(space, space.start, rule)}
    if space.goal:
        sides["_BACK"] = _Paths(space, space.goal, rule, backward=True)
    columns = _COLUMNS.get(algorithm, ("g", "h", "priority" if priority else "f"))
    if not algorithm and rule != "cheapest":
        columns = ("g",)
    f_m: float = 0

    def numbers(paths: _Paths, node: str) -> dict[str, float]:
        if node not in paths.g:
            return {}
        g, h = paths.g[node], space.h(node) or 0
        rank = {"g": g, "h": h, "h - g": h - g}.get(priority, g + h)
        return {"g": g, "h": h, "f": g + h, "depth": paths.depth[node], "priority": rank}

    def listing(name: str, paths: _Paths, entries: list[str], taken: str | None) -> Listing:
        if name.startswith("OPEN") and (algorithm in _RANKED or rule == "cheapest"):
            rank = {it: numbers(paths, it).get(columns[-1], 0) for it in entries}
            entries = sorted(entries, key=lambda it: (rank[it], it != taken))
        rows = []
        for node in entries:
            known = numbers(paths, node)
            values = {column_name(it): numeral(known[it]) for it in columns if known}
            rows.append(Row(node, values | {_("parent"): paths.parent.get(node, "")}))
        return Listing(name, rows, "set")

    for step, following in zip(steps, [*steps[1:], None], strict=True):
        tables = step.tables or {}
        if "parent" in tables:
            sides[""].follow(tables["parent"])
        known = Known([], depths=dict(sides[""].depth))
        for suffix, paths in reversed(sides.items()):
            paths.open = list(tables.get(f"OPEN{suffix}", paths.open))
            paths.closed = list(tables.get(f"CLOSED{suffix}", paths.closed))
            known.tables[:0] = [
                listing(f"OPEN{suffix}", paths, paths.open, step.expands),
                listing(f"CLOSED{suffix}", paths, paths.closed, None),
            ]
            known.parents |= paths.parent
            name = column_name(columns[-1])
            known.notes |= {
                it: f"{name}={numeral(numbers(paths, it)[columns[-1]])}" for it in paths.g
            }
        if algorithm == "improved":
            known.facts = [equation("f_m", f_m)]
            f_m = max(f_m, numbers(sides[""], step.expands or "").get("f", 0))
        if space.goal:
            ahead, behind = sides.values()
            if meetings := [g + behind.g[it] for it, g in ahead.g.items() if it in behind.g]:
                known.facts = [_("The best meeting costs {cost}", cost=numeral(min(meetings)))]
        yield known
        if step.expands:
            _side_of(step.expands, sides, following).expand(step.expands)


def _side_of(node: str, sides: dict[str, _Paths], following: Step | None) -> _Paths:
    after = (following.tables if following else None) or {}
    waiting = [(suffix, it) for suffix, it in sides.items() if node in it.open]
    closing = [it for suffix, it in waiting if node in after.get(f"CLOSED{suffix}", [node])]
    return min(closing, key=lambda it: it.g.get(node, 0), default=sides[""])


def _on_a_tree(space: Space, steps: list[Step]) -> Iterator[Known]:
    """A state may wait in OPEN several times, by different paths."""
    waiting: list[tuple[float, list[str]]] = [(0, [space.start])]
    for step in steps:
        waiting.sort(key=lambda it: (it[0], it[1][-1] != step.expands))
        rows = [Row(p[-1], {"g": numeral(g), _("path"): " ".join(p)}) for g, p in waiting]
        notes = {path[-1]: f"g={numeral(g)}" for g, path in reversed(waiting)}
        branch = waiting[0][1] if waiting else None
        yield Known([Listing("OPEN", rows, "set")], notes=notes, branch=branch)
        if waiting and step.expands:
            g, path = waiting.pop(0)
            waiting += [(g + cost, [*path, it]) for it, cost in space.all_steps(path[-1])]


def _costs_along(space: Space, path: list[str]) -> list[float]:
    costs: list[float] = [0]
    for here, there in pairwise(path):
        costs.append(costs[-1] + space.steps(here).get(there, 0))
    return costs


def _on_a_path(case: Case, method: Method, space: Space, steps: list[Step]) -> Iterator[Known]:
    name = "DATALIST" if method.algorithm == "backtrack" else "PATH"
    rounds, path = 0, list[str]()
    for step in steps:
        if traced := (step.tables or {}).get(name):
            path = traced[::-1] if name == "DATALIST" else traced
            rounds += len(path) == 1
        elif step.expands:  # a run without tables: it hangs below the last node that leads to it
            while path and (step.expands in path or step.expands not in space.steps(path[-1])):
                path = path[:-1]
            path = [*path, step.expands]
        rows, costs = [], _costs_along(space, path)
        for depth, node in enumerate(path):
            values: Values = {_("depth"): str(depth), "g": numeral(costs[depth])}
            rows.append(Row(node, {_("length"): str(depth + 1)} if name == "DATALIST" else values))
        facts = (
            [equation("limit", rounds - 1)] if method.algorithm == "deepening" and rounds else []
        )
        table = Listing(name, rows[::-1] if name == "DATALIST" else rows, "order")
        yield Known([table], facts=facts, branch=path)


def _with_threshold(space: Space, steps: list[Step]) -> Iterator[Known]:
    threshold = space.h(space.start) or 0
    path: list[str] = []
    tried: set[tuple[str, ...]] = set()

    def f_of(way: list[str]) -> float:
        return _costs_along(space, way)[-1] + (space.h(way[-1]) or 0)

    def row(way: list[str]) -> Row:
        g, h = _costs_along(space, way)[-1], space.h(way[-1]) or 0
        return Row(way[-1], {"g": numeral(g), "h": numeral(h), "f": numeral(g + h)})

    for step in steps:
        if step.tables:
            threshold, path, tried = float(step.tables["THRESHOLD"][0]), [], set()
        while step.expands and path:
            way = [*path, step.expands]
            is_step = step.expands in space.steps(path[-1]) and step.expands not in path
            if is_step and tuple(way) not in tried and f_of(way) <= threshold + 1e-9:
                break
            path = path[:-1]
        path = [*path, step.expands] if step.expands else path or [space.start]
        tried.add(tuple(path))
        ways = [path[:n] for n in range(1, len(path) + 1)]
        onward = [[*path, it] for it in space.steps(step.expands or "") if it not in path]
        over = [row(way) for way in onward if f_of(way) > threshold + 1e-9]
        tables = [Listing(_("Path"), list(map(row, ways))), Listing(_("Over the threshold"), over)]
        notes = {way[-1]: f"f={numeral(f_of(way))}" for way in [*ways, *onward]}
        yield Known(tables, notes=notes, facts=[threshold_fact(threshold)], branch=path)


def threshold_fact(threshold: float | str) -> str:
    return equation(_("threshold"), threshold)
