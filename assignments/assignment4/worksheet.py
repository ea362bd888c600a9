"""The worksheet of DFS: a depth bound that bites."""

from collections.abc import Mapping

from assignments.common import paper
from grader.worksheets import Sheet


def sheets(switches: Mapping[str, str]) -> list[Sheet]:
    return [paper.sheet("dfs", switches, paper.ROWS, inputs={"bound": 3})]
