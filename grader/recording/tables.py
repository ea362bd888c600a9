"""Reading the states out of OPEN and CLOSED, however a student keeps them."""

import re
from collections import deque
from collections.abc import Mapping
from itertools import islice
from typing import Any

from grader.messages import Message
from grader.problems import State

MAX_ENTRIES = 20_000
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
        found = self._node(entry)
        if found is not None or not depth or not isinstance(entry, _HOLDERS) or not entry:
            return found
        inside = [self._node(part) for part in islice(entry, MAX_ENTRIES)]
        if inside[0] == root and None not in inside:
            return inside[-1]
        for found in inside:
            if found is not None:
                return found
        for part in islice(entry, 10):
            if (found := self._find(part, depth - 1, root)) is not None:
                return found
        return None

    def _node(self, entry: Any) -> str | None:
        if type(entry) is not str and type(entry) is not tuple:
            named = entry.get("state") if isinstance(entry, dict) else None
            entry = getattr(entry, "state", named)
            if type(entry) is not str and type(entry) is not tuple:
                return None
        try:
            return self.labels.get(entry)
        except TypeError:  # a tuple that holds a list
            return None
