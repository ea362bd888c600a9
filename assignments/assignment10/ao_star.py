"""The mistakes of AO*."""

from dataclasses import replace

from assignments.assignment10 import ao_star_steps as steps
from assignments.common import lessons
from assignments.common.functions import WRONG_RETURN_FORM, model_of, unpaired
from grader.messages import N_
from grader.misconceptions import Mistake, Model

MAX_FOR_SUM = Mistake(
    "max-for-sum",
    N_("Only one child of a connector is paid for"),
    N_(
        "In step 6 a connector costs its own cost plus the q of all its children, since all of "
        "them have to be solved."
    ),
    "central",
)
CONNECTOR_COST_IGNORED = Mistake(
    "connector-cost-ignored",
    N_("A connector's own cost is not the one given"),
    N_(
        "Step 6 adds the cost that comes with each connector. Some books charge 1 for each child, "
        "but here a connector can cost anything."
    ),
    "central",
)
LAST_TIP_FIRST = Mistake(
    "last-tip-first",
    N_("The last tip is expanded, not the first"),
    N_(
        "Step 3 lists the tips with each connector's children in their order, and step 5 takes "
        "the first. A stack turns the children round."
    ),
)
NO_PROPAGATION = Mistake(
    "no-propagation",
    N_("A revised cost does not reach the start"),
    N_(
        "Step 7 repeats the revision for the parents, their parents and so on. Otherwise the "
        "marks above still lead to a branch that has turned out to be dear."
    ),
    "central",
)
ONE_PARENT_ONLY = Mistake(
    "one-parent-only",
    N_("A revised cost reaches only one parent"),
    N_(
        "A node can be a part of several problems. Step 7 revises all of its parents, or some "
        "keep a cost that is out of date."
    ),
)
MARK_NOT_MOVED = Mistake(
    "mark-not-moved",
    N_("A node's cost is revised, but not its mark"),
    N_(
        "Step 6 marks the cheapest connector each time that it revises a node. Moving a mark is "
        "how AO* gives up one partial solution for a better one."
    ),
)
SHARED_NODE_RESET = Mistake(
    "shared-node-reset",
    N_("A node that is met again goes back to its estimate"),
    N_(
        "Step 5 gives q = h to new nodes only. A node that is already in the graph keeps what has "
        "been learned about its cost."
    ),
)
DEAD_END_MISHANDLED = Mistake(
    "dead-end-mishandled",
    N_("A node with no connectors is not given up"),
    N_(
        "In step 6 a node without connectors is unsolvable, so its cost is infinite. That turns "
        "the marks away from it, and ends the search if there is no other way."
    ),
)
WRONG_TIP = Mistake(
    "wrong-tip",
    N_("Another tip than the first is expanded"),
    N_(
        "Step 3 lists the tips depth first, and step 5 expands the first and no other. Neither "
        "its cost nor its depth counts, and the list is made afresh after each expansion."
    ),
)
IGNORES_MARKS = Mistake(
    "ignores-marks",
    N_("Nodes outside the best partial solution graph are expanded"),
    N_(
        "Step 5 asks for the connectors of one tip, which the marks lead to. Asking about any "
        "other node, even to see whether it is a dead end, is the work that AO* is meant to "
        "spare."
    ),
    on_paper=False,
)
GOAL_AS_TIP = Mistake(
    "goal-as-tip",
    N_("A goal is expanded as if it were a tip"),
    N_(
        "In step 3 a goal is no tip: it is solved, at no cost. It has no connectors, so expanding "
        "it makes it look like a dead end."
    ),
    "central",
    on_paper=False,
)
SOLVED_TOO_SOON = Mistake(
    "solved-too-soon",
    N_("The search ends while a part is still unsolved"),
    N_(
        "Step 3 follows a marked connector to all of its children, and step 4 ends the search "
        "only when no tip is left below any of them."
    ),
)
CONNECTOR_COST_REPEATED = Mistake(
    "connector-cost-repeated",
    N_("A connector's cost is paid once for each child"),
    N_("Step 6 adds the connector's own cost once, however many children it has."),
)
REVISES_WITH_H = Mistake(
    "revises-with-h",
    N_("Connectors are priced with h, not with q"),
    N_(
        "Step 6 adds up the children's q, which holds all that has been learned below them. h is "
        "only the value that q begins with."
    ),
    "central",
)
MARKS_NOT_CHEAPEST = Mistake(
    "marks-not-cheapest",
    N_("The marked connector is not the cheapest"),
    N_(
        "A node's connectors are alternatives. Step 6 prices every one of them, and marks the one "
        "that costs least."
    ),
    "central",
    on_paper=False,
)
COST_NEVER_RISES = Mistake(
    "cost-never-rises",
    N_("A node's cost is revised only downward"),
    N_(
        "Step 6 sets q to the cheapest connector's cost, whatever q was before. Estimates are too "
        "low, so expanding a node mostly raises its cost."
    ),
    "central",
    on_paper=False,
)
SOLUTION_INCOMPLETE = Mistake(
    "solution-incomplete",
    N_("The solution graph lacks some of its nodes"),
    N_(
        "The result of step 4 has an entry for every node that the marks lead to from the start, "
        "other than the goals."
    ),
    "central",
    on_paper=False,
)
SHARED_PART_PAID_ONCE = Mistake(
    "shared-part-paid-once",
    N_("A part that is needed twice is paid for once"),
    N_(
        "Step 4 returns q of the start. That counts a shared node once for each connector that "
        "needs it, which a sum over the solution's entries does not."
    ),
    "corner",
)
IGNORES_H = replace(
    lessons.IGNORES_H,
    hint=N_(
        "Step 5 starts a new node at its estimate h. At 0 every untried branch looks cheap, and "
        "nodes are expanded that AO* would never touch."
    ),
    severity="ordinary",
)


def model() -> Model:
    wrong = [
        MAX_FOR_SUM(steps.DearestChild),
        CONNECTOR_COST_IGNORED(steps.FreeConnectors),
        LAST_TIP_FIRST(steps.LastTip),
        NO_PROPAGATION(steps.NoParents),
        ONE_PARENT_ONLY(steps.FirstParent),
        MARK_NOT_MOVED(steps.KeepsMark),
        SHARED_NODE_RESET(steps.ResetsShared),
        IGNORES_H(steps.WithoutH),
        DEAD_END_MISHANDLED(steps.DeadEndKeepsH),
    ]
    rarer = unpaired(
        MAX_FOR_SUM(steps.CheapestChild),
        CONNECTOR_COST_IGNORED(steps.OneForEachChild, steps.UnitConnectors),
        CONNECTOR_COST_IGNORED([steps.FreeConnectors, steps.LaterOfEquals]),
        NO_PROPAGATION(steps.ParentsOnly),
        ONE_PARENT_ONLY(steps.LastParent),
        MARK_NOT_MOVED(steps.KeepsMarkAndItsCost),
        IGNORES_H([steps.WithoutH, steps.LaterOfEquals]),  # it has ties
        DEAD_END_MISHANDLED(steps.DeadEndCrashes, steps.DeadEndIsFree),
        WRONG_TIP(steps.ShallowestTip, steps.CheapestTip, steps.DearestTip, steps.EveryTipInTurn),
        IGNORES_MARKS(steps.ExpandsAllDepthFirst, steps.ExpandsAllByAge, steps.PeeksAtChildren),
        GOAL_AS_TIP(steps.GoalsAreTips),
        SOLVED_TOO_SOON(steps.FirstChildOnly, steps.OneChildSolves),
        CONNECTOR_COST_REPEATED(steps.CostForEachChild),
        REVISES_WITH_H(steps.PricesByH),
        MARKS_NOT_CHEAPEST(steps.MarksDearest, steps.MarksFirst, steps.MarksLast),
        COST_NEVER_RISES(steps.OnlyLowers),
        SOLUTION_INCOMPLETE(steps.StartsMarkOnly),
        SHARED_PART_PAID_ONCE(steps.PaysOnce),
        WRONG_RETURN_FORM(steps.CostFirst),
        lessons.NO_SOLUTION_MISHANDLED(steps.InfiniteSolution, step=2),
        lessons.START_GOAL_MISSED(steps.StartNotTested, step=3),
    )
    equivalents = {"any tie-break": [steps.RefusesTies]}
    return replace(model_of("ao_star", steps.AoStar, wrong, rarer), equivalents=equivalents)
