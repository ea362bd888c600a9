"""The worksheet of BACKTRACK1: a loop, a dead end and a bound that bites."""

from collections.abc import Mapping

from assignments.common import paper
from grader.messages import _
from grader.worksheets import Sheet


def sheets(switches: Mapping[str, str]) -> list[Sheet]:
    filling = _(
        "Use a row for each call. Write DATALIST, newest state first, then the state that "
        "the call expands, or a dash if it returns at once. You may not need every row."
    )
    return [
        paper.sheet("backtrack1", switches, filling, inputs={"bound": 4}, result=_("Path found"))
    ]
