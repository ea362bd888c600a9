"""The worksheet of alpha-beta: cut-offs of both kinds."""

from collections.abc import Mapping
from typing import Any

from assignments.common import paper
from grader.cases import Case
from grader.messages import _
from grader.model.run import Run
from grader.model.table import Table
from grader.worksheets import Sheet


def cutoffs(run: Run) -> list[list[str]]:
    return [shot.tables["Cut-off"][0].split(":") for shot in run.tables]


def questions(case: Case, run: Run) -> Table:
    rows = [[_("Leaves evaluated, in order"), " ".join(run.order)]]
    asked = {"alpha": _("Nodes with an alpha cut-off"), "beta": _("Nodes with a beta cut-off")}
    for kind, question in asked.items():
        nodes = " ".join(node for node, it in cutoffs(run) if it == kind)
        rows.append([question, nodes or "-"])
    return Table([_("Question"), _("Answer")], rows)


def is_telling(run: Run) -> bool:
    return {kind for _, kind in cutoffs(run)} == {"alpha", "beta"}


def sheets(switches: Mapping[str, str]) -> list[Sheet]:
    filling = _(
        "Of equally good moves, choose the leftmost. Cross out the branches that are skipped."
    )
    own: dict[str, Any] = {
        "rows": 3,
        "where": is_telling,
        "questions": questions,
        "result": _("Value of A, and MAX's move"),
    }
    return [paper.sheet("alphabeta", switches, filling, inputs={"depth": 3}, **own)]
