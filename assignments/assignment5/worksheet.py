"""The worksheet of A*, in which a node is reopened, and its tie-breaks."""

from collections.abc import Mapping

from assignments.common import draw, paper
from assignments.common.search import NewerFirst
from grader.exercises.questions.searches import WITH_F
from grader.worksheets import Sheet

TIES = {"astar": {"newer": [NewerFirst]}}


def sheets(switches: Mapping[str, str]) -> list[Sheet]:
    return [paper.sheet("astar", switches, paper.ROWS, WITH_F, study=draw.best_cost)]
