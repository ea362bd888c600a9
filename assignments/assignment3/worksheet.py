"""The worksheet of BFS: successors that are in OPEN or CLOSED already."""

from collections.abc import Mapping
from random import Random

from assignments.common import paper
from grader.cases import Inputs
from grader.messages import N_, _
from grader.worksheets import Sheet

DROPPED = N_("Successors that are not in CLOSED join the back, in alphabetical order.")
REFUSED = N_("Successors that are in neither table join the back, in alphabetical order.")


def problem(random: Random) -> Inputs:
    return {"problem": paper.web(random, nodes=9, edges=13, back=2, most=1)}


def sheets(switches: Mapping[str, str]) -> list[Sheet]:
    rules = [
        paper.rule(paper.PICTURE, _("Each edge costs 1.")),
        paper.rule(
            _(
                "OPEN is a queue; write its front first. Each pass moves the front node to CLOSED "
                "and expands it."
            ),
            DROPPED if switches["repeats"] == "dropped" else REFUSED,
        ),
        *paper.repeats(switches),
        paper.goal_test(switches["goal_test"]),
        paper.rule(paper.ROWS),
    ]
    return [
        Sheet(
            function="bfs",
            title=_("Breadth-first search"),
            rules=rules,
            draw=problem,
            rows=paper.rows(switches),
            exposes=[paper.repeat_slip(switches), "no-closed-check", "stack-for-queue"],
            costs=False,
        )
    ]
