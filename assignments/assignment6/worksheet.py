"""The worksheets of uniform-cost and depth-limited search, and the tie-breaks."""

from collections.abc import Mapping

from assignments.assignment6 import bidirectional
from assignments.common import draw, paper
from assignments.common.search import NewerFirst
from grader.worksheets import Sheet

TIES = {
    "ucs": {"newer": [NewerFirst]},
    "tree_search": {"newer": [NewerFirst]},
    "bidirectional": {"newer": [bidirectional.NewerFirst]},
}


def sheets(switches: Mapping[str, str]) -> list[Sheet]:
    uniform_cost = Sheet(
        function="ucs",
        title="Uniform-cost search",
        rules=[
            f"{paper.COSTS} A node's f is its g, the cost of its path from S.",
            "Each pass moves the node of lowest g from OPEN to CLOSED and expands it. "
            + paper.SELECTION,
            "A new successor joins OPEN. One in OPEN takes the new g and parent if that is "
            "strictly cheaper.",
            f"{paper.ROWS} Give each node of OPEN with its g, as in A(7). Order within a table "
            "is free.",
        ],
        draw=lambda random: {"problem": paper.web(random, nodes=7, edges=11)},
        rows=7,
        exposes=["no-open-update", "goal-test-early"],
        study=draw.best_cost,
    )
    depth_limited = Sheet(
        function="dls",
        title="Depth-limited search",
        rules=[
            f"{paper.PICTURE} Each edge costs 1. S has depth 0, and the limit is {{limit}}.",
            "A visit to a node succeeds if it is G, and is cut off if its depth has reached the "
            "limit. Otherwise it expands the node: it visits, in alphabetical order, those "
            "successors that are not on the current path. Nothing but that path is remembered.",
            "Use a row for each visit. Write the path from S, then the node that the visit "
            "expands, or a dash if it expands none. You may not need every row.",
        ],
        draw=lambda random: {"problem": paper.web(random, 8, 12, back=2, most=1), "limit": 3},
        rows=10,
        exposes=["bound-ends-search", "bound-before-goal"],
        costs=False,
    )
    return [uniform_cost, depth_limited]
