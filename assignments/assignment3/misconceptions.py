"""The ways in which BFS goes wrong. Most of them it shares with DFS."""

from collections.abc import Mapping

from assignments.common import uninformed
from grader.misconceptions import Edit, Misconception, Model

MISCONCEPTIONS = [
    Misconception(
        "stack-for-queue",
        "OPEN is used as a stack",
        "Step 3 takes from the front of OPEN and step 8 adds at the back. Taking the newest node "
        "instead searches depth-first, and the path found need not have the fewest steps.",
        Edit("open_.popleft()", "open_.pop()"),
    ),
]


def models(switches: Mapping[str, str]) -> list[Model]:
    return [uninformed.model("bfs", switches, expand=6, own=MISCONCEPTIONS)]
