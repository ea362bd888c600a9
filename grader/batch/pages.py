"""The templates of staff's pages. They escape all that they show."""

from functools import cache
from typing import Any

import jinja2

from grader.batch.marks import STATUSES, sentences
from grader.batch.tables import number
from grader.course.assignment import MAX_SCORE
from grader.report.pages import environment


@cache
def templates() -> jinja2.Environment:
    found = environment("batch", "desk")
    found.filters |= {"number": number, "sentences": sentences}
    found.globals |= {"maximum": MAX_SCORE, "statuses": STATUSES}
    return found


def render(template: str, **values: Any) -> str:
    return templates().get_template(template).render(values)
