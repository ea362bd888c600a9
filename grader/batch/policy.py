"""Due dates, late penalties and staff's adjustments: all that stands between score and mark."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import UTC, date, datetime, time, tzinfo
from decimal import ROUND_DOWN, Decimal
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from grader.batch.matching import Directory, Student
from grader.batch.people import HEADINGS, Person, plain_id
from grader.batch.tables import fold, heading, read_table
from grader.batch.times import parse_time
from grader.course.assignment import MAX_SCORE
from grader.errors import KitError

DAY = 24 * 60 * 60
ADJUSTMENT_HEADINGS = {
    "student": ("student", *HEADINGS["id"], "username", "email", *HEADINGS["name"]),
    "due": ("due", "duedate", "extension"),
    "submitted": ("submitted",),
    "score": ("score", "override"),
    "comment": ("comment", "comments"),
    "assignment": ("assignment",),
}


@dataclass(frozen=True, slots=True)
class Adjustment:
    due: datetime | None = None
    submitted: datetime | None = None
    score: Decimal | None = None
    comment: str | None = None


@dataclass(frozen=True, slots=True)
class Terms:
    """What applies to one student, whatever their score."""

    adjustment: Adjustment
    submitted: datetime | None
    # None: there is no due date, no work, or no usable time.
    days_late: int | None = None
    percent_off: Decimal = Decimal(0)
    time_unknown: bool = False

    def penalty(self, raw: Decimal) -> Decimal:
        return (raw * self.percent_off / 100).quantize(Decimal("0.01"), ROUND_DOWN)


@dataclass(frozen=True)
class LatePolicy:
    due: datetime | None = None
    zone: tzinfo | None = None
    percent_per_day: float = 0
    grace_minutes: float = 0
    max_days: float = math.inf

    @classmethod
    def read(cls, settings: Mapping[str, Any], assignment: str) -> "LatePolicy":
        own = settings.get("assignments", {}).get(assignment, {})
        due = own.get("due")
        if isinstance(due, date) and not isinstance(due, datetime):
            due = datetime.combine(due, time(23, 59, 59))
        try:
            due = None if due is None else parse_time(str(due))[0]
        except ValueError as error:
            raise KitError(f"course.toml: due = {own['due']} {error}.") from None
        zone = due.tzinfo if due else None
        try:
            zone = ZoneInfo(settings["timezone"]) if "timezone" in settings else zone
        except (KeyError, ValueError, OSError):
            name = settings["timezone"]
            message = f"course.toml: unknown timezone {name!r}. Write one like 'Asia/Shanghai'."
            raise KitError(message) from None
        return cls(due, zone, **settings.get("late", {}) | own.get("late", {}))

    def terms(self, student: Student, adjustment: Adjustment) -> Terms:
        work = student.attempts[-1] if student.attempts else None
        submitted = adjustment.submitted or (work.submitted if work else None)
        due = adjustment.due or self.due
        if not (work and due):
            return Terms(adjustment, submitted)
        if not submitted:
            if work.late is False:
                return Terms(adjustment, None, days_late=0)
            if work.late and adjustment.score is None:
                student.concerns.append(
                    "Canvas marks it late, but not how late, so nothing was taken off. "
                    "Give the time under `submitted` in the adjustments."
                )
            return Terms(adjustment, None, time_unknown=True)
        if not self.zone and bool(submitted.tzinfo) != bool(due.tzinfo):
            raise KitError(
                f"{student.key}: {submitted} and the due date {due} cannot be compared. "
                'Add a line such as timezone = "Asia/Shanghai" at the top of course.toml.'
            )
        seconds = self._instant(submitted) - self._instant(due)
        days = math.ceil(seconds / DAY) if seconds > self.grace_minutes * 60 else 0
        percent = 100 if days > self.max_days else days * Decimal(str(self.percent_per_day))
        return Terms(adjustment, submitted, days, Decimal(min(percent, 100)))

    def _instant(self, moment: datetime) -> int:
        return int(moment.replace(tzinfo=moment.tzinfo or self.zone or UTC).timestamp())


def read_adjustments(
    path: Path, students: Sequence[Student], assignment: str, encoding: str | None = None
) -> tuple[dict[str, Adjustment], list[str]]:
    """The adjustments by student, and a notice for whatever in the file was not applied."""

    def is_header(row: Sequence[str]) -> bool:
        return any(heading(cell) in ADJUSTMENT_HEADINGS["student"] for cell in row)

    table = read_table(path, is_header, "student, due, submitted, score, comment", encoding)
    columns = table.columns(ADJUSTMENT_HEADINGS)
    notices = [
        f"{table.name}: the column {name or index + 1!r} was not used. "
        "The columns are student, due, submitted, score and comment."
        for index, name in enumerate(table.header)
        if index not in columns.values()
        and heading(name) not in ADJUSTMENT_HEADINGS["student"]
        and any(row[index].strip() for row in table.rows.values())
    ]
    for line, cells in table.rows.items():
        if any(cell.strip() for cell in cells[len(table.header) :]):
            raise KitError(
                f"{table.name}, line {line}: more cells than the header has. "
                "Put quotes around a value that holds a comma."
            )
    by_key = {fold(student.key): [position] for position, student in enumerate(students)}
    directory = Directory([student.person for student in students])
    adjustments: dict[str, Adjustment] = {}
    for line, row in table.records(columns).items():
        where, who = f"{table.name}, line {line}", plain_id(row.get("student", ""))
        if fold(row.get("assignment", assignment)) != fold(assignment):
            continue
        found = by_key.get(fold(who)) or directory.find(Person(username=who, name=who)).found
        adjustment = _adjustment(row, where)
        if not found:
            notices.append(f"{where} was not applied: {who!r} is not exactly one student.")
        for position in found:
            key = students[position].key
            adjustments[key] = _combined(adjustments.get(key, Adjustment()), adjustment, where)
    return adjustments, notices


def _adjustment(row: Mapping[str, str], where: str) -> Adjustment:
    times = {}
    for column in row.keys() & {"due", "submitted"}:
        try:
            times[column] = parse_time(row[column])[0]
        except ValueError as error:
            raise KitError(
                f"{where}: {column} {row[column]!r} {error}. Write it as 2026-10-03 23:59."
            ) from None
    score = None
    if "score" in row:
        number = re.fullmatch(r"(\d+(?:[.,]\d\d?0*)?)\s*%?", fold(row["score"]))
        if not number or (score := Decimal(number[1].replace(",", "."))) > MAX_SCORE:
            raise KitError(
                f"{where}: score {row['score']!r} is not a number from 0 to {MAX_SCORE} "
                "with at most two decimals."
            )
    return Adjustment(times.get("due"), times.get("submitted"), score, row.get("comment"))


def _combined(first: Adjustment, second: Adjustment, where: str) -> Adjustment:
    for name in (field.name for field in fields(Adjustment)):
        old, new = getattr(first, name), getattr(second, name)
        if new is None or old == new:
            continue
        if old is not None and name != "comment":
            raise KitError(f"{where}: an earlier line gives this student another {name}, {old}.")
        changes: dict[str, Any] = {name: new if old is None else f"{old} {new}"}
        first = replace(first, **changes)
    return first
