"""The templates of every page. They escape all that they show."""

from functools import cache
from typing import Any

import jinja2
from markupsafe import Markup

from grader.messages import _, language, ngettext
from grader.paths import PACKAGE
from grader.report.drawing import Drawing

_PACKAGES = (
    *("report", "batch", "desk", "site"),
    *("exercises/questions", "exercises/quizzes", "exercises/worksheets"),
)


@cache
def environment() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader([PACKAGE / it / "templates" for it in _PACKAGES]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters |= {"g": "{:g}".format, "whole": round}
    templates.globals |= {"_": _, "ngettext": ngettext, "language": language}
    return templates


def render(template: str, /, **values: Any) -> str:
    return environment().get_template(template).render(values)


def svg(drawing: Drawing) -> Markup:
    return Markup(render("picture.svg", drawing=drawing, frame=drawing.frame).replace("\n", ""))
