"""The ways in which A* and the heuristics go wrong, and the freedoms that must not matter."""

from collections.abc import Mapping

from assignments.common.corners import loop_corners
from grader.misconceptions import Edit, Form, Misconception, Model

F = "g[state] + problem.h(state)"
NEW_G = "new_g = g[n] + cost\n"
UPDATE = "g[m], parent[m] = new_g, n"
IN_OPEN = f"  # step 7(2)\n                {UPDATE}"
IN_CLOSED = f"  # step 7(3)\n                {UPDATE}"
REOPEN = "\n                closed.remove(m)\n                open_.append(m)"
NEVER_REOPEN = Edit(f"elif m in closed and new_g < g[m]:{IN_CLOSED}{REOPEN}", "")
STALE = Edit("  # step 1\n", "\n    stale = {}\n")
OPEN_G_ONLY = Edit(IN_OPEN, "\n                g[m] = new_g")
CLOSED_G_ONLY = Edit(IN_CLOSED, "\n                g[m] = new_g")

EQUIVALENTS: dict[str, Form] = {
    "ties one way": [Edit("min(open_,", "min(sorted(open_, key=repr),")],
    "ties the other way": [Edit("min(open_,", "min(sorted(open_, key=repr)[::-1],")],
    "the later of two equal paths": [Edit("open_ and new_g < g[m]", "open_ and new_g <= g[m]")],
}

REOPENING = [
    Misconception(
        "no-reopen",
        "A node in CLOSED is never reopened",
        "Step 7(3) moves a node back to OPEN when a cheaper path to it is found. Unless h is "
        "consistent, a node can be expanded too early, and only reopening keeps A* optimal.",
        NEVER_REOPEN,
        Edit(REOPEN, ""),
    ),
]

SEARCH = [
    Misconception(
        "goal-test-early",
        "The goal is tested too early",
        "Step 4 tests a node when it is taken from OPEN. The first path generated to a goal need "
        "not be the cheapest: only when the goal has the lowest f can nothing beat it.",
        Edit(
            NEW_G,
            f"{NEW_G}            if problem.is_goal(m): return [*path_to(n, parent), m], new_g\n",
        ),
    ),
    Misconception(
        "no-open-update",
        "A cheaper path to a node in OPEN is ignored",
        "Step 7(2) gives a node that waits in OPEN the new g and parent if they are cheaper. "
        "The first path found to a node need not be its best.",
        Edit("elif m in open_ and", "elif False and"),
    ),
    Misconception(
        "parent-not-updated",
        "A cheaper path changes g but not the parent",
        "Steps 7(2) and 7(3) change g and the parent together. Otherwise the pointers lead back "
        "along the old path, which does not cost what g says.",
        OPEN_G_ONLY,
        [OPEN_G_ONLY, CLOSED_G_ONLY],
        CLOSED_G_ONLY,
    ),
    Misconception(
        "stale-reexpanded",
        "An outdated entry of OPEN is expanded",
        "Step 7(2) replaces a node's entry. Leaving the old one in a heap is fine, but step 3 "
        "must then pass over it when it comes up, or the node is expanded twice for nothing.",
        [
            STALE,
            Edit("  # step 7(2)\n", "\n                stale[g[m] + problem.h(m), m] = 1\n"),
            Edit(
                "        open_.remove(n)\n",
                "        for old in sorted(stale, key=lambda old: old[0]):\n"
                "            if old[0] < g[n] + problem.h(n):\n"
                "                del stale[old]; problem.successors(old[1])\n"
                "        open_.remove(n)\n",
            ),
            Edit(
                "\n    return None\n", "\n    [problem.successors(m) for _, m in sorted(stale)]\n"
            ),
        ],
        Edit(IN_OPEN, f"{IN_OPEN}; open_.append(m)"),
    ),
    Misconception(
        "stale-priority",
        "A node that gets cheaper keeps its old place in OPEN",
        "Step 3 takes the lowest f as it is now. When step 7(2) lowers a node's g, its f falls "
        "too, and an entry made with the old f stands too far back.",
        [
            STALE,
            Edit(F, f"stale.setdefault(state, {F})"),
            Edit("open_.remove(n)", "open_.remove(n); del stale[n]"),
        ],
    ),
    Misconception(
        "reopened-stays-closed",
        "A reopened node stays in CLOSED",
        "Step 7(3) moves the node: it leaves CLOSED as it joins OPEN. A node that is in both "
        "tables counts as finished, although it is waiting to be expanded again.",
        Edit("closed.remove(m)", "pass"),
    ),
    Misconception(
        "reopens-on-equal-cost",
        "A path that is no cheaper reopens a node",
        "Step 7(3) asks for a strictly cheaper path. An equal one gains nothing, and round a "
        "cycle that costs nothing it reopens the same nodes for ever.",
        Edit("closed and new_g < g[m]", "closed and new_g <= g[m]"),
    ),
    Misconception(
        "ignores-h",
        "The heuristic is ignored",
        "Step 3 orders OPEN by f, which is g plus h. With g alone this is uniform-cost search, "
        "which spreads in every direction and expands nodes that A* never would.",
        Edit(F, "g[state]"),
    ),
    Misconception(
        "h-of-parent",
        "A node is given its parent's h",
        "In step 3 a node's f is its own g plus its own h. With the h of the node that was "
        "expanded, all its successors look equally near the goal.",
        Edit(F, "g[state] + problem.h(parent.get(state, state))"),
    ),
    Misconception(
        "ignores-g",
        "The cost so far is ignored",
        "Step 3 orders OPEN by f, which is g plus h. With h alone this is greedy search, which "
        "follows whatever looks near the goal, however much it took to get there.",
        Edit(F, "problem.h(state)"),
    ),
    Misconception(
        "step-cost-as-g",
        "The last step's cost is used as g",
        "In step 7, g is the cost of the whole path from the start: n's own g plus the step. "
        "The step alone makes a long path look as cheap as a short one.",
        Edit(NEW_G, "new_g = cost\n"),
        [
            STALE,
            Edit(F, "stale.get(state, 0) + problem.h(state)"),
            Edit(NEW_G, f"{NEW_G}            if new_g < g.get(m, 1e9): stale[m] = cost\n"),
        ],
    ),
    *loop_corners("trace(open_, closed)", empty_step=2, goal_step=4),
]


def counts_blank(*forms: Edit) -> Misconception:
    return Misconception(
        "counts-blank",
        "The blank is counted as a tile",
        "The handout's heuristics leave the blank out. One move shifts one tile and the blank "
        "together, so counting both can overestimate, and A* may then miss the best path.",
        *forms,
    )


def ignores_goal(line: str) -> Misconception:
    return Misconception(
        "ignores-goal",
        "One fixed goal is assumed",
        "Each tile's home is its square in the goal that is passed in. Textbooks use several "
        "goals, and a tile's number alone does not say where it belongs.",
        Edit(line, f"goal = (*range(1, len(goal)), 0); {line}"),
        Edit(line, f"goal = tuple(range(len(goal))); {line}"),
    )


MISPLACED = [
    counts_blank(Edit("tile != 0 and ", "")),
    ignores_goal("return sum("),
    Misconception(
        "counts-placed",
        "The tiles that are in place are counted",
        "A heuristic estimates the work that is left, so it counts the tiles that are not yet "
        "home, and is 0 at the goal.",
        Edit("tile != wanted", "tile == wanted"),
    ),
]

MANHATTAN = [
    counts_blank(Edit("if tile != 0:", "if True:")),
    ignores_goal("total = 0"),
    Misconception(
        "flat-index-distance",
        "Distance is measured along the flat tuple",
        "Manhattan distance is rows apart plus columns apart. Squares one above the other are "
        "one move apart but a whole row apart in the tuple, and a row's end is far from the next.",
        Edit("abs(row - goal_row) + abs(column - goal_column)", "abs(square - goal.index(tile))"),
        Edit(
            "abs(row - goal_row) + abs(column - goal_column)",
            "sum(divmod(abs(square - goal.index(tile)), width))",
        ),
    ),
    Misconception(
        "assumes-width-three",
        "Every board is taken to be three wide",
        "A board can be any square. Its width follows from the length of the tuple, and rows "
        "and columns are wrong without it.",
        Edit("isqrt(len(board))", "3"),
    ),
]


def models(switches: Mapping[str, str]) -> list[Model]:
    readings: dict[str, Form] = {"reopening": []}
    if switches["reopening"] == "either":
        readings["no reopening"] = [NEVER_REOPEN]
    wrong = [*(REOPENING if len(readings) == 1 else []), *SEARCH]
    return [
        Model("astar", wrong, readings, EQUIVALENTS),
        Model("misplaced", MISPLACED),
        Model("manhattan", MANHATTAN),
    ]
