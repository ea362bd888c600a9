"""Moodle's grading worksheet: it says who each participant is, and takes the marks back."""

import html
import re
from collections.abc import Sequence
from pathlib import Path

from grader.batch.exports import scaled
from grader.batch.layouts import Work
from grader.batch.marks import Mark
from grader.batch.matching import Directory
from grader.batch.people import HEADINGS, Person, plain_id
from grader.batch.tables import NUMBER, as_text, csv_bytes, read_table
from grader.batch.times import platform_time
from grader.errors import KitError

COLUMNS = {
    "identifier": ("identifier",),
    "name": ("fullname", "vollständigername", "全名", "姓名"),
    "id": ("idnumber", "学号"),
    "email": HEADINGS["email"],
    "group": ("group", "gruppe", "小组"),
    "grade": ("grade",),
    "maximum": ("maximumgrade",),
    "time": ("lastmodifiedsubmission",),
    "comment": ("feedbackcomments",),
}
FEWEST_COLUMNS = 5
EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
PARTICIPANT = re.compile(r"\D*(\d+)\D*")


class Worksheet:
    def __init__(self, path: Path, encoding: str | None = None) -> None:
        def is_header(row: Sequence[str]) -> bool:
            words = [cell for cell in row if cell.strip()]
            return len(words) >= FEWEST_COLUMNS and not any(map(NUMBER.fullmatch, words))

        self.table = read_table(path, is_header, "Identifier, Grade and Maximum grade", encoding)
        self.columns = {"identifier": 0} | self.table.columns(COLUMNS)
        rows = {
            line: row
            for line, row in self.table.rows.items()
            if PARTICIPANT.fullmatch(row[self.columns["identifier"]])
        }
        self.columns = _by_content(list(rows.values()), len(self.table.header)) | self.columns
        if not rows or not self.columns.keys() >= {"grade", "maximum"}:
            raise KitError(
                f"{path.name} is not a grading worksheet with participants and a maximum grade. "
                "In Moodle, choose Download grading worksheet. Scales are not supported."
            )
        records = self.table.records(self.columns)
        self.records = {line: records[line] for line in rows}
        self.people = [
            Person(
                id=plain_id(row.get("id", "")),
                name=row.get("name", ""),
                email=row.get("email", ""),
                moodle=re.sub(r"\D", "", row["identifier"]),
                group=row.get("group", ""),
            )
            for row in self.records.values()
        ]
        for line, row in self.records.items():
            if not NUMBER.fullmatch(maximum := row.get("maximum", "")):
                raise KitError(f"{path.name}, line {line}: the maximum {maximum!r} is no number.")

    def identify(self, works: Sequence[Work]) -> None:
        """A download has only names and numbers. The worksheet adds emails, teams and times."""
        directory, records = Directory(self.people), list(self.records.values())
        for work in works:
            if work.people[0].moodle and (match := directory.find(work.people[0])).certain:
                work.people = tuple(self.people[position] for position in match.found)
                work.submitted = platform_time(records[match.found[0]].get("time", ""))

    def filled(self, marks: Sequence[Mark]) -> tuple[bytes, list[str]]:
        """The teacher's own file with the marks in it, and a notice for each row left as it was."""
        directory = Directory([mark.student.person for mark in marks])
        rows, notices = [[as_text(cell) for cell in self.table.header]], []
        comment = self.columns.get("comment")
        for (line, record), person in zip(self.records.items(), self.people, strict=True):
            # Moodle stores the comment as it comes back, so the teacher's own is not touched.
            original = self.table.rows[line]
            row = [cell if i == comment else as_text(cell) for i, cell in enumerate(original)]
            rows.append(row)
            found = directory.find(person).found
            if len(found) != 1:
                notices.append(
                    f"moodle.csv has no mark for {person.key}, who is not in the gradebook."
                )
                continue
            mark = marks[found[0]]
            if (score := mark.score) is not None and not (mark.is_absence and "grade" in record):
                maximum = record["maximum"]
                grade = scaled(score, float(maximum.replace(",", ".")))
                row[self.columns["grade"]] = grade.replace(".", ",") if "," in maximum else grade
                added = html.escape(mark.explanation, quote=False)
                if comment is not None and added not in row[comment]:
                    row[comment] = as_text(f"{row[comment]} {added}".strip())
        return csv_bytes(rows), notices


def _by_content(rows: Sequence[Sequence[str]], width: int) -> dict[str, int]:
    """Headings are in the teacher's language, but the grade always comes before its maximum."""
    found: dict[str, int] = {}
    for index in range(1, width):
        cells = {row[index].strip() for row in rows}
        before = {row[index - 1].strip() for row in rows} - {""}
        if len(cells) == 1 and all(map(NUMBER.fullmatch, cells | before)):
            found |= {"grade": index - 1, "maximum": index}
        elif all(map(EMAIL.fullmatch, cells)):
            found["email"] = index
    return found
