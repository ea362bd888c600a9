"""The worksheet of BFS: successors that are in OPEN or CLOSED already."""

from collections.abc import Mapping

from assignments.common import paper
from grader.worksheets import Sheet


def sheets(switches: Mapping[str, str]) -> list[Sheet]:
    return [paper.sheet("bfs", switches, paper.ROWS)]
