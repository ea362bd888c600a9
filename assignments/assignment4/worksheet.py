"""The worksheet of DFS: a depth bound that bites."""

from collections.abc import Mapping
from random import Random

from assignments.common import paper
from grader.cases import Inputs
from grader.messages import N_, _
from grader.worksheets import Sheet

DROPPED = N_("Successors that are not in CLOSED go on top, the alphabetically first uppermost.")
REFUSED = N_("Successors that are in neither table go on top, the alphabetically first uppermost.")


def problem(random: Random) -> Inputs:
    return {"problem": paper.web(random, nodes=9, edges=12, back=1, most=1), "bound": 3}


def sheets(switches: Mapping[str, str]) -> list[Sheet]:
    rules = [
        paper.rule(paper.PICTURE, _("Each edge costs 1.")),
        _(
            "OPEN is a stack; write its top first. Each pass moves the top node to CLOSED. S "
            "has depth 0, and the depth bound is {bound}: a node at that depth is not "
            "expanded."
        ),
        paper.rule(
            DROPPED if switches["repeats"] == "dropped" else REFUSED,
            _("An entry keeps the parent and the depth with which it joined OPEN."),
        ),
        *paper.repeats(switches),
        paper.goal_test(switches["goal_test"]),
        paper.rule(paper.ROWS),
    ]
    slip = "marks-on-push" if switches["repeats"] == "dropped" else paper.repeat_slip(switches)
    return [
        Sheet(
            function="dfs",
            title=_("Depth-first search with a bound"),
            rules=rules,
            draw=problem,
            rows=paper.rows(switches),
            exposes=["ignores-bound", "bound-ends-search", "queue-for-stack", slip],
            costs=False,
        )
    ]
