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
    with_g = _("Give each node of OPEN with its g, as in A(7). Order within a table is free.")
    visits = _(
        "Use a row for each visit. Write the path from S, then the node that the visit "
        "expands, or a dash if it expands none. You may not need every row."
    )
    return [
        paper.sheet("ucs", switches, paper.ROWS, with_g, study=draw.best_cost),
        paper.sheet("dls", switches, visits, inputs={"limit": 3}, exposes=["bound-ends-search"]),
    ]
