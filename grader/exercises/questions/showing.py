"""A question as a part of a page."""

from collections.abc import Sequence

from markupsafe import Markup

from grader.exercises.questions.marking import SPARE_ROWS, Marked
from grader.exercises.questions.model import Question, problem_in
from grader.exercises.questions.rules import RULES
from grader.exercises.questions.searches import STEPS
from grader.report.drawing import Drawing
from grader.report.pages import render, svg
from grader.report.pictures import drawing_of

ROOM = 400, 520  # a phone's, in CSS pixels
_drawn: dict[str, Drawing] = {}


def is_clear(question: Question) -> bool:
    """In its picture, no edges cross and no label touches anything."""
    return not (drawing := _drawing(question)) or not drawing.flaws


def section(
    question: Question,
    mode: str,
    number: int,
    code: str = "",
    worth: str = "",
    marked: Marked | None = None,
    typed: Sequence[str] = (),
) -> Markup:
    """`mode` is "answer", "paper", "key" or "marked". Only the last two hold any answer."""
    drawing = _drawing(question) if mode != "key" else None
    return Markup(
        render(
            "question.html",
            question=question,
            mode=mode,
            number=number,
            code=code,
            worth=worth,
            marked=marked,
            own=list(typed),
            picture=drawing and svg(drawing),
            asked=STEPS[question.search](question.given).columns() if question.rows else [],
            spare=SPARE_ROWS,
            rules=RULES,
        )
    )


def _drawing(question: Question) -> Drawing | None:
    """A clear one is kept, since it is shown on several pages."""
    if not (problem := problem_in(question.given)):
        return None
    which, costs = repr(question.given), question.given.get("costs", True)
    drawing = _drawn.get(which) or drawing_of({"problem": problem}, ROOM, costs)
    if drawing and not drawing.flaws:
        _drawn[which] = drawing
    return drawing
