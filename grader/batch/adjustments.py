"""Staff's extensions, marks and comments. Whatever in their file is not applied is reported."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from itertools import count, takewhile
from typing import Any

from grader.batch import tables
from grader.batch.directory import Directory
from grader.batch.people import Person, compact, plain_id, spellings, with_digits
from grader.batch.roster import HEADINGS
from grader.batch.tables import Table, as_text, csv_bytes, fold, heading, number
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
    "add": ("add", "bonus", "加分"),
    "comment": ("comment", "comments", "评语", "批语", "备注"),
    "assignment": ("assignment", "作业"),
}
# 3, A3, hw03, 作业3 and 第3次作业. Quiz 3 may be something else.
NUMBERED = re.compile(r"(?:a|assignment|hw|homework|作业|作業|第)?0*(\d+)(?:次(?:作业|作業)?)?")

# Every assignment of the course, with what else it is called.
Titles = Mapping[str, Sequence[str]]
# By student and field.
Cells = dict[tuple[str, str], str]


@dataclass(frozen=True, slots=True)
class Adjustment:
    due: datetime | None = None
    submitted: datetime | None = None
    score: Decimal | None = None
    comment: str | None = None
    add: Decimal | None = None

    @classmethod
    def of(cls, texts: Mapping[str, str]) -> "Adjustment":
        """From what `texts` gave."""
        values: dict[str, Any] = {it: _READERS[it](texts[it]) for it in FIELDS if it in texts}
        return cls(**values)

    def texts(self) -> dict[str, str]:
        """The same for equal values, however they were written."""
        values = ((name, getattr(self, name)) for name in FIELDS)
        return {
            name: number(it) if isinstance(it, Decimal) else str(it)
            for name, it in values
            if it is not None
        }


_READERS: dict[str, Callable[[str], object]] = {
    "due": datetime.fromisoformat,
    "submitted": datetime.fromisoformat,
    "score": Decimal,
    "comment": str,
    "add": Decimal,
}
FIELDS = tuple(_READERS)


class AdjustmentsFile:
    def __init__(
        self,
        name: str,
        data: bytes,
        people: Mapping[str, Person],
        assignment: str,
        titles: Titles,
        encoding: str | None = None,
        renamed: Mapping[str, str] | None = None,
    ) -> None:
        """`people` is by key, and `renamed` leads from earlier keys to those."""
        found = tables.parse_tables(name, data, _is_header, encoding)
        if not found:
            raise tables.no_header(name, "student, due, submitted, score, comment")
        self.table, self.columns = found[0], found[0].columns(COLUMNS)
        self.notices = list(_unused(found, self.columns))
        self.by_student: dict[str, Adjustment] = {}
        self._assignment, self._people = assignment, people
        self._keys = {fold(old): new for old, new in (renamed or {}).items() if new in people}
        self._keys |= {fold(key): key for key in people}
        self._students_on: dict[int, list[str]] = {}
        for line, row in self.table.records(self.columns).items():
            meant = _assignments(row["assignment"], titles) if "assignment" in row else [assignment]
            if len(meant) == 1 and meant != [assignment]:
                continue
            place = self.table.place(line)
            if (adjustment := read_adjustment(row, place)) == Adjustment():
                continue
            keys, why = self._whose(row)
            if len(meant) != 1:
                why = _("{text} is not exactly one assignment.", text=repr(row["assignment"]))
            if why:
                self.notices.append(_("{place} was not applied: {why}", place=place, why=why))
                continue
            self._students_on[line] = keys
            for key in keys:
                earlier = self.by_student.get(key, Adjustment())
                self.by_student[key] = _combined(earlier, adjustment, place)

    @cached_property
    def _directory(self) -> Directory:
        return Directory(list(self._people.values()))

    def _whose(self, row: Mapping[str, str]) -> tuple[list[str], str]:
        written = row.get("student") or row.get("name", "")
        who, name = plain_id(written), compact(row.get("name", ""))
        if key := self._keys.get(fold(written)) or self._keys.get(fold(who)):
            keys = [key]
        else:
            every = list(self._people)
            keys = [every[position] for position in self._directory.find_written(who)]
        if not keys:
            return [], _("{text} is not exactly one student.", text=repr(who))
        is_called = not name or any(name in spellings(self._people[it].name) for it in keys)
        if not is_called and self._directory.get("name", name):
            return [], _("{student} is not {name}.", student=who, name=row["name"])
        return keys, ""

    def cells(self) -> Cells:
        each = self.by_student.items()
        return {(key, name): text for key, it in each for name, text in it.texts().items()}

    def changed(self, changes: Mapping[tuple[str, str], str | None]) -> bytes:
        """As CSV. A line that no change concerns stays as it is, understood or not."""
        header, columns = list(self.table.header), dict(self.columns)
        for name in ("student", *(name for _key, name in changes)):
            if name not in columns:
                columns[name] = len(header)
                header.append(name)
        rows = {
            line: [*row, *[""] * len(header)][: len(header)]
            for line, row in self.table.rows.items()
        }
        wanted, present, emptied = dict(changes), self.cells(), set()
        for line, keys in self._students_on.items():
            for name in FIELDS:
                if any((key, name) in changes for key in keys) and rows[line][columns[name]]:
                    rows[line][columns[name]] = ""
                    emptied.add(line)
                    # The rest of a group keep the value, each on a line of their own.
                    wanted = {(key, name): present.get((key, name)) for key in keys} | wanted
        own = {keys[0]: line for line, keys in self._students_on.items() if len(keys) == 1}
        fresh = count(max(self.table.sheet.rows) + 1)
        for (key, name), text in wanted.items():
            if text is not None:
                if key not in own:
                    own[key] = next(fresh)
                    cells = {"student": key, "assignment": self._assignment}
                    by_index = {columns[it]: cells[it] for it in cells if it in columns}
                    rows[own[key]] = [by_index.get(index, "") for index in range(len(header))]
                rows[own[key]][columns[name]] = text
        naming = {columns.get(it) for it in ("student", "name", "assignment")}
        for line in emptied:
            if not any(cell for index, cell in enumerate(rows[line]) if index not in naming):
                del rows[line]
        lines = self.table.sheet.rows.values()
        above = takewhile(lambda row: row != self.table.header, lines)
        return csv_bytes(map(as_text, row) for row in (*above, header, *rows.values()))


def _is_header(row: Sequence[str]) -> bool:
    return any(heading(cell) in WHO for cell in row)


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
                "The columns are student, due, submitted, score, add and comment.",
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
    if not (numbered := NUMBERED.fullmatch(with_digits(heading(plain_id(text))))):
        return []
    return [name for name in titles if re.fullmatch(rf"\D*0*{numbered[1]}", name)]


def read_adjustment(row: Mapping[str, str], place: str) -> Adjustment:
    """From cells as a person filled them in."""
    values: dict[str, Any] = {"comment": row.get("comment")}
    for column in sorted(row.keys() & {"due", "submitted"}):
        try:
            values[column] = parse_time(row[column])[0]
        except BadTime as error:
            why = _(str(error), text=f"{column} {row[column]!r}")
            raise KitError(
                _("{place}: {why} Write it as 2026-10-03 23:59.", place=place, why=why)
            ) from None
    for column, least in (("score", 0), ("add", -MAX_SCORE)):
        if column in row:
            values[column] = read_points(row[column], f"{place}: {column}", least, MAX_SCORE)
    return Adjustment(**values)


def read_points(text: str, what: str, least: float, most: float) -> Decimal:
    """Where points cannot be taken off, +5 is refused: it may be meant as five more."""
    sign = "[+-]?" if least < 0 else ""
    found = re.fullmatch(rf"({sign}\d+(?:[.,]\d\d?0*)?)\s*[%分]?", fold(text).replace("−", "-"))
    if not found or not least <= float(points := Decimal(found[1].replace(",", "."))) <= most:
        raise KitError(
            _(
                "{what} {text} is not a number from {least} to {most} with at most two decimals.",
                what=what,
                text=repr(text),
                least=least,
                most=most,
            )
        )
    return points


def _combined(first: Adjustment, second: Adjustment, place: str) -> Adjustment:
    for name in FIELDS:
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
