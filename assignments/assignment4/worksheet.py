"""The worksheet of DFS: a depth bound that bites."""

from collections.abc import Mapping
from random import Random

from assignments.common import paper
from grader.cases import Inputs
from grader.worksheets import Sheet


def problem(random: Random) -> Inputs:
    return {"problem": paper.web(random, nodes=9, edges=12, back=1, most=1), "bound": 3}


def sheets(switches: Mapping[str, str]) -> list[Sheet]:
    rules = [
        f"{paper.PICTURE} Each edge costs 1.",
        "OPEN is a stack; write its top first. Each pass moves the top node to CLOSED. S has depth "
        "0, and the depth bound is {bound}: a node at that depth is not expanded.",
        f"{paper.newcomers(switches)} go on top, the alphabetically first uppermost. An entry "
        "keeps the parent and the depth with which it joined OPEN.",
        *paper.repeats(switches),
        paper.goal_test(switches["goal_test"]),
        paper.ROWS,
    ]
    slip = "marks-on-push" if switches["repeats"] == "dropped" else paper.repeat_slip(switches)
    return [
        Sheet(
            function="dfs",
            title="Depth-first search with a bound",
            rules=rules,
            draw=problem,
            rows=paper.rows(switches),
            exposes=["ignores-bound", "bound-ends-search", "queue-for-stack", slip],
            costs=False,
        )
    ]
