"""What one call of a function did. The reference's runs and the student's have the same form."""

import builtins
import json
import re
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, NamedTuple

from grader import messages
from grader.messages import Message, Text, _, reworked
from grader.model.causes import CAUSES
from grader.model.values import decode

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
        if self.cell:
            return _("{file}, cell {cell}, line {line}", **vars(self))
        return _("{file}, line {line}", **vars(self))


@dataclass(frozen=True)
class Run:
    cause: str = ""  # a key of CAUSES; empty if the call returned
    detail: str = ""  # the exception, in Python's or the student's words
    order: list[str] = field(default_factory=list)
    tables: list[Snapshot] = field(default_factory=list)
    result: Any = None
    notes: dict[str, Any] = field(default_factory=dict)
    calls: int = 0
    tested_goal: bool = False
    traced: bool = False
    trace_fault: Text = ""
    kept_state: bool = False
    # The student's lines behind "order", "tables", "trace", "end" and "definition".
    places: dict[str, Any] = field(default_factory=dict, compare=False)
    journal: Any = field(default=None, compare=False, repr=False)  # see `read_journal`
    data: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)
    reason: Text = field(default="", compare=False)  # why an "absent" function cannot be called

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
                trace_fault=messages.from_json(data["trace_fault"]),
                kept_state=expect(data["kept_state"], bool),
                places=expect(data.get("places", {}), dict),
                journal=data.get("journal"),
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
        return json.dumps([self.cause, self.detail, repr(self.reason), self.data | {"calls": 0}])

    @property
    def returned(self) -> bool:
        return not self.cause

    def fault(self, *, hidden: bool = False) -> Message:
        """Why the call did not return. On a hidden case, student text could carry its input."""
        if self.cause == "exception":
            error = self.detail.partition(":")[0] if hidden else self.detail
            if not hidden or isinstance(getattr(builtins, error, None), type):
                return Message("cause.raised", "raised {error}", error=error)
        return CAUSES[self.cause]


_RECORDED = [it.name for it in fields(Run) if it.compare]


def expect(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise ValueError(f"expected {kind.__name__}")
    return value


def scrub(text: str, limit: int = 600) -> str:
    """Student text without memory addresses, which vary, and without broken surrogates."""
    return reworked(
        text, lambda it: _ADDRESS.sub("", it[:limit]).encode("utf-8", "replace").decode("utf-8")
    )


def _labels(value: Any) -> list[str]:
    # Anything but text raises here, and so does a broken surrogate, which would break a report.
    text = "".join(expect(value, list)).encode("utf-8")
    if len(text) > MAX_LABEL and max(map(len, value)) > MAX_LABEL:
        raise ValueError("expected labels")
    return list(value)


def _snapshot(after: Any, tables: Any) -> Snapshot:
    _labels(list(expect(tables, dict)))
    return Snapshot(expect(after, int), {name: _labels(table) for name, table in tables.items()})
