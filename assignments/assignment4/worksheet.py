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
        "Successors that are in neither table go on top, the alphabetically first uppermost. A "
        "node keeps the parent and the depth with which it joined OPEN.",
        paper.goal_test(switches["goal_test"]),
        paper.ROWS,
    ]
    return [
        Sheet(
            function="dfs",
            title="Depth-first search with a bound",
            rules=rules,
            draw=problem,
            rows=8 if switches["goal_test"] == "selection" else 7,
            exposes=["ignores-bound", "bound-ends-search", "queue-for-stack", "no-open-check"],
            costs=False,
        )
    ]
