"""The worksheet of BFS: successors that are in OPEN or CLOSED already."""

from collections.abc import Mapping
from random import Random

from assignments.common import paper
from grader.cases import Inputs
from grader.worksheets import Sheet


def problem(random: Random) -> Inputs:
    return {"problem": paper.web(random, nodes=9, edges=13, back=2, most=1)}


def sheets(switches: Mapping[str, str]) -> list[Sheet]:
    rules = [
        f"{paper.PICTURE} Each edge costs 1.",
        "OPEN is a queue; write its front first. Each pass moves the front node to CLOSED and "
        f"expands it. {paper.newcomers(switches)} join the back, in alphabetical order.",
        *paper.repeats(switches),
        paper.goal_test(switches["goal_test"]),
        paper.ROWS,
    ]
    return [
        Sheet(
            function="bfs",
            title="Breadth-first search",
            rules=rules,
            draw=problem,
            rows=paper.rows(switches),
            exposes=[paper.repeat_slip(switches), "no-closed-check", "stack-for-queue"],
            costs=False,
        )
    ]
