"""The worksheets of uniform-cost and depth-limited search, and the tie-breaks."""

from collections.abc import Mapping

from assignments.assignment6 import bidirectional
from assignments.common import draw, paper
from assignments.common.search import NewerFirst
from grader.messages import _
from grader.worksheets import Sheet

TIES = {
    "ucs": {"newer": [NewerFirst]},
    "tree_search": {"newer": [NewerFirst]},
    "bidirectional": {"newer": [bidirectional.NewerFirst]},
}


def sheets(switches: Mapping[str, str]) -> list[Sheet]:
    uniform_cost = Sheet(
        function="ucs",
        title=_("Uniform-cost search"),
        rules=[
            paper.rule(paper.COSTS, _("A node's f is its g, the cost of its path from S.")),
            paper.rule(
                _("Each pass moves the node of lowest g from OPEN to CLOSED and expands it."),
                paper.SELECTION,
            ),
            _(
                "A new successor joins OPEN. One in OPEN takes the new g and parent if that is "
                "strictly cheaper."
            ),
            paper.rule(
                paper.ROWS,
                _("Give each node of OPEN with its g, as in A(7). Order within a table is free."),
            ),
        ],
        draw=lambda random: {"problem": paper.web(random, nodes=7, edges=11)},
        rows=7,
        exposes=["no-open-update", "goal-test-early"],
        study=draw.best_cost,
    )
    depth_limited = Sheet(
        function="dls",
        title=_("Depth-limited search"),
        rules=[
            paper.rule(
                paper.PICTURE, _("Each edge costs 1. S has depth 0, and the limit is {limit}.")
            ),
            _(
                "A visit to a node succeeds if it is G, and is cut off if its depth has reached "
                "the limit. Otherwise it expands the node: it visits, in alphabetical order, "
                "those successors that are not on the current path. Nothing but that path is "
                "remembered."
            ),
            _(
                "Use a row for each visit. Write the path from S, then the node that the visit "
                "expands, or a dash if it expands none. You may not need every row."
            ),
        ],
        draw=lambda random: {"problem": paper.web(random, 8, 12, back=2, most=1), "limit": 3},
        rows=10,
        exposes=["bound-ends-search", "bound-before-goal"],
        costs=False,
    )
    return [uniform_cost, depth_limited]
