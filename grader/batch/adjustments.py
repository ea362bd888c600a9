"""Staff's extensions, marks and comments. Whatever in their file is not applied is reported."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

from grader.batch import tables
from grader.batch.directory import Directory
from grader.batch.matching import Student
from grader.batch.people import compact, plain_id, spellings, with_digits
from grader.batch.roster import HEADINGS
from grader.batch.tables import Table, fold, heading
from grader.batch.times import BadTime, parse_time
from grader.course.assignment import MAX_SCORE
from grader.errors import KitError
from grader.messages import _

WHO = ("student", *HEADINGS["id"], "username", "email", *HEADINGS["student"], *HEADINGS["name"])
COLUMNS = {
    "student": WHO,
    "name": HEADINGS["name"],
    "due": ("due", "duedate", "extension", "截止时间", "截止日期", "延期", "延期至"),
    "submitted": ("submitted", "提交时间"),
    "score": ("score", "override", "分数", "成绩"),
    "comment": ("comment", "comments", "评语", "批语", "备注"),
    "assignment": ("assignment", "作业"),
}
# 3, A3, hw03, 作业3 and 第3次作业. Quiz 3 may be something else.
NUMBERED = re.compile(r"(?:a|assignment|hw|homework|作业|作業|第)?0*(\d+)(?:次(?:作业|作業)?)?")

# Every assignment of the course, with what else it is called.
Titles = Mapping[str, Sequence[str]]


@dataclass(frozen=True, slots=True)
class Adjustment:
    due: datetime | None = None
    submitted: datetime | None = None
    score: Decimal | None = None
    comment: str | None = None


def read_adjustments(
    path: Path,
    students: Sequence[Student],
    assignment: str,
    titles: Callable[[], Titles],
    encoding: str | None = None,
) -> tuple[dict[str, Adjustment], list[str]]:
    """The adjustments by student, and the notices."""

    def is_header(row: Sequence[str]) -> bool:
        return any(heading(cell) in WHO for cell in row)

    found = tables.parse_tables(path.name, tables.read_bytes(path), is_header, encoding)
    if not found:
        raise tables.no_header(path.name, "student, due, submitted, score, comment")
    table, columns = found[0], found[0].columns(COLUMNS)
    notices = list(_unused(found, columns))
    by_key = {fold(student.key): [position] for position, student in enumerate(students)}
    directory = Directory([student.person for student in students])
    adjustments: dict[str, Adjustment] = {}
    known = titles() if "assignment" in columns else {}
    for line, row in table.records(columns).items():
        meant = _assignments(row["assignment"], known) if "assignment" in row else [assignment]
        if len(meant) == 1 and meant != [assignment]:
            continue
        place, who = table.place(line), plain_id(row.get("student") or row.get("name", ""))
        if (adjustment := _adjustment(row, place)) == Adjustment():
            continue
        positions = by_key.get(fold(who)) or directory.find_written(who)
        named = directory.get("name", compact(row.get("name", "")))
        if len(meant) != 1:
            why = _("{text} is not exactly one assignment.", text=repr(row["assignment"]))
        elif not positions:
            why = _("{text} is not exactly one student.", text=repr(who))
        elif named and not any(_is_called(students[it], row["name"]) for it in positions):
            why = _("{student} is not {name}.", student=who, name=row["name"])
        else:
            for key in (students[position].key for position in positions):
                adjustments[key] = _combined(adjustments.get(key, Adjustment()), adjustment, place)
            continue
        notices.append(_("{place} was not applied: {why}", place=place, why=why))
    return adjustments, notices


def _is_called(student: Student, name: str) -> bool:
    return compact(name) in spellings(student.person.name)


def _unused(found: Sequence[Table], columns: Mapping[str, int]) -> Iterator[str]:
    table = found[0]
    for line, cells in table.rows.items():
        if any(cell.strip() for cell in cells[len(table.header) :]):
            raise KitError(
                _(
                    "{place}: more cells than the header has. "
                    "Put quotes around a value that holds a comma.",
                    place=table.place(line),
                )
            )
    for index, name in enumerate(table.header):
        is_known = index in columns.values() or heading(name) in (*WHO, *HEADINGS["section"])
        if not is_known and any(row[index].strip() for row in table.rows.values()):
            yield _(
                "{file}: the column {column} was not used. "
                "The columns are student, due, submitted, score and comment.",
                file=table.name,
                column=repr(name or index + 1),
            )
    for other in found[1:]:
        if other.rows:
            yield _(
                "{file}: the sheet {sheet} was not used. Only the first is read.",
                file=table.name,
                sheet=repr(other.sheet.title),
            )


def _assignments(text: str, titles: Titles) -> list[str]:
    """Those that the text could mean."""
    words = heading(text)
    if named := [name for name, others in titles.items() if words in map(heading, (name, *others))]:
        return named
    if not (number := NUMBERED.fullmatch(with_digits(heading(plain_id(text))))):
        return []
    return [name for name in titles if re.fullmatch(rf"\D*0*{number[1]}", name)]


def _adjustment(row: Mapping[str, str], place: str) -> Adjustment:
    times = {}
    for column in sorted(row.keys() & {"due", "submitted"}):
        try:
            times[column] = parse_time(row[column])[0]
        except BadTime as error:
            why = _(str(error), text=f"{column} {row[column]!r}")
            raise KitError(
                _("{place}: {why} Write it as 2026-10-03 23:59.", place=place, why=why)
            ) from None
    score = None
    if "score" in row:
        number = re.fullmatch(r"(\d+(?:[.,]\d\d?0*)?)\s*[%分]?", fold(row["score"]))
        if not number or (score := Decimal(number[1].replace(",", "."))) > MAX_SCORE:
            raise KitError(
                _(
                    "{place}: score {text} is not a number from 0 to {maximum} "
                    "with at most two decimals.",
                    place=place,
                    text=repr(row["score"]),
                    maximum=MAX_SCORE,
                )
            )
    return Adjustment(times.get("due"), times.get("submitted"), score, row.get("comment"))


def _combined(first: Adjustment, second: Adjustment, place: str) -> Adjustment:
    for name in (field.name for field in fields(Adjustment)):
        old, new = getattr(first, name), getattr(second, name)
        if new is None or old == new:
            continue
        if old is not None and name != "comment":
            raise KitError(
                _(
                    "{place}: an earlier line gives this student another {column}, {value}.",
                    place=place,
                    column=name,
                    value=old,
                )
            )
        changes: dict[str, Any] = {name: new if old is None else f"{old} {new}"}
        first = replace(first, **changes)
    return first
