"""The ways in which GGS goes wrong, and the freedoms that must make no difference."""

from collections.abc import Mapping

from assignments.common.corners import loop_corners
from grader.misconceptions import Edit, Form, Misconception, Model

ANCESTORS = "ancestors = path_to(n, parent)"
BELOW = "redirect(child, below, step)"
REDIRECT = "redirect(n, m, cost)"
SORT = "open_.sort(key=lambda state: priority(state, g[state]))"
REOPEN = Edit(
    REDIRECT,
    f"if m in closed and g[n] + cost < g[m]: closed.remove(m); open_.append(m)\n"
    f"                {REDIRECT}",
)
NO_PROPAGATION = Edit("graph.get(child, [])", "[]")

EQUIVALENTS: dict[str, Form] = {
    "ties one way": [Edit(SORT, f"open_.sort(key=repr); {SORT}")],
    "ties the other way": [Edit(SORT, f"open_.sort(key=repr, reverse=True); {SORT}")],
    "the later of two equal paths": [Edit("cost < g[child]", "cost <= g[child]")],
    "edges to ancestors kept": [Edit(ANCESTORS, "ancestors = []")],
    "ancestors in G": [
        Edit(
            ANCESTORS,
            "ancestors = [n]\n        for a in ancestors:\n            ancestors += "
            "[b for b in graph if b not in ancestors and a in dict(graph[b])]",
        )
    ],
}

MISCONCEPTIONS = [
    Misconception(
        "no-open-redirect",
        "A cheaper path to a node in OPEN is ignored",
        "Step 7(2) redirects a node that waits in OPEN when n offers it a cheaper path. The "
        "first path found to a node need not be its best.",
        Edit("else:  # step 7(2)", "elif m not in open_:"),
        Edit("        if g[node] +", "        if child not in open_ and g[node] +"),
    ),
    Misconception(
        "no-closed-redirect",
        "A cheaper path to a node in CLOSED is ignored",
        "Step 7(2) applies to CLOSED as well as OPEN. An arbitrary priority can expand a node "
        "before its best path is known, so being expanded does not make its pointer final.",
        Edit(REDIRECT, f"m in closed or {REDIRECT}"),
    ),
    Misconception(
        "no-propagation",
        "A saving is not passed on to a node's successors",
        "Step 7(3): when a node in CLOSED gets cheaper, so may everything below it. It will not "
        "be expanded again, so this is the only chance to correct their costs and pointers.",
        NO_PROPAGATION,
    ),
    Misconception(
        "propagation-tree-only",
        "A saving reaches only the nodes that already point there",
        "Step 7(3) follows the edges of G, not the pointers. A successor that points elsewhere "
        "may now be cheaper by way of the improved node; that is why G is kept.",
        Edit(BELOW, f"parent.get(below) == child and {BELOW}"),
    ),
    Misconception(
        "propagation-one-level",
        "A saving is passed down only one level",
        "Step 7(3) goes on downward: a successor that gets cheaper and is itself in CLOSED "
        "passes the saving to its own successors, until nothing improves.",
        Edit(
            BELOW, "if g[child] + step < g[below]: parent[below], g[below] = child, g[child] + step"
        ),
    ),
    Misconception(
        "reopens-closed",
        "Nodes return from CLOSED to OPEN",
        "Reopening belongs to A*. GGS keeps the edges in G, so that step 7(3) can repair the "
        "costs below a node without expanding it again.",
        [REOPEN, NO_PROPAGATION],
        REOPEN,
    ),
    Misconception(
        "no-reorder",
        "OPEN is not reordered by the current priorities",
        "Step 8 sorts OPEN after every expansion, with each node's g as it is now. New nodes must "
        "find their place, and so must one that step 7 has made cheaper since it arrived.",
        Edit(SORT, "pass"),
        Edit(SORT, "open_.sort(key=lambda s: vars(problem).setdefault(s, priority(s, g[s])))"),
    ),
    Misconception(
        "ignores-priority",
        "OPEN is ordered by something other than the given priority",
        "Step 8 orders OPEN by the priority that the caller passes in. GGS is general because "
        "it leaves that choice open.",
        Edit("priority(state, g[state])", "g[state]"),
        Edit("priority(state, g[state])", "g[state] + problem.h(state)"),
    ),
    Misconception(
        "goal-test-early",
        "The goal is tested too early",
        "Step 5 tests a node when it is taken from OPEN. While a goal waits there, step 7 may "
        "still find a cheaper path to it.",
        Edit(
            "        for m, cost in graph[n]:\n",
            "        for m, cost in graph[n]:\n"
            "            if problem.is_goal(m): return [*path_to(n, parent), m], g[n] + cost\n",
        ),
    ),
    *loop_corners("trace(open_, closed, parent)", empty_step=3, goal_step=5),
]


def models(switches: Mapping[str, str]) -> list[Model]:
    return [Model("ggs", MISCONCEPTIONS, equivalents=EQUIVALENTS)]
