"""The worksheet of A*, in which a node is reopened, and its tie-breaks."""

from collections.abc import Mapping
from random import Random

from assignments.common import draw, paper
from assignments.common.search import NewerFirst
from grader.cases import Inputs
from grader.messages import _
from grader.worksheets import Sheet

TIES = {"astar": {"newer": [NewerFirst]}}


def problem(random: Random) -> Inputs:
    return {"problem": draw.with_h(random, paper.detours(random, 7, 10))}


def sheets(switches: Mapping[str, str]) -> list[Sheet]:
    rules = [
        paper.rule(paper.COSTS, _("f = g + h.")),
        paper.rule(
            _("Each pass moves the node of lowest f in OPEN to CLOSED and expands it."),
            paper.SELECTION,
        ),
        _(
            "A new successor joins OPEN. One in OPEN takes the new g and parent if that is "
            "strictly cheaper. One in CLOSED does too, and moves back to OPEN; its "
            "descendants are left alone."
        ),
        paper.rule(
            paper.ROWS, _("Give each node of OPEN with its f, as in A(7). Any order will do.")
        ),
    ]
    return [
        Sheet(
            function="astar",
            title=_("A* search"),
            rules=rules,
            draw=problem,
            rows=9,
            where=lambda run: len(run.order) - len(set(run.order)) == 2,
            exposes=["no-open-update"],
            study=draw.best_cost,
        )
    ]
