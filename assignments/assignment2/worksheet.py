"""The worksheet of GGS, in which a saving travels down by step 7(3), and its tie-breaks."""

from collections.abc import Mapping

from assignments.common import draw, paper
from assignments.common.search import GraphSearch, NewerFirst
from grader.messages import _
from grader.worksheets import Sheet

TIES = {"ggs": {"older": [GraphSearch], "newer": [NewerFirst]}}


def sheets(switches: Mapping[str, str]) -> list[Sheet]:
    pointers = _("List each node whose parent or g changed since the row above, as node→parent(g).")
    return [
        paper.sheet(
            "ggs", switches, paper.ROWS, pointers, inputs={"priority": "h"}, study=draw.best_cost
        )
    ]
