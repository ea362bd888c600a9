"""Reading the states out of OPEN and CLOSED, however a student keeps them."""

import re
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice, pairwise
from types import FrameType
from typing import Any

from grader.messages import Message
from grader.problems import State

MAX_ENTRIES = 20_000
MAX_NUMBERS = 400
_HOLDERS = (tuple, list, deque)


class Unreadable(Exception):
    """`trace` was given something that holds no state. The message says what to pass."""

    def __init__(self, message: Message | str) -> None:
        self.message = message


def _show(value: Any) -> str:
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", repr(value)[:1000])  # addresses vary
    return text if len(text) <= 120 else text[:120] + "..."


class Entries:
    """Knows every state that the problem has handed out, and finds them in table entries."""

    def __init__(self) -> None:
        self.labels: dict[State, str] = {}
        self.start = ""
        self.steps: set[tuple[str, str]] = set()  # from each expanded state to each successor

    def table(self, name: str, container: Any, root: str = "") -> list[str]:
        """`root` is the label at which the table's paths begin, if that is not the start."""
        if hasattr(container, "queue") and hasattr(container, "qsize"):
            container = container.queue
        elif hasattr(container, "get_nowait"):
            # A SimpleQueue cannot be looked into, so take everything out and put it back.
            queue, container = container, [container.get_nowait() for _ in range(container.qsize())]
            for entry in container:
                queue.put_nowait(entry)
        try:
            iterator = iter(container)
        except TypeError:
            raise Unreadable(
                Message(
                    "trace.no-container",
                    "{table} was {got}, which cannot be looped over. "
                    "Pass the list, set, dict or queue that holds the entries.",
                    table=name,
                    got=_show(container),
                )
            ) from None
        entries = list(islice(iterator, MAX_ENTRIES + 1))
        if len(entries) > MAX_ENTRIES:
            raise Unreadable(
                Message(
                    "trace.too-long",
                    "{table} held more than {most} entries.",
                    table=name,
                    most=f"{MAX_ENTRIES:,}",
                )
            )
        try:
            return [self.labels[entry] for entry in entries]  # bare states are the usual case
        except Exception:
            return [self._label(name, entry, root) for entry in entries]

    def numbers(self, tables: list[Any], frame: FrameType) -> dict[str, dict[str, float]]:
        """The g and f that the code itself holds for each state, where it says which is which.

        They are attributes of its nodes, or dicts so named in the frame that called `trace`.
        A "rank" is the number with which an entry of OPEN begins, as on a heap.
        """
        held: dict[str, dict[str, float]] = {"g": {}, "f": {}}
        with suppress(Exception):  # these only add to a picture
            for name, found in held.items():
                named = (frame.f_locals.get(it) for it in (name, name.upper(), f"{name}_score"))
                pairs = [pair for it in named if type(it) is dict for pair in it.items()]
                for table in tables[::-1]:  # OPEN last, and its first entries last of all
                    held_in = [*table.values()] if type(table) is dict else table
                    nodes = list(held_in)[::-1] if type(held_in) in (*_HOLDERS, set) else []
                    pairs += [(node, getattr(node, name, None)) for node in nodes]
                for node, value in pairs[-MAX_NUMBERS:]:
                    if type(value) in (int, float) and (label := self.node(node)) is not None:
                        found[label] = value
            waiting = getattr(tables[0], "queue", tables[0])
            for entry in list(waiting)[:MAX_NUMBERS] if type(waiting) in _HOLDERS else ():
                if type(entry) in _HOLDERS and type(entry[0]) in (int, float):
                    held.setdefault("rank", {})[self._label("", entry)] = entry[0]
        return held

    def pointers(self, name: str, parents: Any) -> list[str]:
        if not isinstance(parents, Mapping):
            raise Unreadable(
                Message(
                    "trace.no-dict",
                    "{table} was {got}. Pass a dict from each state to its parent state.",
                    table=name,
                    got=_show(parents),
                )
            )
        return [
            f"{self._label(name, child)}->{self._label(name, parent)}"
            for child, parent in islice(parents.items(), MAX_ENTRIES)
            if parent is not None
        ]

    def _label(self, name: str, entry: Any, root: str = "") -> str:
        found = self._find(entry, 3, root or self.start)
        if found is None:
            raise Unreadable(
                Message(
                    "trace.no-state",
                    "{table} held the entry {got}, in which no state of this problem was found. "
                    "An entry can be a state, an object with .state, a path of states from the "
                    "start, or a tuple that holds one of these.",
                    table=name,
                    got=_show(entry),
                )
            )
        return found

    def _find(self, entry: Any, depth: int, root: str) -> str | None:
        found = self.node(entry)
        if found is not None or not depth or not isinstance(entry, _HOLDERS) or not entry:
            return found
        parts = list(islice(entry, MAX_ENTRIES))
        inside = [self.node(part) for part in parts]
        if inside[0] == root and None not in inside and not self._is_own_parent(inside):
            return inside[-1]
        # A path of steps, such as [(state, action), ...], holds one state in each of its parts.
        steps = [self._step(part) for part in parts] if set(inside) == {None} else [None]
        if None not in steps and (steps[0] == root or self._is_walk([root, *steps])):
            return steps[-1]
        # An entry's own state comes before its parent's, though it may lie one level deeper.
        for part, found in zip(parts, inside, strict=True):
            if found is not None:
                return found
            own = self._step(part) if type(part) is tuple else None
            if own is not None and any(self._is_walk([it, own]) for it in inside):
                return own
        for part in parts[:10]:
            if (found := self._find(part, depth - 1, root)) is not None:
                return found
        return None

    def _step(self, part: Any) -> str | None:
        """The state in a tuple that holds just one, beside such things as an action and a cost."""
        if not isinstance(part, _HOLDERS) or len(part) > 6:
            return None
        nested = any(isinstance(it, _HOLDERS) and it and self.node(it) is None for it in part)
        states = [found for found in map(self.node, part) if found is not None]
        return states[0] if len(states) == 1 and not nested else None

    def _is_walk(self, labels: list[Any]) -> bool:
        return self.steps.issuperset(pairwise(labels))

    def _is_own_parent(self, labels: list[Any]) -> bool:
        """(start, parent), of a start that was generated again, is no path to the parent."""
        return len(labels) == 2 and self._is_walk(labels[::-1]) and not self._is_walk(labels)

    def node(self, entry: Any) -> str | None:
        if type(entry) is not str and type(entry) is not tuple:
            named = entry.get("state") if isinstance(entry, dict) else None
            entry = getattr(entry, "state", named)
            if type(entry) is not str and type(entry) is not tuple:
                return None
        try:
            return self.labels.get(entry)
        except TypeError:  # a tuple that holds a list
            return None
