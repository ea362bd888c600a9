"""The term as tables: for the registry, and for Canvas's and Moodle's gradebooks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import starmap
from pathlib import Path

from grader.batch import tables
from grader.batch.book import Book
from grader.batch.decisions import COPIED
from grader.batch.exports import CANVAS, canvas_student, scaled
from grader.batch.marks import STATUSES, Mark, concerned, exact, sentences
from grader.batch.people import plain_id
from grader.batch.tables import Cell, as_text, csv_bytes, number, typed_csv, xlsx_bytes
from grader.errors import KitError
from grader.messages import _
from grader.term.totals import Term

Rows = Iterator[Sequence[Cell]]
WHO = ("student", "name", "section")


def term_rows(term: Term) -> Rows:
    yield *WHO, *term.books, "total", "notes"
    for it in term.students:
        who = it.key, it.person.name, it.person.section
        yield *who, *it.scores.values(), it.total, sentences(list(it.notes))


def workbook(term: Term) -> bytes:
    sheets = {_("Term"): term_rows(term)}
    sheets |= {name: _assignment(book) for name, book in term.books.items()}
    sheets |= {_("Weights"): _weights(term), _("Sections"): _sections(term)}
    return xlsx_bytes(sheets | {_("Needs a person"): _concerns(term)})


def function_points(book: Book, passed: str) -> dict[str, Decimal]:
    """Of the code's own 100."""
    points: dict[str, float] = defaultdict(float)  # quarters, so the sums are exact
    for test, outcome in zip(book.record.tests, passed, strict=True):
        points[test.function] += test.points * (outcome == "1")
    return {function: exact(it) for function, it in points.items()}


def _assignment(book: Book) -> Rows:
    rubric, most = book.record.rubric, function_points(book, "1" * len(book.record.tests))
    functions = [f"{name} ({number(points)})" for name, points in most.items()]
    code = f"{_('code')} ({number(100 - sum(part.weight for part in rubric))})"
    parts = [code, *(f"{part.title} ({number(part.weight)})" for part in rubric)] * bool(rubric)
    yield (
        *(_("student"), _("name"), _("section"), *functions, _("raw_score"), *parts),
        *(_("late_penalty"), _("added"), _("override"), _("score"), _("status"), _("notes")),
    )
    for mark in book.marks:
        row, adjustment = mark.student, mark.terms.adjustment
        earned = function_points(book, mark.summary.passed).values()
        yield (
            *(row.key, row.person.name, row.person.section),
            *(None if mark.raw is None else it for it in earned),
            mark.raw,
            *([mark.code_points, *map(mark.points, rubric)] if rubric else []),
            *(mark.penalty or None, adjustment.add, adjustment.score, mark.for_export()),
            _(STATUSES[mark.summary.status]),
            sentences([*mark.notes, *mark.adjusted]),
        )


def _weights(term: Term) -> Rows:
    yield _("Assignment"), _("Title"), _("Weight"), _("Share of the total (%)")
    for name, book in term.books.items():
        yield name, book.title, term.weights[name], term.shares[name]


def _sections(term: Term) -> Rows:
    yield _("Section"), _("Students"), _("With a total"), _("Mean"), _("Median")
    for it in term.sections():
        yield it.name, it.size, len(it.totals), it.mean, it.median


def _concerns(term: Term) -> Rows:
    yield _("Assignment"), _("Student"), _("Notes")
    yield from (("", "", notice) for notice in term.notices())
    yield from left_to_do(term)


def left_to_do(term: Term) -> Iterator[tuple[str, str, str]]:
    """In each assignment: its name, a student's key or none, and what there is to look at."""
    for name, book in term.books.items():
        yield from ((name, "", notice) for notice in book.notices())
        yield from ((name, it.student.key, sentences(it.concerns)) for it in concerned(book.marks))
        for flag in book.marking.flags:
            is_acted_on = any(
                it.is_overridden or it.terms.adjustment.add for it in (flag.a, flag.b)
            )
            if flag.verdict == COPIED and not is_acted_on:
                pair = f"{flag.a.student.key}, {flag.b.student.key}"
                yield name, pair, _("Judged a copy, but neither mark was changed.")


def canvas_csv(term: Term) -> bytes:
    """A blank would erase a grade, so a student with a mark that is not to be sent has no row."""
    columns = {name: book.record.platforms.canvas for name, book in term.books.items()}
    rows = [[*CANVAS, *(it.heading for it in columns.values()), _("Term total")]]
    left_out = set(left_out_of_canvas(term))
    for student in term.students:
        if student.key not in left_out:
            points = (
                scaled(student.scores[name] or Decimal(), it.maximum)
                for name, it in columns.items()
            )
            rows.append(
                [*canvas_student(student.person, student.key), *points, number(student.total)]
            )
    return csv_bytes(map(as_text, row) for row in rows)


def left_out_of_canvas(term: Term) -> list[str]:
    def is_kept_back(name: str, mark: Mark) -> bool:
        entered = term.books[name].record.platforms.canvas.entered
        return mark.for_export(mark.student.person.canvas in entered) is None

    return [it.key for it in term.students if any(starmap(is_kept_back, it.marks.items()))]


def moodle_csv(term: Term) -> bytes:
    """For its gradebook's import, where staff map the columns."""
    rows: list[Sequence[Cell]] = [
        ("ID number", "Email address", "Username", "Full name", *term.books, _("Term total"))
    ]
    for it in term.students:
        person = it.person
        rows.append(
            (
                person.id,
                person.email,
                person.username,
                person.name or it.key,
                *it.scores.values(),
                it.total,
            )
        )
    return typed_csv(rows)


def totals_in(file: Path) -> dict[str, str]:
    """Of a file that an earlier run wrote. Any other file must not be written over."""
    if not file.exists():
        return {}
    found = tables.parse_tables(
        file.name, tables.read_bytes(file), lambda row: tuple(row[:3]) == WHO
    )
    if not found or "total" not in found[0].header:
        raise KitError(_("{file} was not written by `grade term`. Choose another name.", file=file))
    at = found[0].header.index("total")
    return {plain_id(row[0]): row[at] for row in found[0].rows.values()}
