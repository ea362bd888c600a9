"""What one call of a function did. The reference's runs and the student's have the same form."""

import builtins
import json
import re
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, NamedTuple

from grader.model.values import decode

# Why a call did not return: the test's outcome, and what to tell the student.
CAUSES = {
    "exception": ("error", "raised an exception"),
    "unwritten": ("error", "is not written yet: it raises NotImplementedError"),
    "exit": ("error", "called exit(); return a value instead"),
    "interrupt": ("error", "raised KeyboardInterrupt"),
    "input": ("error", "asked for input; everything it needs is in its arguments"),
    "recursion": ("error", "recursed without end (RecursionError)"),
    "oversized": ("error", "returned or recorded far too much data, or a value that holds itself"),
    "borrowed": ("error", "had grader.problems work out the answer; write that part yourself"),
    "died": ("error", "ended its process, as os._exit does"),
    "crashed": ("error", "crashed Python, as a segmentation fault does"),
    "garbled": ("error", "wrote over the grader's connection to it"),
    "disk": ("error", "wrote far too many files, or far too much into them"),
    "threads": ("error", "started hundreds of threads"),
    "budget": ("timeout", "was stopped after over ten times as many steps as this case needs"),
    "cpu": ("timeout", "ran out of CPU time, probably in a loop that never ends"),
    "blocked": ("timeout", "called get() on an empty queue, which waits for ever; test .empty()"),
    "wall": ("timeout", "ran out of time while sleeping or waiting"),
    "memory": ("memory", "ran out of memory, probably filling a list in a loop that never ends"),
    "skipped": ("not_run", "was not run on this case, because it hung on too many before it"),
    "absent": ("not_run", "could not be run"),
}
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
MAX_LABEL = 300


class Snapshot(NamedTuple):
    """The tables that `trace` was given, and how many expansions had happened by then."""

    after: int
    tables: dict[str, list[str]]


@dataclass(frozen=True)
class Location:
    file: str
    line: int
    cell: int | None = None
    text: str = ""

    def __str__(self) -> str:
        cell = f", cell {self.cell}" if self.cell else ""
        return f"{self.file}{cell}, line {self.line}"


@dataclass(frozen=True)
class Run:
    cause: str = ""  # a key of CAUSES; empty if the call returned
    detail: str = ""
    order: list[str] = field(default_factory=list)
    tables: list[Snapshot] = field(default_factory=list)
    result: Any = None
    notes: dict[str, Any] = field(default_factory=dict)
    calls: int = 0
    tested_goal: bool = False
    traced: bool = False
    trace_fault: str = ""
    kept_state: bool = False
    # The student's lines behind "order", "tables", "trace", "end" and "definition".
    places: dict[str, Any] = field(default_factory=dict, compare=False)
    data: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def from_json(cls, data: Any) -> "Run":
        """Raises ValueError on anything malformed: a student's process can send what it likes."""
        try:
            run = cls(
                cause=expect(data["cause"], str),
                detail=scrub(expect(data["detail"], str)),
                order=_labels(data["order"]),
                tables=[_snapshot(*pair) for pair in expect(data["tables"], list)],
                result=decode(data["result"]),
                notes=expect(decode(data["notes"]), dict),
                calls=expect(data["calls"], int),
                tested_goal=expect(data["tested_goal"], bool),
                traced=expect(data["traced"], bool),
                trace_fault=scrub(expect(data["trace_fault"], str)),
                kept_state=expect(data["kept_state"], bool),
                places=expect(data.get("places", {}), dict),
                data={name: data[name] for name in _RECORDED},
            )
        except (TypeError, KeyError, RecursionError) as error:
            raise ValueError("not a run") from error
        if run.cause and run.cause not in CAUSES:
            raise ValueError("not a run")
        return run

    @cached_property
    def identity(self) -> str:
        """Equal for runs that any suite must judge alike."""
        return json.dumps([self.cause, self.detail, self.data | {"calls": 0}])

    @property
    def returned(self) -> bool:
        return not self.cause

    def fault(self, *, hidden: bool = False) -> str:
        """Why the call did not return. On a hidden case, student text could carry its input."""
        text = CAUSES[self.cause][1]
        if self.cause == "exception":
            kind = self.detail.partition(":")[0]
            if not hidden:
                return f"raised {self.detail}"
            if isinstance(getattr(builtins, kind, None), type):
                return f"raised {kind}"
        return f"{text}: {self.detail}" if self.cause == "absent" else text


_RECORDED = [it.name for it in fields(Run) if it.compare]


def expect(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise ValueError(f"expected {kind.__name__}")
    return value


def scrub(text: str, limit: int = 600) -> str:
    """Student text without memory addresses, which vary, and without broken surrogates."""
    return _ADDRESS.sub("", text[:limit]).encode("utf-8", "replace").decode("utf-8")


def _labels(value: Any) -> list[str]:
    # Anything but text raises here, and so does a broken surrogate, which would break a report.
    text = "".join(expect(value, list)).encode("utf-8")
    if len(text) > MAX_LABEL and max(map(len, value)) > MAX_LABEL:
        raise ValueError("expected labels")
    return list(value)


def _snapshot(after: Any, tables: Any) -> Snapshot:
    _labels(list(expect(tables, dict)))
    return Snapshot(expect(after, int), {name: _labels(table) for name, table in tables.items()})
