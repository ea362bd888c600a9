"""The gradebook, and the same marks in Canvas's import format."""

import io
from collections.abc import Iterator, Sequence
from decimal import Decimal

from grader.batch.marks import Mark, number, sentences
from grader.batch.roster import CanvasColumn, Roster
from grader.batch.tables import CONTROLS, NUMBER, as_text, csv_bytes
from grader.course.assignment import MAX_SCORE, Assignment
from grader.errors import KitError
from grader.messages import _

COLUMNS = (
    *("student", "name", "score", "max_score", "status", "raw_score", "late_penalty", "days_late"),
    *("submitted", "extension", "override", "comment", "diagnoses", "notes", "email"),
    *("submission", "folder", "section"),
)
NUMERIC = {"score", "max_score", "raw_score", "late_penalty", "days_late", "override"}


def _rows(marks: Sequence[Mark]) -> Iterator[Sequence[str]]:
    yield COLUMNS
    for mark in marks:
        student, adjustment = mark.student, mark.terms.adjustment
        submitted, due = (
            time.isoformat(" ", "seconds") if time else ""
            for time in (mark.terms.submitted, adjustment.due)
        )
        row = {
            "student": student.key,
            "name": student.person.name,
            "score": number(mark.score),
            "max_score": number(MAX_SCORE),
            "status": mark.summary.status,
            "raw_score": number(mark.raw),
            "late_penalty": number(mark.penalty or None),
            "days_late": mark.days_late,
            "submitted": submitted,
            "extension": due,
            "override": number(adjustment.score),
            "comment": adjustment.comment or "",
            "diagnoses": " ".join(dict.fromkeys(it[1] for it in mark.summary.diagnoses)),
            "notes": sentences(mark.notes),
            "email": student.person.email,
            "submission": mark.work.entry if mark.work else "",
            "folder": f"students/{mark.folder}",
            "section": student.person.section,
        }
        yield [row[column] for column in COLUMNS]


def gradebook_csv(marks: Sequence[Mark]) -> bytes:
    return csv_bytes(map(as_text, row) for row in _rows(marks))


def gradebook_xlsx(marks: Sequence[Mark]) -> bytes:
    """Excel turns the id 0001 in a CSV file into 1. Here every cell has its type."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Gradebook")
    sheet.freeze_panes = "B2"
    for letter in "AB":
        sheet.column_dimensions[letter].width = 24

    def cell(column: str, text: str) -> object:
        if not text:
            return None
        if column in NUMERIC and NUMBER.fullmatch(text):
            return float(text)
        typed = WriteOnlyCell(sheet, CONTROLS.sub("\ufffd", text))
        typed.data_type = "s"
        return typed

    for row in _rows(marks):
        sheet.append(list(map(cell, COLUMNS, row)))
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def scaled(score: Decimal, maximum: float) -> str:
    return number(score * Decimal(str(maximum)) / MAX_SCORE)


def canvas_column(
    wanted: str | None, roster: Roster | None, assignment: Assignment
) -> CanvasColumn:
    """Only Canvas's own gradebook can tell what the assignment is out of there."""
    columns, name = roster.assignments if roster else [], wanted or assignment.written_title
    found = [it for it in columns if name in (it.heading, it.heading.rpartition(" (")[0])]
    if len(found) == 1:
        return found[0]
    if wanted and columns:
        known = "; ".join(column.heading for column in columns)
        raise KitError(_("--canvas must be one of the gradebook's columns: {known}.", known=known))
    return CanvasColumn(name, MAX_SCORE)


def canvas_csv(marks: Sequence[Mark], column: CanvasColumn) -> bytes:
    """A blank would erase a grade, and a stranger's name could match someone: both get no row."""
    rows = [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", column.heading]]
    for mark in marks:
        person = mark.student.person
        score = mark.for_export(person.canvas in column.entered)
        if score is not None and (person.canvas or not mark.student.unmatched):
            name, login = person.name or mark.student.key, person.username or person.email
            points = scaled(score, column.maximum)
            rows.append([name, person.canvas, person.id, login, person.section, points])
    return csv_bytes(map(as_text, row) for row in rows)
