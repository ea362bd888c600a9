"""The ways in which BACKTRACK1 goes wrong."""

from collections.abc import Mapping

from assignments.common import corners
from grader.misconceptions import Edit, Misconception, Model

LOOP_CHECK = "data in datalist[1:]"
GOAL_TEST = "problem.is_goal(data)"
TOO_LONG = "len(datalist) > bound"
APPLIED = "  # step 8\n"
SEEN = Edit(
    "  # step 1\n", "\n    seen = vars(problem).setdefault('seen', []); seen.append(data)\n"
)

MISCONCEPTIONS = [
    Misconception(
        "no-loop-check",
        "Loops are not detected",
        "Step 2 fails if DATA is already on the path. Without it the search goes round a cycle "
        "until the bound stops it, and may return a path with the cycle in it.",
        Edit(LOOP_CHECK, "False"),
    ),
    Misconception(
        "loop-check-parent-only",
        "Only the shortest loops are detected",
        "Step 2 looks for DATA in all the rest of DATALIST. Looking one or two states back "
        "catches a move that is undone at once, but no longer cycle.",
        Edit(LOOP_CHECK, "data in datalist[1:2]"),
        Edit(LOOP_CHECK, "data in datalist[1:3]"),
        Edit(LOOP_CHECK, "data in datalist[2:3]"),
    ),
    Misconception(
        "loop-check-before-call",
        "Loops are caught before the call instead of inside it",
        "Step 9 makes the call for every rule, and the new call's step 2 finds the loop. Looking "
        "ahead finds the same answer, but trace never sees the call that fails.",
        Edit(APPLIED, f"{APPLIED}        if new_data in datalist: continue\n"),
    ),
    Misconception(
        "global-visited",
        "States stay forbidden after the search has backed out of them",
        "Step 2 forbids only the states on the current path. One that failed deep down, where "
        "the bound stopped it, may succeed when a shorter way to it is found.",
        [SEEN, Edit(LOOP_CHECK, "data in seen[:-1]")],
        [SEEN, Edit(APPLIED, f"{APPLIED}        if new_data in seen: continue\n")],
        Edit("[new_data, *datalist]", "datalist.insert(0, new_data) or datalist"),
    ),
    Misconception(
        "no-dead-end-check",
        "Dead ends are searched",
        "Step 4 fails at a state that the problem calls a dead end. That knowledge is what "
        "spares backtracking whole subtrees, and a path through such a state is no answer.",
        Edit("problem.is_dead_end(data)", "False"),
    ),
    Misconception(
        "dead-end-before-goal",
        "A goal is rejected as a dead end",
        "Step 3 comes before step 4. A goal often has nowhere further to go, and it must "
        "succeed before anything has a chance to fail it.",
        Edit(GOAL_TEST, f"{GOAL_TEST} and not problem.is_dead_end(datalist[0])"),
    ),
    Misconception(
        "bound-before-goal",
        "A goal exactly at the bound is rejected",
        "Step 3 comes before step 5. The bound stops the search from going on from a state; it "
        "does not stop that state from being a goal.",
        Edit(GOAL_TEST, f"{GOAL_TEST} and bound >= len(datalist)"),
    ),
    Misconception(
        "bound-off-by-one",
        "The bound is off by one",
        "Step 5 fails when DATALIST is longer than BOUND, and DATALIST counts the start. So a "
        "solution may use exactly BOUND rules: no fewer are allowed for, and no more.",
        Edit(TOO_LONG, "len(datalist) >= bound"),
        Edit(TOO_LONG, "len(datalist) > bound + 1"),
    ),
    Misconception(
        "ignores-bound",
        "The bound is ignored",
        "Step 5 gives up on a path that has grown longer than BOUND. In a large or endless "
        "space, nothing else brings the search back from a hopeless branch.",
        Edit(TOO_LONG, "False"),
    ),
    Misconception(
        "path-reversed",
        "The rules come out in reverse",
        "Step 10 puts this call's rule in front of the rules that the deeper call returned. It is "
        "applied first, although it is the last to be added.",
        Edit("[rule, *path]", "[*path, rule]"),
    ),
    Misconception(
        "empty-path-as-fail",
        "Success is mistaken for failure",
        "Step 3 reports success with an empty list, and step 10 must tell that from None. Python "
        "takes both for false, so a plain truth test throws away every goal that is found.",
        Edit("if path is not None:", "if path:"),
        Edit("return []", "return None"),
    ),
    Misconception(
        "no-backtracking",
        "Only the first rule is ever tried",
        "When the deeper call fails, step 10 goes back to step 7 for the next rule. Passing the "
        "failure straight up means that the search never backtracks.",
        Edit("  # step 9\n", "\n        if path is None: return None\n"),
    ),
    Misconception(
        "datalist-reversed",
        "DATALIST is kept back to front",
        "Step 9 puts the new state at the front, so that DATALIST runs from the current state "
        "back to the start and its head is DATA.",
        Edit("trace(datalist)", "trace(datalist[::-1])"),
    ),
    corners.no_solution_mishandled(
        7,
        Edit("return None  # step 7", "return None if datalist[1:] else False"),
        Edit("return None  # step 7", "return None if datalist[1:] else [][0]"),
        Edit("return None  # step 7", "raise IndexError"),
    ),
    corners.start_goal_missed(3, Edit(GOAL_TEST, f"{GOAL_TEST} and datalist[1:]")),
    corners.state_kept(
        Edit(
            "  # step 1\n",
            "\n    if globals().setdefault(repr(data), problem) is not problem: return None\n",
        )
    ),
    corners.trace_not_called(Edit("trace(datalist)", "pass")),
]


def models(switches: Mapping[str, str]) -> list[Model]:
    return [Model("backtrack1", MISCONCEPTIONS)]
