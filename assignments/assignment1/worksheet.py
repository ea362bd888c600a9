"""The worksheet of BACKTRACK1: a loop, a dead end and a bound that bites."""

from collections.abc import Mapping
from random import Random

from assignments.common import draw, paper
from grader.cases import Inputs
from grader.messages import _
from grader.worksheets import Sheet


def problem(random: Random) -> Inputs:
    graph = paper.web(random, nodes=8, edges=11, back=2, most=1)
    dead_end = random.choice([source for source, _, _ in graph.edges if source not in ("S", "G")])
    return {"problem": draw.changed(graph, dead_ends=[dead_end]), "bound": 4}


def sheets(switches: Mapping[str, str]) -> list[Sheet]:
    rules = [
        paper.rule(paper.PICTURE, _("Each edge is a rule. BOUND is {bound}.")),
        _(
            "Each call looks at the head of DATALIST. In this order: fail if it also occurs "
            "further down DATALIST; succeed if it is G; fail if it is marked dead; fail if "
            "DATALIST is longer than BOUND. Otherwise expand it: try its successors in "
            "alphabetical order, one call each."
        ),
        _(
            "Use a row for each call. Write DATALIST, newest state first, then the state that "
            "the call expands, or a dash if it returns at once. You may not need every row."
        ),
    ]
    return [
        Sheet(
            function="backtrack1",
            title=_("Backtracking (BACKTRACK1)"),
            rules=rules,
            draw=problem,
            rows=10,
            exposes=["no-loop-check", "no-dead-end-check", "ignores-bound"],
            result=_("Path found"),
            costs=False,
        )
    ]
