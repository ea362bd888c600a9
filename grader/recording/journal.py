"""Following a call line by line, for a replay. No run that earns marks is followed."""

import dis
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from grader.recording.tables import Entries
from grader.recording.variables import Variables, numeral

# The journal ends at whichever comes first, and the call goes on at full speed.
MAX_LINES, MAX_VALUES = 2500, 5000
MAX_SEARCHED = 40_000  # lines, in all the calls that come before the wanted one
_NOT_THE_STUDENTS = sys.stdlib_module_names | {"grader", "driver", "numpy"}


class Journal:
    """`wanted` is the outcome of the call to keep, if the driver makes many."""

    def __init__(self, entries: Entries, wanted: Any = None) -> None:
        self._variables, self._wanted = Variables(entries), wanted
        self._places: dict[tuple[str, int], int] = {}
        self._lines: list[int] = []
        self._events: list[list[Any]] = []
        self._running: dict[FrameType, int] = {}  # the student's frames, each with its last line
        self._lengths: dict[int, int] = {}  # of the lists in their variables, by id
        self._grown: list[tuple[int, list[Any]]] = []
        self._searched = 0
        self._is_open = True

    @contextmanager
    def following(self) -> Iterator[None]:
        before = sys.gettrace()
        sys.settrace(self._enter)
        try:
            yield
        finally:
            sys.settrace(before)

    def to_json(self) -> dict[str, Any]:
        return {"places": list(self._places), "lines": self._lines, "events": self._events}

    def note(
        self, kind: str, node: str = "", index: int = -1, tables: dict[str, Any] | None = None
    ) -> None:
        """An event at the line now running. `index` is its place in the run's order or tables."""
        if not self._is_open or not self._running:
            return
        held = None
        if index >= 0:
            with suppress(Exception):  # an object of the student's may do anything when asked
                held = self._variables.read(list(self._running)[-40:], tables or {})
        self._events.append(self._event(kind, node, next(reversed(self._running)), index, held))

    def is_wanted(self, outcome: Any) -> bool:
        """After each of many calls. The journal forgets any other, and starts again."""
        first = outcome[:1] if isinstance(outcome, tuple) else ()
        if self._wanted in (outcome, *first):
            return True
        self._searched += len(self._lines)
        self._lines, self._events, self._grown, self._lengths = [], [], [], {}
        self._is_open, self._variables.work = self._searched < MAX_SEARCHED, 0
        self._running.clear()
        sys.settrace(self._enter if self._is_open else None)
        return False

    def _event(self, kind: str, node: str, frame: FrameType, index: int, held: Any) -> list[Any]:
        return [kind, node, len(self._lines), self._place(frame), index, held]

    def _place(self, frame: FrameType) -> int:
        place = frame.f_code.co_filename, self._running[frame]
        return self._places.setdefault(place, len(self._places))

    def _enter(self, frame: FrameType, event: str, argument: Any) -> Any:
        name, module = frame.f_code.co_name, str(frame.f_globals.get("__name__", "driver"))
        # A comprehension, a key or a comparison is part of the line that uses it.
        if name.startswith(("<", "__")) or not self._is_open:
            return None
        if module.partition(".")[0] in _NOT_THE_STUDENTS:
            return None
        self._running[frame] = 0
        return self._step

    def _step(self, frame: FrameType, event: str, argument: Any) -> Any:
        if not self._is_open or frame not in self._running:
            return None
        with suppress(Exception):
            self._after_line(frame)
            if event == "return":
                self._returned(frame, argument)
        if event == "return":
            del self._running[frame]
        elif event == "line":
            self._running[frame] = frame.f_lineno or 0
            self._lines.append(self._place(frame))
        if len(self._lines) > MAX_LINES or self._variables.work > MAX_VALUES:
            self._events.append(["cut", "", len(self._lines), self._lines[-1], -1, None])
            self._is_open = False
            sys.settrace(None)
        return self._step

    def _after_line(self, frame: FrameType) -> None:
        """Notes the node that the line has put in a variable, and the lists that it made longer."""
        for name in _stored(frame.f_code).get(self._running[frame], ()):
            if (node := self._variables.subject(frame.f_locals.get(name))) is not None:
                self._events.append(self._event("hold", node, frame, -1, None))
                break
        for value in list(frame.f_locals.values()) if self._wanted is not None else ():
            if type(value) is list and self._lengths.get(id(value)) != len(value):
                self._lengths[id(value)] = len(value)
                numbers = {k: text for k, it in frame.f_locals.items() if (text := numeral(it))}
                entry = self._event("entry", "", frame, len(value) - 1, {"numbers": numbers})
                self._grown.append((id(value), entry))

    def _returned(self, frame: FrameType, value: Any) -> None:
        if len(self._running) == 1:
            self._events += [event for which, event in self._grown if which == id(value)]
            held = self._variables.read([frame], {})
            self._events.append(self._event("return", "", frame, -1, held))
            return
        number = numeral(value[0] if type(value) is tuple and value else value)
        if number and (node := self._variables.called_for(frame)) is not None:
            self._events.append(self._event("value", node, frame, -1, {"numbers": {"": number}}))


@lru_cache(maxsize=256)
def _stored(code: CodeType) -> dict[int, list[str]]:
    """The variables that each line assigns to."""
    names: dict[int, list[str]] = {}
    for it in dis.get_instructions(code):
        if it.opname.startswith(("STORE_FAST", "STORE_DEREF")) and it.positions:
            # Since Python 3.13, one instruction may store two variables, or store one and load one.
            both = it.argval if isinstance(it.argval, tuple) else (it.argval,)
            names.setdefault(it.positions.lineno or 0, []).extend(both[: it.opname.count("STORE")])
    return names
