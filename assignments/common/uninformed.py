"""What BFS and DFS share: their accepted readings, and the ways in which both go wrong."""

from collections.abc import Mapping

from assignments.common.corners import loop_corners
from grader.misconceptions import Edit, Form, Misconception, Model

_SIBLINGS: dict[str, Form] = {
    "given order": [],
    "reversed": [Edit("in problem.successors(n):", "in problem.successors(n)[::-1]:")],
}
_FOUND = "return [*path, m], g + cost"


def model(
    function: str, switches: Mapping[str, str], expand: int, own: list[Misconception]
) -> Model:
    """`expand` is the number of the step that expands n. The next two test and add successors."""
    test, add = expand + 1, expand + 2
    late = Edit(f"if problem.is_goal(m):  # step {test}\n                {_FOUND}", "pass")
    moments: dict[str, Form] = {"generation": [], "selection": [late]}
    chosen = switches["goal_test"]
    readings = {
        f"{siblings}, goal test on {moment}": [*order, *edits]
        for moment, edits in moments.items()
        for siblings, order in _SIBLINGS.items()
        if chosen in (moment, "either")
    }
    goals = "[s for s in problem.successors(n) if problem.is_goal(s[1])]"
    equivalents: dict[str, Form] = {
        f"the {which} of two goals": [Edit(_FOUND, f"_, m, cost = {goals}[{index}]; {_FOUND}")]
        for which, index in (("first", 0), ("last", -1))
        if chosen != "selection"
    }
    after_expand = f"  # step {expand}\n"
    wrong_moment = {
        "generation": Misconception(
            "goal-test-late",
            "The goal is tested too late",
            f"Step {test} tests each successor as soon as it is generated. Waiting until the goal "
            "is taken from OPEN first expands every node that is ahead of it.",
            late,
        ),
        "selection": Misconception(
            "goal-test-early",
            "The goal is tested too early",
            "In this course only step 4 tests for the goal, when a node is taken from OPEN. That "
            "is the form which stays right once OPEN is ordered by cost.",
            Edit(after_expand, f"{after_expand}            if problem.is_goal(m): {_FOUND}\n"),
        ),
    }
    no_open_check = Edit("m not in open_", "True")
    first_route = Edit(
        "route[m] = [*path, m], g + cost", "route.setdefault(m, ([*path, m], g + cost))"
    )
    skip_later = Edit("  # step 3\n", "\n        if n in closed: continue\n")
    start_again = Edit("m not in closed", "closed.count(m) <= (m == problem.start)")
    shared = [
        Misconception(
            "no-open-check",
            "A node that already waits in OPEN is added again",
            f"Step {add} adds a successor only if it is in neither table. Checking CLOSED alone "
            "lets a node into OPEN once for every edge that leads to it.",
            no_open_check,
            [no_open_check, first_route],
            [no_open_check, skip_later],
            [no_open_check, skip_later, first_route],
        ),
        Misconception(
            "no-closed-check",
            "Nodes in CLOSED are added to OPEN again",
            f"Step {add} leaves out a successor that is in CLOSED. Without that, finished nodes "
            "are searched again, and a cycle can keep the search going for ever.",
            Edit("m not in closed", "True"),
        ),
        Misconception(
            "start-not-marked",
            "The start is not remembered as seen",
            f"Step 1 puts the start in OPEN, so step {add} must count it as seen. If only "
            "generated nodes are marked, an edge back to the start has it searched a second time.",
            start_again,
            [start_again, Edit("trace(open_, closed)", "trace(open_, closed[1:])")],
        ),
        Misconception(
            "cost-counts-steps",
            "The cost counts steps instead of adding their costs",
            f"The search ignores costs when it chooses, but what step {test} or 4 returns is still "
            "the sum of the step costs on the path. The two agree only if every step costs 1.",
            Edit(after_expand, f"{after_expand}            cost = 1\n"),
        ),
        *([wrong_moment[chosen]] if chosen in wrong_moment else []),
        *loop_corners("trace(open_, closed)", empty_step=2, goal_step=4),
    ]
    return Model(function, [*own, *shared], readings, equivalents)
