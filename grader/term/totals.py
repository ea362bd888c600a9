"""Each student's marks across the term, and their weighted total."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from decimal import Decimal
from operator import attrgetter
from statistics import mean, median

from grader.batch.book import Book
from grader.batch.directory import Directory
from grader.batch.marks import ZERO, Mark, exact, rounded
from grader.batch.notices import some
from grader.batch.people import Person
from grader.batch.tables import fold
from grader.course.course import Course
from grader.errors import KitError
from grader.messages import _

_FIELDS = attrgetter(*(it.name for it in fields(Person)))


@dataclass
class Enrolled:
    key: str
    person: Person
    marks: dict[str, Mark] = field(default_factory=dict)  # by assignment
    # By assignment. None is a mark that waits for a person.
    scores: dict[str, Decimal | None] = field(default_factory=dict)
    total: Decimal | None = None

    @property
    def notes(self) -> Iterator[str]:
        if waiting := [name for name, score in self.scores.items() if score is None]:
            yield _("No mark yet for {assignments}.", assignments=", ".join(waiting))
        absent = (name for name in self.scores if name not in self.marks)
        if names := ", ".join(absent):
            yield _("Not in the gradebook of {assignments}, which counts as 0.", assignments=names)


@dataclass(frozen=True)
class Section:
    name: str
    size: int
    totals: list[Decimal]

    @property
    def mean(self) -> Decimal | None:
        return rounded(mean(self.totals)) if self.totals else None

    @property
    def median(self) -> Decimal | None:
        return rounded(median(self.totals)) if self.totals else None


class Term:
    def __init__(self, books: Sequence[Book], course: Course) -> None:
        self.books = {book.name: book for book in books}
        self.given = _weights(books, course)
        self.weights = {name: exact(self.given.get(name, 1)) for name in self.books}
        if not (whole := sum(self.weights.values())):
            raise KitError(_("[term] weights gives these assignments no weight at all."))
        self.shares = {name: rounded(100 * it / whole) for name, it in self.weights.items()}
        self.students = _joined(books)
        for student in self.students:
            marks = student.marks
            student.scores = {
                it: marks[it].for_export() if it in marks else ZERO for it in self.books
            }
            counted = [(student.scores[name], it) for name, it in self.weights.items() if it]
            if all(score is not None for score, _weight in counted):
                student.total = rounded(sum((s or ZERO) * weight for s, weight in counted) / whole)

    def sections(self) -> list[Section]:
        """The whole class comes last."""
        names = sorted({student.person.section for student in self.students})
        groups = [
            (name or _("no section"), [it for it in self.students if it.person.section == name])
            for name in names
        ]
        return [
            Section(name, len(each), [it.total for it in each if it.total is not None])
            for name, each in [*groups * (len(groups) > 1), (_("Everyone"), self.students)]
        ]

    def notices(self) -> Iterator[str]:
        if absent := [name for name, it in self.given.items() if it and name not in self.books]:
            yield _(
                "The totals leave out {assignments}, which have a weight but no folder here.",
                assignments=", ".join(absent),
            )
        if waiting := [it.key for it in self.students if it.total is None]:
            yield _("No total yet, since a mark waits for a person: {names}", names=some(waiting))
        for name, book in self.books.items():
            if strangers := [
                it.student.key for it in book.marks if it.student.unmatched and not it.is_checked
            ]:
                yield _(
                    "{assignment}: this work is nobody's yet, and is in no total: {names}",
                    assignment=name,
                    names=some(strangers),
                )
        if partial := [it.key for it in self.students if len(it.marks) < len(self.books)]:
            yield _(
                "Not in every gradebook, so given 0 for some. If one student has two rows, "
                "grade each assignment with the same --roster: {names}",
                names=some(partial),
            )


def _weights(books: Sequence[Book], course: Course) -> dict[str, float]:
    """Away from the course folder, those that it had at the last grading."""
    given: dict[str, float] = course.settings.get("term", {}).get("weights", {})
    if not course.configured:
        given = max(books, key=lambda it: it.record.graded_at).record.weights
    if given and (lacking := [book.name for book in books if book.name not in given]):
        raise KitError(
            _(
                "[term] weights in course.toml lacks {assignments}. "
                "Write 0 for one that does not count.",
                assignments=", ".join(lacking),
            )
        )
    return given


def _joined(books: Sequence[Book]) -> list[Enrolled]:
    """By key. Without a roster, one student's key may differ from download to download."""
    students: dict[str, Enrolled] = {}
    for book in sorted(books, key=lambda it: not it.record.platforms.roster):
        marks = {fold(it.student.key): it for it in book.marks if not it.student.unmatched}
        others = [it for key, it in students.items() if key not in marks]
        directory = Directory([student.person for student in others])
        for key, mark in marks.items():
            person = mark.student.person
            if not (student := students.get(key)):
                # Moodle numbers its participants afresh for each assignment.
                found = directory.find(replace(person, moodle=""), groups=False).found
                if len(found) == 1 and book.name not in others[found[0]].marks:
                    student = others[found[0]]
                else:
                    student = students[key] = Enrolled(mark.student.key, person)
            student.marks[book.name] = mark
            if student.person != person:
                student.person = Person(
                    *(a or b for a, b in zip(_FIELDS(student.person), _FIELDS(person), strict=True))
                )
    return list(students.values())
