"""The ways in which DFS goes wrong, besides those that it shares with BFS."""

from collections.abc import Mapping

from assignments.common import uninformed
from grader.misconceptions import Edit, Misconception, Model

CUT_OFF = "  # step 6\n            continue"

MISCONCEPTIONS = [
    Misconception(
        "queue-for-stack",
        "OPEN is used as a queue",
        "Step 9 puts the successors where step 3 takes from, so the newest node goes next. "
        "Taking the oldest instead searches level by level, which is breadth-first.",
        Edit("open_.extendleft(reversed(children))", "open_.extend(children)"),
    ),
    Misconception(
        "ignores-bound",
        "The bound is ignored",
        "Step 6 leaves a node unexpanded once its depth has reached the bound. Nothing else "
        "brings the search back from a long branch that holds no goal.",
        Edit("depth >= bound", "False"),
    ),
    Misconception(
        "bound-off-by-one",
        "The bound is off by one",
        "The start has depth 0, and step 6 stops at a depth equal to the bound. So nodes at the "
        "bound are generated and can be goals, but are never expanded.",
        Edit("depth >= bound", "depth > bound"),
        Edit("depth >= bound", "depth + 1 >= bound"),
    ),
    Misconception(
        "bound-ends-search",
        "Reaching the bound ends the whole search",
        "Step 6 gives up on one node and goes back to step 2. OPEN still holds shallower nodes, "
        "and the goal may lie below any of them.",
        Edit(CUT_OFF, "\n            return None"),
    ),
    Misconception(
        "cut-off-not-closed",
        "A node at the bound is not moved to CLOSED",
        "Step 5 comes before step 6: every node taken from OPEN joins CLOSED, expanded or not. "
        "Otherwise it is in neither table, and is taken for new when it is met again.",
        Edit(CUT_OFF, "\n            closed.pop(); continue"),
    ),
]


def models(switches: Mapping[str, str]) -> list[Model]:
    return [uninformed.model("dfs", switches, expand=7, own=MISCONCEPTIONS)]
