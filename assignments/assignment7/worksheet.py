"""The worksheets of IDA*, greedy search and the improved A*, and the tie-breaks."""

from collections.abc import Mapping

from assignments.common import draw, paper
from assignments.common.search import NewerFirst
from grader.messages import _
from grader.worksheets import Sheet

TIES = {it: {"newer": [NewerFirst]} for it in ("greedy", "local_best_first", "improved_astar")}
IDA_STAR = Sheet(
    function="ida_star",
    title=_("Iterative-deepening A* (IDA*)"),
    rules=[
        paper.rule(paper.COSTS, _("f = g + h. The first threshold is h(S).")),
        _(
            "Each pass is a depth-first search from S. A node whose f is above the threshold "
            "is cut off. Otherwise stop if it is G, or else expand it: visit, in alphabetical "
            "order, those successors that are not on the current path."
        ),
        _("The next threshold is the lowest f that was cut off."),
        _(
            "Use a row for each pass. Write its threshold, then every node that it expands, "
            "in order and with repeats. You may not need every row."
        ),
    ],
    draw=lambda random: {"problem": draw.with_h(random, paper.web(random, 7, 10, most=6))},
    rows=4,
    where=lambda run: len(run.order) == 12,
    exposes=["threshold-not-lowest", "threshold-plus-one", "goal-test-early"],
    study=draw.best_cost,
)
GREEDY = Sheet(
    function="greedy",
    title=_("Greedy best-first search"),
    rules=[
        paper.rule(paper.COSTS),
        paper.rule(
            _(
                "OPEN is ordered by h, lowest first. Each pass moves its first node to CLOSED and "
                "expands it. Only successors that are in neither table join OPEN."
            ),
            paper.SELECTION,
        ),
        paper.rule(paper.ROWS),
    ],
    draw=lambda random: {"problem": paper.ranked(random, paper.web(random, 8, 11), goal=0)},
    rows=7,
    exposes=["adds-g", "sorts-children-only"],
    study=draw.best_cost,
)
IMPROVED = Sheet(
    function="improved_astar",
    title=_("The improved A*"),
    rules=[
        paper.rule(paper.COSTS, _("f = g + h, and fm starts at 0.")),
        paper.rule(
            _(
                "If some nodes of OPEN have an f below fm, a pass takes the one of them with the "
                "lowest g. Otherwise it takes the node of lowest f, and sets fm to that f. The "
                "node moves to CLOSED and is expanded."
            ),
            paper.SELECTION,
        ),
        _(
            "A new successor joins OPEN. One in OPEN takes the new g and parent if that is "
            "strictly cheaper. One in CLOSED does too, and moves back to OPEN."
        ),
        paper.rule(
            paper.ROWS, _("Give each node of OPEN with its f, as in A(7). Any order will do.")
        ),
    ],
    draw=lambda random: {"problem": draw.with_h(random, paper.detours(random, 7, 10))},
    rows=8,
    exposes=["ignores-fm", "no-reopen"],
    study=draw.best_cost,
)


def sheets(switches: Mapping[str, str]) -> list[Sheet]:
    return [IDA_STAR, GREEDY, IMPROVED]
