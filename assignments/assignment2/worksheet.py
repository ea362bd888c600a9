"""The worksheet of GGS, in which a saving travels down by step 7(3), and its tie-breaks."""

from collections.abc import Mapping
from random import Random

from assignments.common import draw, paper
from assignments.common.search import GraphSearch, NewerFirst
from grader.cases import Inputs
from grader.messages import _
from grader.worksheets import Sheet

TIES = {"ggs": {"older": [GraphSearch], "newer": [NewerFirst]}}


def problem(random: Random) -> Inputs:
    return {"problem": paper.ranked(random, paper.detours(random, 7, 10), goal=10), "priority": "h"}


def sheets(switches: Mapping[str, str]) -> list[Sheet]:
    rules = [
        paper.rule(
            paper.COSTS, _("OPEN is ordered by h alone, lowest first; h is only a rank here.")
        ),
        paper.rule(
            _("Each pass moves the first node n of OPEN to CLOSED and expands it."), paper.SELECTION
        ),
        _(
            "A new successor joins OPEN and points to n. One in OPEN or CLOSED is redirected "
            "to n if that is strictly cheaper. When a node in CLOSED gets cheaper, test its "
            "successors in the same way, and so on downward. No node returns to OPEN."
        ),
        paper.rule(paper.ROWS),
        _("List each node whose parent or g changed since the row above, as node→parent(g)."),
    ]
    return [
        Sheet(
            function="ggs",
            title=_("General graph search (GGS)"),
            rules=rules,
            draw=problem,
            rows=7,
            exposes=["no-propagation", "no-closed-redirect", "no-open-redirect"],
            study=draw.best_cost,
        )
    ]
