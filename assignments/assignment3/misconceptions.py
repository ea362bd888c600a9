"""The ways in which BFS goes wrong. Most of them it shares with DFS."""

from collections.abc import Mapping

from assignments.common import lessons, slips, uninformed
from assignments.common.mistakes import Steps
from assignments.common.search import GraphSearch
from grader.misconceptions import Model
from grader.model.rules import Rules

AT = Steps(add=8)
BOOKS = {
    "nilsson": ("generation", "refused"),
    "aima": ("generation", "refused"),
    "cs188": ("selection", "dropped"),
}


def models(switches: Mapping[str, str]) -> list[Model]:
    own = [lessons.STACK_FOR_QUEUE(slips.TakesNewest, step=AT.take)]
    return [uninformed.model("bfs", GraphSearch, Rules("breadth-first"), switches, AT, own, BOOKS)]
