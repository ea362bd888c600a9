"""The ways in which these searches go wrong, and the freedoms that must not matter."""

from collections.abc import Mapping
from functools import partial

from assignments.common import mistakes
from assignments.common.corners import no_solution_mishandled, trace_not_called
from grader.misconceptions import Edit, Form, Misconception, Model

NEW_NODE = "                children.append(m)\n"

# Greedy and local best-first search are one loop, so what is wrong in it shows in both.
ONE_LOOP = [
    mistakes.goal_test_early("best_first"),
    Misconception(
        "no-open-check",
        "A node that already waits in OPEN is added and expanded again",
        "Step 7 adds a successor only if it is in neither table. Checking CLOSED alone lets a "
        "node into OPEN, and so be expanded, once for every edge that leads to it.",
        Edit("m not in open_", "True", "best_first"),
    ),
    Misconception(
        "no-closed-check",
        "Nodes in CLOSED are added to OPEN again",
        "Step 7 leaves out a successor that is in CLOSED. These searches go for whatever looks "
        "best, and without that they can go round the same good-looking cycle for ever.",
        Edit("m not in closed", "True", "best_first"),
    ),
    mistakes.cost_counts_steps("# step 6", "best_first"),
    *mistakes.open_and_closed("best_first"),
]


def greedy() -> Model:
    edit = partial(Edit, within="greedy")
    wrong = [
        Misconception(
            "adds-g",
            "The cost so far is counted",
            "Step 8 of greedy search orders OPEN by h alone. With g added it behaves like A*, "
            "which gives up a promising path as soon as it has become dear.",
            edit("problem.h(state)", "g[state] + problem.h(state)"),
        ),
        Misconception(
            "sorts-children-only",
            "Only the new children are sorted",
            "Step 8 of greedy search sorts the whole of OPEN. If the new children all look worse "
            "than a node that is already waiting, the search jumps back to that node.",
            [edit("rest + children", "children"), edit("h(state))", "h(state)) + rest")],
        ),
        *ONE_LOOP,
    ]
    equivalents = mistakes.ties("rest + children", "sorted(rest + children, TIES)", "greedy")
    equivalents["the latest path to a node in OPEN"] = [
        Edit(NEW_NODE, f"{NEW_NODE}            elif m in open_: g[m], parent[m] = g[n] + cost, n\n")
    ]
    return Model("greedy", wrong, equivalents=equivalents)


def local_best_first() -> Model:
    edit = partial(Edit, within="local_best_first")
    f = "g[state] + problem.h(state)"
    wrong = [
        Misconception(
            "sorts-all-of-open",
            "The whole of OPEN is sorted",
            "Step 8 of local best-first search sorts only the new children. They go ahead of "
            "every waiting node, however good it is, so the search keeps going down.",
            [edit("sorted(children", "sorted(rest + children"), edit(" + rest\n", "\n")],
        ),
        Misconception(
            "queue-for-stack",
            "The children go to the back of OPEN",
            "Step 8 puts the sorted children where step 3 takes from. At the other end they wait "
            "for all older nodes, and the search goes level by level.",
            [edit(" + rest\n", "\n"), edit("return sorted(", "return rest + sorted(")],
        ),
        Misconception(
            "worst-child-first",
            "The child with the highest f goes first",
            "After step 8 the best child is the next to be taken. Adding sorted children to the "
            "front one at a time, or pushing them on a stack, turns their order round.",
            edit(" + rest\n", "[::-1] + rest\n"),
        ),
        Misconception(
            "ignores-g",
            "The cost so far is ignored",
            "Step 8 sorts the children by f, which is g plus h. With h alone a child looks good "
            "however much the step to it costs.",
            edit(f, "problem.h(state)"),
        ),
        *ONE_LOOP,
    ]
    equivalents = mistakes.ties(
        "sorted(children", "sorted(sorted(children, TIES)", "local_best_first"
    )
    return Model("local_best_first", wrong, equivalents=equivalents)


def ida_star() -> Model:
    edit = partial(Edit, within="ida_star")
    lowest = "min(next_threshold, f)"
    wrong = [
        Misconception(
            "threshold-plus-one",
            "The threshold grows by a fixed amount",
            "Step 4 moves to the lowest f that step 5 cut off. A smaller step repeats the same "
            "search for nothing, and a larger one can pass over the cheapest solution.",
            edit(lowest, "threshold + 1"),
        ),
        Misconception(
            "threshold-not-lowest",
            "The next threshold is not the lowest f that was cut off",
            "Step 5 keeps the lowest of all the f that exceed the threshold. Any higher one lets "
            "in several solutions at once, and the first to be found need not be the cheapest.",
            edit(lowest, "f if next_threshold == inf else max(next_threshold, f)"),
            edit(lowest, "f"),
        ),
        Misconception(
            "threshold-from-zero",
            "The first threshold is 0",
            "Step 1 begins at h of the start. That is the start's own f, so any lower threshold "
            "spends an iteration on cutting off the start.",
            edit("= problem.h(problem.start)", "= 0"),
        ),
        Misconception(
            "goal-test-early",
            "The goal is tested before the threshold",
            "Step 5 comes before step 6. A goal whose f is above the threshold must wait, because "
            "a cheaper solution may lie between the two.",
            edit("if f > threshold:", "if f > threshold and not problem.is_goal(n):"),
        ),
        Misconception(
            "ignores-h",
            "The heuristic is ignored",
            "Step 5 compares f, which is g plus h, with the threshold. With g alone the search "
            "spreads in every direction, and needs many more iterations.",
            edit("f = g + problem.h(n)", "f = g"),
        ),
        *mistakes.path_checks(8, "ida_star"),
        no_solution_mishandled(4, edit("while threshold < inf:", "while True:")),
        mistakes.remembers("threshold = next_threshold = ", "ida_star"),
        trace_not_called(edit("trace(threshold)", "pass")),
    ]
    return Model("ida_star", wrong, mistakes.siblings("ida_star"))


def improved_astar() -> Model:
    edit = partial(Edit, within="improved_astar")
    wrong = [
        Misconception(
            "ignores-fm",
            "The lowest f is always taken, as in plain A*",
            "Step 3(1) takes the lowest g among the nodes with f below f_m. All of them must be "
            "expanded anyway, and cheapest first none is expanded before its g is final.",
            edit("if nest:", "if False:"),
        ),
        Misconception(
            "fm-falls",
            "f_m follows every node that is taken",
            "Only step 3(2) changes f_m, so it never falls. If step 3(1) lowers it too, the nodes "
            "that were below it drop out of that set, and are expanded too early again.",
            edit("open_.remove(n)", "open_.remove(n); f_m = f(n)"),
        ),
        Misconception(
            "fm-not-raised",
            "f_m keeps its first value",
            "Step 3(2) raises f_m to the f of the node that it takes. Otherwise step 3(1) helps "
            "only near the start, and further on the search is plain A* again.",
            edit("f_m = f(n)", "f_m = f(problem.start)"),
        ),
        Misconception(
            "lowest-g-of-all",
            "The lowest g is taken from the whole of OPEN",
            "Step 3(1) chooses only among the nodes with f below f_m. Any other node may never "
            "need expanding, however small its g.",
            edit("min(nest,", "min(open_,"),
        ),
        Misconception(
            "no-reopen",
            "A node in CLOSED is never reopened",
            "Step 7(3) is still needed. Step 3 makes reopening rarer, but after f_m has risen, a "
            "cheaper path to a node in CLOSED can still turn up.",
            edit("elif m in closed and", "elif False and"),
        ),
        mistakes.goal_test_early("improved_astar"),
        *mistakes.cheaper_paths("improved_astar"),
        *mistakes.open_and_closed("improved_astar"),
    ]
    equivalents: dict[str, Form] = {
        "the later of two equal paths": [edit("open_ and new_g < g[m]", "open_ and new_g <= g[m]")],
    }
    equivalents |= mistakes.ties(
        "        nest = ", "        open_.sort(TIES); nest = ", "improved_astar"
    )
    return Model("improved_astar", wrong, equivalents=equivalents)


def models(switches: Mapping[str, str]) -> list[Model]:
    return [greedy(), local_best_first(), ida_star(), improved_astar()]
