"""The ways in which these searches go wrong, and the freedoms that must not matter."""

from collections.abc import Mapping
from functools import partial

from assignments.common import mistakes
from assignments.common.corners import no_solution_mishandled, start_goal_missed, trace_not_called
from grader.misconceptions import Edit, Form, Misconception, Model


def ucs() -> Model:
    edit = partial(Edit, within="ucs")
    stale, priority = edit("  # step 1\n", "\n    stale = {}\n"), "state: g[state]"
    wrong = [
        mistakes.goal_test_early("ucs"),
        *mistakes.cheaper_paths("ucs"),
        Misconception(
            "stale-reexpanded",
            "An outdated entry of OPEN is expanded",
            "Step 7(2) replaces a node's entry. Leaving the old one in a heap is fine, but step 3 "
            "must then pass over it when it comes up, or the node is expanded twice for nothing.",
            [
                stale,
                edit("  # step 7(2)\n", "\n                stale[g[m], m] = m\n"),
                edit(
                    "        open_.remove(n)\n",
                    "        for old in sorted(stale, key=lambda old: old[0]):\n"
                    "            if old[0] < g[n]: problem.successors(stale.pop(old))\n"
                    "        open_.remove(n)\n",
                ),
                edit(
                    "\n    return None\n",
                    "\n    [problem.successors(m) for _, m in sorted(stale)]\n",
                ),
            ],
        ),
        Misconception(
            "stale-priority",
            "A node that gets cheaper keeps its old place in OPEN",
            "Step 3 takes the lowest g as it is now. When step 7(2) lowers a node's g, an entry "
            "made with the old one stands too far back.",
            [stale, edit(priority, "state: stale.setdefault(state, g[state])")],
        ),
        Misconception(
            "step-cost-as-g",
            "The last step's cost is used as g",
            "In step 7, g is the cost of the whole path from the start: n's own g plus the step. "
            "The step alone makes a long path look as cheap as a short one.",
            edit("new_g = g[n] + cost", "new_g = cost"),
        ),
        Misconception(
            "cost-counts-steps",
            "The cost counts steps instead of adding their costs",
            "The cost that step 4 returns is the goal's g, the sum of the step costs on its path. "
            "It equals the number of steps only if every step costs 1.",
            edit("parent), g[n]", "parent), len(path_to(n, parent)) - 1"),
        ),
        *mistakes.open_and_closed("ucs"),
    ]
    equivalents = mistakes.ties("min(open_,", "min(sorted(open_, TIES),", "ucs")
    return Model("ucs", wrong, equivalents=equivalents)


def tree_search() -> Model:
    edit = partial(Edit, within="tree_search")
    add, sort = "open_.append(([*path, m], g + cost))", "open_.sort(key=lambda node: node[1])"
    memory = edit("  # step 1\n", "\n    known = {}\n")
    wrong = [
        Misconception(
            "graph-for-tree",
            "A state that was reached before is left out",
            "Step 6 adds every successor: in a tree search each path is a node of its own. "
            "Remembering states makes it a graph search, which is what it is to be compared with.",
            [memory, edit(add, f"known[n] = 1; m in known or {add}")],
            edit(add, f"any(m == waiting[-1] for waiting, _ in open_) or {add}"),
            [
                memory,
                edit(add, f"if g + cost < known.get(m, inf): known[m] = g + cost; {add}"),
                edit("known = {}", "known = {problem.start: 0}"),
            ],
            [
                memory,
                edit(
                    "n = path[-1]",
                    "n = path[-1]\n        if n in known: continue\n        known[n] = 1",
                ),
            ],
        ),
        Misconception(
            "prunes-cycles",
            "A successor on its own path is left out",
            "Step 6 adds every successor, even one that closes a cycle. Checking the path is a "
            "useful half-way house, but plain tree search checks nothing.",
            edit(add, f"m in path or {add}"),
        ),
        Misconception(
            "goal-test-early",
            "The goal is tested too early",
            "Step 4 tests a node when it is taken from OPEN. The first path generated to a goal "
            "need not be the cheapest: only when it has the lowest g can nothing beat it.",
            edit(add, f"if problem.is_goal(m): return [*path, m], g + cost\n            {add}"),
        ),
        Misconception(
            "no-reorder",
            "OPEN is not ordered by cost",
            "Step 3 takes the node of lowest g. Taking the oldest is breadth-first: it finds the "
            "path with the fewest steps, which need not be the cheapest.",
            edit(sort, "pass"),
        ),
        no_solution_mishandled(2, edit("\n    return None\n", "\n    raise IndexError\n")),
        mistakes.remembers("open_: list", "tree_search"),
        trace_not_called(edit("trace(open_)", "pass")),
    ]
    by_state = "open_.sort(key=lambda node: repr(node[0][::-1]), reverse={}); " + sort
    equivalents: dict[str, Form] = {
        f"ties {way}": [edit(sort, by_state.format(way == "down"))] for way in ("up", "down")
    }
    return Model("tree_search", wrong, equivalents=equivalents)


def depth_limited(function: str, *own: Misconception, endless: Form = ()) -> Model:
    """Most students' ids calls their dls, so what is wrong in dls shows in both."""
    edit = partial(Edit, within="dls")
    ending, goal_test = "CUTOFF if cut_off else None", "if problem.is_goal(n):"
    wrong = [
        Misconception(
            "cutoff-as-failure",
            "A cutoff is reported as failure",
            "Step 7 of DLS answers 'cutoff' if any successor did, whichever it was. None means "
            "that there is no goal at any depth; after a cutoff, a deeper search may find one.",
            edit(ending, "None"),
            edit(
                "                if result == CUTOFF:",
                "                cut_off = False\n                if result == CUTOFF:",
            ),
        ),
        Misconception(
            "failure-as-cutoff",
            "Failure is taken for a cutoff",
            "Step 7 of DLS answers None if the limit stopped nothing. No deeper search can then "
            "find more, and that is the only way for iterative deepening to know when to stop.",
            edit(ending, "CUTOFF"),
            *([endless] if endless else []),
        ),
        Misconception(
            "bound-ends-search",
            "The first cutoff ends the whole search",
            "Step 6 of DLS notes a cutoff and goes on to the next successor. One branch that is "
            "too long says nothing about the others.",
            edit("cut_off = True", "return CUTOFF"),
        ),
        Misconception(
            "bound-before-goal",
            "A goal exactly at the limit is missed",
            "In DLS the goal test, step 2, comes before the limit, step 3. A node at the limit is "
            "not expanded, but it may well be a goal.",
            edit(goal_test, "if depth < limit and problem.is_goal(n):"),
        ),
        *mistakes.path_checks(5, "dls"),
        mistakes.cost_counts_steps("# step 4", "dls"),
        trace_not_called(edit("trace(path)", "pass")),
        *own,
    ]
    return Model(function, wrong, mistakes.siblings("dls"))


def dls() -> Model:
    off_by_one = Misconception(
        "bound-off-by-one",
        "The limit is off by one",
        "The start has depth 0, and step 3 stops at a depth equal to the limit. So nodes at the "
        "limit are visited and can be goals, but are never expanded.",
        Edit("depth >= limit", "depth > limit"),
        Edit("depth >= limit", "depth + 1 >= limit"),
    )
    return depth_limited("dls", off_by_one, mistakes.remembers("return visit([problem", "dls"))


def ids() -> Model:
    up_to_a_maximum = [
        Edit("while True:", "while limit < 20:", "ids"),
        Edit("if result != CUTOFF:", "if result not in (CUTOFF, None):"),
    ]
    return depth_limited("ids", mistakes.remembers("limit = 0", "ids"), endless=up_to_a_maximum)


def bidirectional() -> Model:
    edit = partial(Edit, within="bidirectional")
    stop, choice = "if ahead + behind >= best:", "  # step 5\n"
    wrong = [
        Misconception(
            "stops-at-first-meeting",
            "The search stops as soon as the two sides meet",
            "Step 8 only notes a meeting. A cheaper path may still join the sides elsewhere, until "
            "step 4 finds that the two lowest g together are no less than the best so far.",
            edit(stop, "if meeting is not None:"),
        ),
        Misconception(
            "stops-too-late",
            "The search goes on when nothing can beat the best path",
            "Step 4 adds the lowest g of both sides: any path still unseen costs at least that. "
            "Waiting for more lets the sides run through each other, and the saving is lost.",
            edit(stop, "if max(ahead, behind) >= best:"),
            edit(stop, "if set(forward.closed) & set(backward.closed):"),
        ),
        Misconception(
            "successors-backward",
            "The backward side uses successors",
            "In step 6 the backward side asks which steps lead to a state. Its successors are "
            "the same only if every step can be undone at the same cost.",
            edit("problem.predecessors", "problem.successors"),
        ),
        Misconception(
            "sides-take-turns",
            "The sides take strict turns",
            "Step 5 expands the side whose lowest g is smaller. Some books alternate instead; "
            "this assignment keeps both sides equally far out in cost.",
            edit(
                "side, other = ",
                "ahead, behind = len(forward.closed), len(backward.closed); side, other = ",
            ),
        ),
        Misconception(
            "halves-misjoined",
            "The two halves of the path are joined wrongly",
            "In step 10 the backward side's parents already lead from the meeting state to the "
            "goal, and both halves hold the meeting state, which the path needs only once.",
            edit("onward[1:]", "onward"),
            edit("onward[1:]", "onward[:0:-1]"),
        ),
        Misconception(
            "no-open-update",
            "A cheaper path to a node in OPEN is ignored",
            "Step 7 gives a node that waits in OPEN the new g and parent if they are cheaper, on "
            "either side. The first path found to a node need not be its best.",
            edit("side.g[n] + cost < side.g.get(m, inf)", "m not in side.g"),
        ),
        no_solution_mishandled(10, edit("        return None\n", "        raise KeyError\n")),
        start_goal_missed(1, edit("problem.start == problem.goal", "False")),
        mistakes.remembers("forward = Side", "bidirectional"),
        trace_not_called(edit("trace(forward.open,", "(forward.open,")),
    ]
    readings: dict[str, Form] = {
        "forward on a tie": [],
        "backward on a tie": [edit("ahead <= behind", "ahead < behind")],
    }
    # A heap with lazy deletion shows an outdated g on top until that entry is taken off.
    stale = [
        Edit("self.open = [root]", "self.open, self.stale = [root], []"),
        Edit(
            "min(self.g[state] for state in self.open)",
            "min([*map(self.g.get, self.open), *self.stale])",
        ),
        edit(
            "forward.open and backward.open",
            "all(it.open or it.stale for it in (forward, backward))",
        ),
        edit(
            "                if m not in side.g:",
            "                if m in side.g: side.stale.append(side.g[m])\n                else:",
        ),
    ]
    drop = f"{choice}        if side.lowest_g() in side.stale: side.stale.remove(side.lowest_g())"
    equivalents: dict[str, Form] = {
        "going on at an equal cost": [edit("behind >= best", "behind > best")],
        **mistakes.ties("min(side.open,", "min(sorted(side.open, TIES),", "bidirectional"),
        "a new pass for a stale entry": [*stale, edit(choice, f"{drop}; continue\n")],
        "a stale entry skipped within the pass": [*stale, edit(choice, f"{drop}\n")],
    }
    return Model("bidirectional", wrong, readings, equivalents)


def models(switches: Mapping[str, str]) -> list[Model]:
    return [ucs(), tree_search(), dls(), ids(), bidirectional()]
