"""Students whose code earned far more than their tracing of the same search by hand."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from grader.batch.marks import rounded
from grader.course.course import QUIZ
from grader.term.totals import Enrolled, Term
from grader.term.workbook import function_points

WIDE = 40


class Gap(NamedTuple):
    student: Enrolled
    assignment: str
    code: Decimal
    tracing: Decimal  # both out of 100


def gaps(term: Term) -> list[Gap]:
    """The widest first. A quiz that was not handed in shows nothing."""
    found = (it for name in term.books if name + QUIZ in term.books for it in _each(term, name))
    return sorted(
        (it for it in found if it.code - it.tracing >= WIDE), key=lambda it: it.tracing - it.code
    )


def _each(term: Term, name: str) -> Iterator[Gap]:
    book = term.books[name + QUIZ]
    most = function_points(book, "1" * len(book.record.tests)).get("trace")
    for student in term.students if most else ():
        code, quiz = student.marks.get(name), student.marks.get(book.name)
        if most and code and code.raw and quiz and quiz.summary.status == "graded":
            traced = function_points(book, quiz.summary.passed)["trace"]
            yield Gap(student, name, code.raw, rounded(100 * traced / most))
