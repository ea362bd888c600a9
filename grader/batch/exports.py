"""The gradebook, and the marks in Canvas's import format."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from grader.batch.marks import Mark, sentences
from grader.batch.people import Person
from grader.batch.roster import CanvasColumn, Roster
from grader.batch.tables import Cell, as_text, csv_bytes, number
from grader.course.assignment import MAX_SCORE
from grader.course.rubric import Rubric
from grader.errors import KitError
from grader.messages import _

COLUMNS = (
    *("student", "name", "score", "max_score", "status", "raw_score", "late_penalty", "days_late"),
    *("submitted", "extension", "override", "comment", "diagnoses", "notes", "email"),
    *("submission", "folder", "section", "added"),
)
CANVAS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")


def gradebook(marks: Sequence[Mark], rubric: Rubric) -> Iterator[Sequence[Cell]]:
    yield [*COLUMNS, *(f"rubric:{part.name}" for part in rubric)]
    for mark in marks:
        student, adjustment = mark.student, mark.terms.adjustment
        submitted, due = (
            time.isoformat(" ", "seconds") if time else ""
            for time in (mark.terms.submitted, adjustment.due)
        )
        row: dict[str, Cell] = {
            "student": student.key,
            "name": student.person.name,
            "score": mark.score,
            "max_score": MAX_SCORE,
            "status": mark.summary.status,
            "raw_score": mark.raw,
            "late_penalty": mark.penalty or None,
            "days_late": mark.days_late if mark.terms.time_unknown else mark.terms.days_late,
            "submitted": submitted,
            "extension": due,
            "override": adjustment.score,
            "comment": adjustment.comment or "",
            "diagnoses": " ".join(dict.fromkeys(it[1] for it in mark.summary.diagnoses)),
            "notes": sentences(mark.notes),
            "email": student.person.email,
            "submission": mark.hand_in.entry,
            "folder": f"students/{student.folder}",
            "section": student.person.section,
            "added": adjustment.add,
        }
        yield [*(row[column] for column in COLUMNS), *map(mark.points, rubric)]


def scaled(score: Decimal, maximum: float) -> str:
    return number(score * Decimal(str(maximum)) / MAX_SCORE)


def canvas_column(wanted: str | None, roster: Roster | None, title: str) -> CanvasColumn:
    """Only Canvas's own gradebook can tell what the assignment is out of there."""
    columns, name = roster.assignments if roster else [], wanted or title
    found = [it for it in columns if name in (it.heading, it.heading.rpartition(" (")[0])]
    if len(found) == 1:
        return found[0]
    if wanted and columns:
        known = "; ".join(column.heading for column in columns)
        raise KitError(_("--canvas must be one of the gradebook's columns: {known}.", known=known))
    return CanvasColumn(name, MAX_SCORE)


def canvas_csv(marks: Sequence[Mark], column: CanvasColumn) -> bytes:
    """A blank would erase a grade, and a stranger's name could match someone: both get no row."""
    rows = [[*CANVAS, column.heading]]
    for mark in marks:
        person = mark.student.person
        score = mark.for_export(person.canvas in column.entered)
        if score is not None and (person.canvas or not mark.student.unmatched):
            rows.append([*canvas_student(person, mark.student.key), scaled(score, column.maximum)])
    return csv_bytes(map(as_text, row) for row in rows)


def canvas_student(person: Person, key: str) -> list[str]:
    login = person.username or person.email
    return [person.name or key, person.canvas, person.id, login, person.section]
