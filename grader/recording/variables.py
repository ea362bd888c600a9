"""Reading what a running search holds for each node, under the names that its own code uses."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from math import inf
from types import FrameType, FunctionType, ModuleType
from typing import Any

from grader.recording.tables import Entries, Unreadable

MAX_ITEMS = 150  # of one container
MAX_NAME = 30
_SEQUENCES = (tuple, list, deque)
Cells = dict[str, str]


def numeral(value: Any) -> str | None:
    if type(value) not in (int, float) or (abs(value) > 1e100 and abs(value) != inf):
        return None
    return f"{value + 0:.7g}".replace("inf", "∞")


class Variables:
    def __init__(self, entries: Entries) -> None:
        self._entries = entries
        self.work = 0  # the values read so far

    def node(self, value: Any) -> str | None:
        """A problem that has registered no states, such as a game, has strings for them."""
        if not self._entries.labels:
            state = value if type(value) is str else _members(value).get("state")
            return state[:40] if type(state) is str else None
        return self._entries.node(value)

    def subject(self, value: Any) -> str | None:
        """The node that a state, an entry of OPEN or a path stands for."""
        if (found := self.node(value)) is not None or type(value) not in _SEQUENCES:
            return found
        try:
            return self._entries.table("", [value])[0] if len(value) <= MAX_ITEMS else None
        except Unreadable:
            return None

    def called_for(self, frame: FrameType) -> str | None:
        """The node among a call's arguments. A path may run either way from the start."""
        code, names = frame.f_code, frame.f_locals
        given = (names.get(name) for name in code.co_varnames[: code.co_argcount])
        return next((it for it in map(self.subject, given) if it is not None), None)

    def read(self, frames: list[FrameType], tables: dict[str, Any]) -> dict[str, Any]:
        """`frames` are the student's, outermost first. `tables` is what `trace` was given."""
        nodes: dict[str, Cells] = {}
        parents: dict[str, str] = {}
        numbers: Cells = {}
        stack: list[str] = []
        containers: dict[int, tuple[str, Any]] = {}
        for frame in frames:
            own: Cells = {}
            for name, value in _named(frame.f_locals):
                if (text := numeral(value)) is not None:
                    own[name] = text
                elif isinstance(value, dict | list | deque):
                    containers.setdefault(id(value), (name, value))
            numbers |= own
            self.work += len(own)
            if (node := self.called_for(frame)) is not None:
                stack += [node] * (stack[-1:] != [node])
                shared = frame.f_code.co_freevars
                nodes.setdefault(node, {}).update({k: own[k] for k in own if k not in shared})
        for name, container in containers.values():
            for key, value in islice(container.items(), MAX_ITEMS) if _is_dict(container) else ():
                if (node := self.node(key)) is not None:
                    cells, parent = self._about(node, value, name)
                    nodes.setdefault(node, {}).update(cells)
                    parents |= {node: parent} if parent and node not in parents else {}
        lists = [it for _, it in containers.values() if not _is_dict(it)]
        return {
            "nodes": {node: cells for node, cells in nodes.items() if cells},
            "parents": parents,
            "numbers": numbers,
            "stack": stack,
            "entries": {name: self._rows(name, it, lists) for name, it in tables.items()},
        }

    def _rows(self, name: str, table: Any, lists: list[Any]) -> list[Any]:
        """If `trace` got bare states for OPEN, the entries behind them may be in a variable."""
        table = getattr(table, "queue", table)
        if not isinstance(table, (*_SEQUENCES, set)):
            return []
        rows = self._described(table)
        if name == "OPEN" and rows and not any(cells or parent for _, cells, parent in rows):
            waiting = {node for node, _, _ in rows}
            for other in (self._described(it) for it in lists if it is not table):
                if waiting <= {node for node, cells, _ in other if cells}:
                    return other
        return [row for row in rows if row[1] or row[2]]

    def _described(self, table: Any) -> list[Any]:
        found = [(self.subject(it), it) for it in islice(table, MAX_ITEMS)]
        if all(type(it) in _SEQUENCES and it and numeral(it[0]) for _, it in found):
            found.sort(key=lambda pair: pair[1][0])  # of a node's entries, a heap gives this first
        return [[node, *self._about(node, it, "entry")] for node, it in found if node is not None]

    def _about(self, node: str, value: Any, name: str, depth: int = 2) -> tuple[Cells, str]:
        """The numbers in a value that is kept for a node, and the parent that it names."""
        self.work += 1
        if (text := numeral(value)) is not None:
            return {name: text}, ""
        found = self.node(value)
        if found is not None and (found != node or type(value) in (str, tuple)):
            return {}, found if (found, node) in self._entries.steps else ""
        parts = list(_members(value).items())
        if not parts and type(value) in _SEQUENCES and value:
            if None not in (path := [self.node(it) for it in islice(value, MAX_ITEMS)]):
                return self._about_path(node, list(filter(None, path)), name)
            parts = [(f"{name}[{n}]", it) for n, it in enumerate(islice(value, 6))]
            parts = parts if type(value) is tuple or name == "entry" else []
        cells: Cells = {}
        parent = ""
        for key, part in parts[:8] if depth else ():
            more, named = self._about(node, part, key[:MAX_NAME], depth - 1)
            cells, parent = cells | more, parent or named
        return cells, parent

    def _about_path(self, node: str, path: list[str], name: str) -> tuple[Cells, str]:
        if not self._entries.labels:  # such as the children of a marked connector
            return {name: " & ".join(path[:8])}, ""
        before = [it for it in path if it != node][-1:]
        return {}, before[0] if before and (before[0], node) in self._entries.steps else ""


def _is_dict(value: Any) -> bool:
    return isinstance(value, dict)


def _members(value: Any) -> dict[str, Any]:
    """An object's own data. Properties are code, and are left alone."""
    kind = type(value)
    if kind is dict:
        return {k: it for k, it in value.items() if type(k) is str} if "state" in value else {}
    if kind.__module__ == "builtins" or isinstance(value, type | ModuleType | FunctionType):
        return {}
    names = getattr(kind, "_fields", None) or getattr(kind, "__slots__", None)
    return (
        {it: getattr(value, it, None) for it in names} if names else getattr(value, "__dict__", {})
    )


def _named(variables: Any) -> Iterator[tuple[str, Any]]:
    """The variables, and the members of objects among them that are neither nodes nor ours."""
    for name, value in list(variables.items()):
        if name.startswith("_"):
            continue
        yield name[:MAX_NAME], value
        members = {} if type(value).__module__.startswith(("grader", "driver")) else _members(value)
        for member, inner in members.items() if "state" not in members else ():
            if type(value).__module__ != "queue" or member == "queue":
                yield f"{name}.{member}".removeprefix("self.")[:MAX_NAME], inner
