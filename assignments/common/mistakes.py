"""Misconceptions that several searches share. `within` is the reference's function to edit."""

from assignments.common.corners import loop_corners, state_kept
from grader.misconceptions import Edit, Form, Misconception


def siblings(within: str) -> dict[str, Form]:
    """The readings of a depth-first search: a stack takes the last successor first."""
    backward = Edit("problem.successors(n):", "problem.successors(n)[::-1]:", within)
    return {"given order": [], "reversed": [backward]}


def ties(old: str, new: str, within: str) -> dict[str, Form]:
    """Two opposite tie-breaks. In `new`, TIES stands for the arguments of a preliminary sort."""
    return {
        name: [Edit(old, new.replace("TIES", arguments), within)]
        for name, arguments in (
            ("ties one way", "key=repr"),
            ("ties the other way", "key=repr, reverse=True"),
        )
    }


def remembers(first_line: str, within: str) -> Misconception:
    """Whatever is kept, the sign is the same: the second call runs differently."""
    kept = f"problem = globals().setdefault('kept', problem); {first_line}"
    return state_kept(Edit(first_line, kept, within))


def open_and_closed(within: str) -> list[Misconception]:
    """The slips of a loop over OPEN and CLOSED that tests for the goal in step 4."""
    slips = loop_corners("trace(open_, closed)", empty_step=2, goal_step=4, within=within)
    # Where the start goes through step 4 like any node, nobody misses it by itself.
    return [it for it in slips if it.id != "start-goal-missed"]


def goal_test_early(within: str) -> Misconception:
    found = "if problem.is_goal(m): return [*path_to(n, parent), m], g[n] + cost"
    return Misconception(
        "goal-test-early",
        "The goal is tested too early",
        "Step 4 tests a node when it is taken from OPEN, not when it is generated. Until the "
        "goal's turn comes, other nodes go before it, and they may lead to a better path.",
        Edit("  # step 6\n", f"\n            {found}\n", within),
    )


def cheaper_paths(within: str) -> list[Misconception]:
    """What goes wrong in step 7(2), where a node in OPEN takes a cheaper path."""
    update = "  # step 7(2)\n                g[m], parent[m] = new_g, n"
    return [
        Misconception(
            "no-open-update",
            "A cheaper path to a node in OPEN is ignored",
            "Step 7(2) gives a node that waits in OPEN the new g and parent if they are cheaper. "
            "The first path found to a node need not be its best.",
            Edit("elif m in open_ and", "elif False and", within),
        ),
        Misconception(
            "parent-not-updated",
            "A cheaper path changes g but not the parent",
            "Step 7 changes g and the parent together. Otherwise the pointers lead back along the "
            "old path, which does not cost what g says.",
            Edit(update, "\n                g[m] = new_g", within),
        ),
    ]


def cost_counts_steps(after: str, within: str) -> Misconception:
    """`after` is the comment that ends the loop over the successors."""
    return Misconception(
        "cost-counts-steps",
        "The cost counts steps instead of adding their costs",
        "g is the sum of the step costs on the path, and so is the cost that you return. It "
        "equals the number of steps only if every step costs 1.",
        Edit(f"{after}\n", f"{after}\n            cost = 1\n", within),
    )


def path_checks(step: int, within: str) -> list[Misconception]:
    """What goes wrong in a recursive `visit` that should skip only the states on its path."""
    return [
        Misconception(
            "no-loop-check",
            "A state on the current path is visited again",
            f"Step {step} skips a successor that is anywhere on the current path, not only the "
            "parent. Otherwise the search walks round cycles, and always has somewhere left to go.",
            Edit("m not in path", "True", within),
            Edit("m not in path", "m not in path[-2:]", within),
        ),
        Misconception(
            "global-visited",
            "States are remembered beyond the current path",
            f"Step {step} skips only the states on the current path. A state that led nowhere "
            "after a long way round may still reach a goal when it is met by a shorter one.",
            [
                Edit("    def visit(", "    seen = set()\n    def visit(", within),
                Edit("path[-1]", "path[-1] if path[1:] else seen.clear() or path[0]", within),
                Edit("m not in path", "m not in [*path, *seen] and not seen.add(m)", within),
            ],
        ),
    ]
