"""What the ledger's standing entries say of one student."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal

import msgspec

from grader.batch.adjustments import FIELDS, Adjustment, read_adjustment
from grader.batch.ledger import Entry

# An entry's field is one of the adjustments' columns, or one of these.
PART = "part:"  # and its name; the value is `Marked` as JSON
OWNER = "owner"  # of unmatched work: the student's key
CHECKED = "checked"  # the digest of the concerns that a person has dealt with
PAIR = "pair:"  # and the other student's key; the value is one of the next
COPIED, INDEPENDENT = "copied", "independent"


@dataclass(frozen=True, slots=True)
class Marked:
    points: Decimal
    out_of: Decimal
    comments: tuple[str, ...] = ()
    reports: str = ""  # the digest of those that the marker had

    def text(self) -> str:
        return msgspec.json.encode(self).decode()

    @classmethod
    def of(cls, text: str) -> "Marked":
        return msgspec.json.decode(text, type=cls)


@dataclass(frozen=True, slots=True)
class Decided:
    adjustment: Adjustment = field(default_factory=Adjustment)
    parts: dict[str, Marked] = field(default_factory=dict)
    # By field. One in conflict has no value.
    values: dict[str, str] = field(default_factory=dict)
    standing: Mapping[str, Sequence[Entry]] = field(default_factory=dict)
    conflicts: tuple[str, ...] = ()

    @classmethod
    def of(cls, standing: Mapping[str, Sequence[Entry]]) -> "Decided":
        conflicts = tuple(name for name, each in standing.items() if _differ(each))
        last = {name: each[-1].value for name, each in standing.items() if name not in conflicts}
        values = {name: value for name, value in last.items() if value is not None}
        parts = {
            name.removeprefix(PART): Marked.of(value)
            for name, value in values.items()
            if name.startswith(PART)
        }
        return cls(Adjustment.of(values), parts, values, standing, conflicts)

    def reason(self, name: str) -> str:
        return self.standing[name][-1].why if name in self.values else ""

    def seen(self, name: str) -> tuple[str, ...]:
        return tuple(entry.id for entry in self.standing.get(name, ()))


def _differ(entries: Sequence[Entry]) -> bool:
    return len({entry.value for entry in entries}) > 1


def check(entry: Entry) -> None:
    """For an entry from elsewhere. Raises ValueError or KitError unless marks can be made of it."""
    texts = (entry.student, entry.field, entry.value or "", entry.who, entry.why, *entry.replaces)
    if not all(isinstance(it, str) for it in (*texts, entry.id, entry.at)):
        raise ValueError(entry.id)
    datetime.fromisoformat(entry.at)
    if entry.value is not None and entry.field in FIELDS:
        read_adjustment({entry.field: entry.value}, entry.student)
        Adjustment.of({entry.field: entry.value})
    elif entry.value is not None and entry.field.startswith(PART):
        marked = Marked.of(entry.value)
        if not 0 <= float(marked.points) <= float(marked.out_of) <= 100 or not marked.out_of:
            raise ValueError(entry.value)
