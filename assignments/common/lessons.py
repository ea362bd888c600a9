"""The one definition of each mistake that several searches can have. `{step}` is the handout's."""

from grader.messages import N_
from grader.misconceptions import Mistake

# Which node goes next

RUNS_UNIFORM_COST = Mistake(
    "runs-uniform-cost",
    N_("This is uniform-cost search"),
    N_(
        "The node with the cheapest path always goes next. That is another algorithm: step {step} "
        "says which node this one takes, and that choice is the whole idea of it."
    ),
    "central",
    on_paper=False,
)
STACK_FOR_QUEUE = Mistake(
    "stack-for-queue",
    N_("OPEN is used as a stack"),
    N_(
        "Step {step} takes the node that has waited longest. Taking the newest instead searches "
        "depth-first, and the path found need not have the fewest steps."
    ),
    "central",
)
QUEUE_FOR_STACK = Mistake(
    "queue-for-stack",
    N_("OPEN is used as a queue"),
    N_(
        "Step {step} puts the successors where the next node is taken from. At the other end they "
        "wait for all older nodes, and the search goes level by level."
    ),
    "central",
)
RANKS_OPEN = Mistake(
    "ranks-open",
    N_("OPEN is ordered by a priority"),
    N_(
        "In step {step} only the time at which a node joined OPEN decides its turn. Costs, "
        "estimates and names play no part in this search."
    ),
    "central",
    on_paper=False,
)
NO_REORDER = Mistake(
    "no-reorder",
    N_("OPEN is not ordered by the current priorities"),
    N_(
        "Step {step} has the node of lowest priority go next, whenever it arrived. New nodes must "
        "find their place, and so must one whose priority has changed since."
    ),
    "central",
)
TAKES_HIGHEST = Mistake(
    "takes-highest",
    N_("The worst node goes first"),
    N_(
        "Step {step} prefers the lowest value. Look at which end of a sorted OPEN is taken, and "
        "at the sign of the priority."
    ),
    "central",
    on_paper=False,
)
SORTS_CHILDREN_ONLY = Mistake(
    "sorts-children-only",
    N_("Only the new children are sorted"),
    N_(
        "Step {step} compares all of OPEN. If the new children all look worse than a node that is "
        "already waiting, the search jumps back to that node."
    ),
    "central",
)
DROPS_SUCCESSORS = Mistake(
    "drops-successors",
    N_("Some successors never get their turn"),
    N_(
        "Step {step} adds every new successor to OPEN, however poor it looks. The others are what "
        "the search falls back on when its first choice leads nowhere."
    ),
    "central",
    on_paper=False,
)

# What g and f are made of

IGNORES_H = Mistake(
    "ignores-h",
    N_("The heuristic is ignored"),
    N_(
        "In step {step}, f is g plus h. With g alone this is uniform-cost search, which spreads in "
        "every direction and expands nodes that the heuristic would spare."
    ),
    "central",
)
IGNORES_G = Mistake(
    "ignores-g",
    N_("The cost so far is ignored"),
    N_(
        "In step {step}, f is g plus h. With h alone this is greedy search, which follows whatever "
        "looks near the goal, however much it took to get there."
    ),
    "central",
)
H_OF_PARENT = Mistake(
    "h-of-parent",
    N_("A node is given its parent's h"),
    N_(
        "In step {step} a node is judged by its own h. With the h of the node that was expanded, "
        "all its successors look equally near the goal."
    ),
    "central",
)
H_ACCUMULATED = Mistake(
    "h-accumulated",
    N_("f is carried on as if it were g"),
    N_(
        "In step {step} a successor's g is its parent's g plus the step. Starting from the "
        "parent's f instead adds up the h of every node on the path, and punishes long paths."
    ),
    "central",
    on_paper=False,
)
STEP_COST_AS_G = Mistake(
    "step-cost-as-g",
    N_("The last step's cost is used as g"),
    N_(
        "In step {step}, g is the cost of the whole path from the start: the parent's own g plus "
        "the step. The step alone makes a long path look as cheap as a short one."
    ),
    "central",
)
G_OF_PARENT = Mistake(
    "g-of-parent",
    N_("The last step is left out of g"),
    N_(
        "In step {step} a successor's g is its parent's g plus the cost of the step to it. Without "
        "that, a dear step looks free until it has been taken."
    ),
    "central",
    on_paper=False,
)
STEP_COUNTED_TWICE = Mistake(
    "step-counted-twice",
    N_("Steps are counted more than once in g"),
    N_(
        "In step {step} each step of the path counts once. The cost of the whole path already "
        "holds both the parent's g and the last step, so neither is added to it again."
    ),
    on_paper=False,
)
COST_COUNTS_STEPS = Mistake(
    "cost-counts-steps",
    N_("The cost g counts steps instead of adding their costs"),
    N_(
        "In step {step} the cost of a path is the sum of its step costs. That equals the number of "
        "steps, or the depth, only if every step costs 1, as in the 8-puzzle."
    ),
)

# The goal, and the end

GOAL_TEST_EARLY = Mistake(
    "goal-test-early",
    N_("The goal is tested too early"),
    N_(
        "A goal ends this search in step {step}, when its turn has come, and not as soon as it is "
        "generated. Until then other nodes go before it, and they may lead to another path."
    ),
)
GOAL_TEST_LATE = Mistake(
    "goal-test-late",
    N_("The goal is tested too late"),
    N_(
        "Step {step} tests each successor as soon as it is generated. Waiting until the goal is "
        "taken from OPEN first expands every node that is ahead of it."
    ),
)
EXPANDS_GOAL = Mistake(
    "expands-goal",
    N_("The goal is expanded"),
    N_(
        "Step {step} tests a node before it is expanded. A goal ends the search, so nobody needs "
        "its successors."
    ),
    on_paper=False,
)
NO_STOP_AT_GOAL = Mistake(
    "no-stop-at-goal",
    N_("The search goes on after it has reached a goal"),
    N_(
        "Step {step} ends the whole search at the first goal whose turn comes. Going on wastes "
        "work, and a later goal or path may replace the answer."
    ),
    on_paper=False,
)
START_GOAL_MISSED = Mistake(
    "start-goal-missed",
    N_("The answer is wrong when the start is already a goal"),
    N_(
        "Step {step} tests the start too. The answer then has its usual form, with no steps in it. "
        "The start is nobody's successor and has no parent, so code must count on neither."
    ),
    "corner",
)
NO_SOLUTION_MISHANDLED = Mistake(
    "no-solution-mishandled",
    N_("A search that finds no goal does not return None"),
    N_(
        "Step {step}: when nothing is left to try, the search has failed, and says so by returning "
        "None. Many problems have no solution, and the caller must be able to tell."
    ),
    "corner",
)

# The bound

IGNORES_BOUND = Mistake(
    "ignores-bound",
    N_("The bound is ignored"),
    N_(
        "Step {step} goes no deeper than the bound. In a large or endless space, nothing else "
        "brings the search back from a long branch that holds no goal."
    ),
)
BOUND_OFF_BY_ONE = Mistake(
    "bound-off-by-one",
    N_("The bound is off by one"),
    N_(
        "By step {step} a solution may have exactly as many steps as the bound, and no more. So a "
        "node that far from the start can be a goal, but is never expanded."
    ),
)
BOUND_BEFORE_GOAL = Mistake(
    "bound-before-goal",
    N_("A goal exactly at the bound is missed"),
    N_(
        "The goal test, step {step}, comes before the bound. The bound stops the search from going "
        "on from a node; it does not stop that node from being a goal."
    ),
)
BOUND_ENDS_SEARCH = Mistake(
    "bound-ends-search",
    N_("Reaching the bound ends the whole search"),
    N_(
        "Step {step} gives up on one node only. One branch that is too long says nothing about "
        "the others, and the goal may lie in any of them."
    ),
)
DEPTH_MISCOUNTED = Mistake(
    "depth-miscounted",
    N_("The bound is compared with something other than the depth"),
    N_(
        "In step {step} a node's depth is the number of steps on its own path from the start. It "
        "is neither their cost nor the number of nodes that the search has been through."
    ),
    on_paper=False,
)

# States that are met again

NO_OPEN_CHECK = Mistake(
    "no-open-check",
    N_("A node that already waits in OPEN is added again"),
    N_(
        "Step {step} adds a successor only if it is in neither table. Checking CLOSED alone lets "
        "a node into OPEN once for every edge that leads to it."
    ),
)
MARKS_ON_PUSH = Mistake(
    "marks-on-push",
    N_("A node counts as visited as soon as it is generated"),
    N_(
        "Step {step} turns down only nodes that have been expanded. One that merely waits goes on "
        "top again, or the search backs up while its deepest node still has somewhere to go."
    ),
)
NO_CLOSED_CHECK = Mistake(
    "no-closed-check",
    N_("Nodes in CLOSED are added to OPEN again"),
    N_(
        "Step {step} leaves out a successor that has had its turn. Without that, finished nodes "
        "are searched again, and a cycle can keep the search going for ever."
    ),
)
START_NOT_MARKED = Mistake(
    "start-not-marked",
    N_("The start is not remembered as seen"),
    N_(
        "Step {step} must know the start as it knows any other node. If only generated nodes are "
        "marked, an edge back to the start has it searched a second time."
    ),
)
CLOSED_TOO_LATE = Mistake(
    "closed-too-late",
    N_("A node joins CLOSED only after its successors are added"),
    N_(
        "Step {step} puts a node in CLOSED before it is expanded. Until then it is in neither "
        "table, so an edge from the node to itself adds it as if it were new."
    ),
    "corner",
    on_paper=False,
)
STALE_REEXPANDED = Mistake(
    "stale-reexpanded",
    N_("An outdated entry of OPEN is expanded"),
    N_(
        "OPEN may hold a second entry for a node, but step {step} must then pass over the one that "
        "comes up later. A check when nodes are added is not enough: both were added in time."
    ),
)
STALE_ENDS_SEARCH = Mistake(
    "stale-ends-search",
    N_("An outdated entry of OPEN ends the search"),
    N_(
        "Step {step} passes over such an entry and takes the next. It says nothing about the rest "
        "of OPEN, where the way to the goal may still be waiting."
    ),
    on_paper=False,
)
REOPENS_CLOSED = Mistake(
    "reopens-closed",
    N_("Nodes return from CLOSED to OPEN"),
    N_(
        "Reopening belongs to A*. In step {step} of this search, a node that has had its turn "
        "never gets another, even if a better path to it turns up."
    ),
)
NO_REOPEN = Mistake(
    "no-reopen",
    N_("A node in CLOSED is never reopened"),
    N_(
        "Step {step} moves a node back to OPEN when a cheaper path to it is found. Unless h is "
        "consistent, a node can be expanded too early, and only reopening keeps A* optimal."
    ),
)
REOPENED_STAYS_CLOSED = Mistake(
    "reopened-stays-closed",
    N_("A reopened node stays in CLOSED"),
    N_(
        "Step {step} moves the node: it leaves CLOSED as it joins OPEN. A node that is in both "
        "tables counts as finished, although it is waiting to be expanded again."
    ),
    "corner",
)
REOPENS_ON_EQUAL_COST = Mistake(
    "reopens-on-equal-cost",
    N_("A path that is no cheaper reopens a node"),
    N_(
        "Step {step} asks for a strictly cheaper path. An equal one gains nothing, and round a "
        "cycle that costs nothing it reopens the same nodes for ever."
    ),
)

# A second path to a node

NO_OPEN_UPDATE = Mistake(
    "no-open-update",
    N_("A cheaper path to a node in OPEN is ignored"),
    N_(
        "Step {step} gives a node that waits in OPEN the new g and parent if they are cheaper. "
        "The first path found to a node need not be its best."
    ),
)
COMPARES_F_WITH_G = Mistake(
    "compares-f-with-g",
    N_("One path's f is compared with another's g"),
    N_(
        "Step {step} compares two paths to one node by their g. Comparing f with f would do too, "
        "but with h on one side only, the dearer path can win."
    ),
    on_paper=False,
)
PARENT_NOT_UPDATED = Mistake(
    "parent-not-updated",
    N_("A node keeps its old parent when a new path takes over"),
    N_(
        "Step {step} changes a node's place in OPEN, its g and its parent together. Otherwise the "
        "answer follows the old path, which is not the one that the search went by."
    ),
)
G_NOT_UPDATED = Mistake(
    "g-not-updated",
    N_("A cheaper path does not change the node's g"),
    N_(
        "Step {step} gives the node the new g as well as the new parent. Its successors are priced "
        "from that g, so the old one makes everything below it look too dear."
    ),
    on_paper=False,
)
STALE_PRIORITY = Mistake(
    "stale-priority",
    N_("A node that gets cheaper keeps its old place in OPEN"),
    N_(
        "Step {step} goes by each node's g as it is now. When a cheaper path lowers it, an entry "
        "that was made with the old one stands too far back."
    ),
)
PARENT_OVERWRITTEN = Mistake(
    "parent-overwritten",
    N_("A later path replaces a node's parent although it should not"),
    N_(
        "In step {step} a path that is turned down changes nothing. If the parent is written down "
        "before that is decided, the answer follows the last path seen, not the one that was kept."
    ),
    "corner",
    on_paper=False,
)
G_OVERWRITTEN = Mistake(
    "g-overwritten",
    N_("A later path replaces a node's g although it should not"),
    N_(
        "In step {step} a path that is turned down changes nothing. If its cost is written down "
        "anyway, the node and all below it are priced by a path that they do not take."
    ),
    "corner",
    on_paper=False,
)

# The answer

ANSWER_LOST = Mistake(
    "answer-lost",
    N_("The goal is found, but the answer is not returned"),
    N_(
        "Step {step} hands the answer all the way back to the caller. Each call or loop that lies "
        "between must return it too, or it is dropped there."
    ),
    on_paper=False,
)
PATH_REVERSED = Mistake(
    "path-reversed",
    N_("The path comes out in reverse"),
    N_(
        "The answer of step {step} runs from the start to the goal. It is found from the goal "
        "backward, so what is collected last must come first."
    ),
    on_paper=False,
)
PATH_INCOMPLETE = Mistake(
    "path-incomplete",
    N_("The path lacks its beginning or its end"),
    N_(
        "The answer of step {step} covers the whole way from the start to the goal. Look at where "
        "the path is begun, and at where the loop that builds it stops."
    ),
    on_paper=False,
)
PATH_NOT_TRACKED = Mistake(
    "path-not-tracked",
    N_("The answer is not the path by which the goal was reached"),
    N_(
        "The answer of step {step} holds the steps that lead to the goal, and no others. The "
        "search jumps between branches, so each node needs a path or a parent of its own."
    ),
    on_paper=False,
)
WRONG_ANSWER_FORM = Mistake(
    "wrong-answer-form",
    N_("The right path is returned in the wrong form"),
    N_(
        "The handout says just what step {step} returns: whether states or actions, in what, and "
        "with what beside them. A caller can use nothing else."
    ),
    on_paper=False,
)

# The code around the algorithm

SUCCESSORS_CALLED_TWICE = Mistake(
    "successors-called-twice",
    N_("Successors are asked for outside the node's one expansion"),
    N_(
        "Each call counts as an expansion, even one in a print or a look ahead. Ask once, in step "
        "{step}, and keep the list."
    ),
    on_paper=False,
)
STATE_KEPT = Mistake(
    "state-kept-between-calls",
    N_("Something is remembered from an earlier call"),
    N_(
        "Every call begins with nothing known. A global variable, a class attribute or a mutable "
        "default argument lives on after the call, and misleads the next one."
    ),
    "corner",
    on_paper=False,
)
TRACE_NOT_CALLED = Mistake(
    "trace-not-called",
    N_("trace is never called"),
    N_(
        "The tables are seen only through trace, so without it they earn nothing, however right "
        "they are. The handout's section on trace says when to call it and what to pass."
    ),
    on_paper=False,
)
TRACE_MISPLACED = Mistake(
    "trace-misplaced",
    N_("trace is called at the wrong moment"),
    N_(
        "Your search may be right, but trace sees it too early, too late or too often. Step {step} "
        "is the one place to call it, and the first pass counts too."
    ),
    on_paper=False,
)
TRACE_SWAPPED = Mistake(
    "trace-swapped",
    N_("trace is given CLOSED before OPEN"),
    N_(
        "Your search may be right, but its tables reach trace the wrong way round. The handout's "
        "section on trace gives their order: OPEN comes first."
    ),
    on_paper=False,
)
CLOSED_HOLDS_OPEN = Mistake(
    "closed-holds-open",
    N_("CLOSED also holds the nodes that wait in OPEN"),
    N_(
        "A node joins CLOSED when it is taken from OPEN, not when it is generated. A set of "
        "everything seen so far is useful, but it is OPEN and CLOSED together."
    ),
)
