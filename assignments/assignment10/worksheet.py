"""The worksheet of alpha-beta: cut-offs of both kinds."""

from collections.abc import Mapping
from random import Random

from grader.cases import Case, Inputs
from grader.messages import _
from grader.model.run import Run
from grader.model.table import Table
from grader.problems.games import game_tree
from grader.worksheets import Sheet


def problem(random: Random) -> Inputs:
    leaves = [[[random.randint(1, 9) for _ in range(2)] for _ in range(2)] for _ in range(3)]
    return {"problem": game_tree(leaves), "depth": 3}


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
    return len(run.order) == 8 and {kind for _, kind in cutoffs(run)} == {"alpha", "beta"}


def sheets(switches: Mapping[str, str]) -> list[Sheet]:
    rules = [
        _("MAX moves at the squares and MIN at the circles. A leaf shows its value for MAX."),
        _(
            "Search depth first from A, left to right, with alpha = −∞ and beta = +∞. Both "
            "bounds are handed down. After each child, a MAX node may raise alpha and a MIN "
            "node may lower beta."
        ),
        _(
            "As soon as alpha ≥ beta, skip the node's other children. That is a beta cut-off "
            "at a MAX node and an alpha cut-off at a MIN node. List it only if it skips "
            "something."
        ),
        _("Of equally good moves, choose the leftmost. Cross out the branches that are skipped."),
    ]
    return [
        Sheet(
            function="alphabeta",
            title=_("Alpha-beta pruning"),
            rules=rules,
            draw=problem,
            rows=3,
            where=is_telling,
            exposes=["no-cutoff-on-equal"],
            result=_("Value of A, and MAX's move"),
            costs=False,
            questions=questions,
        )
    ]
