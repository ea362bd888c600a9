"""The worksheets of IDA*, greedy search and the improved A*, and the tie-breaks."""

from collections.abc import Mapping

from assignments.common import draw, paper
from assignments.common.search import NewerFirst
from grader.exercises.questions.searches import WITH_F
from grader.messages import _
from grader.worksheets import Sheet

TIES = {it: {"newer": [NewerFirst]} for it in ("greedy", "local_best_first", "improved_astar")}


def sheets(switches: Mapping[str, str]) -> list[Sheet]:
    passes = _(
        "Use a row for each pass. Write its threshold, then every node that it expands, "
        "in order and with repeats. You may not need every row."
    )
    return [
        paper.sheet("ida_star", switches, passes, study=draw.best_cost),
        paper.sheet(
            "greedy", switches, paper.ROWS, exposes=["sorts-children-only"], study=draw.best_cost
        ),
        paper.sheet("improved_astar", switches, paper.ROWS, WITH_F, study=draw.best_cost),
    ]
