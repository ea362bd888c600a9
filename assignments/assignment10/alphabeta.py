"""The mistakes of alpha-beta that minimax cannot have."""

from assignments.assignment10 import game_steps as steps
from assignments.assignment10.minimax import LAST_BEST_MOVE, of_any_search
from assignments.common.functions import model_of, unpaired
from grader.messages import N_
from grader.misconceptions import Mistake, Model

NO_CUTOFF_ON_EQUAL = Mistake(
    "no-cutoff-on-equal",
    N_("Equal bounds do not cut off"),
    N_(
        "Step 6 stops as soon as alpha reaches beta. A branch that can at best equal a choice "
        "already in hand will not be taken, so the rest of it need not be seen."
    ),
)
NO_DEEP_CUTOFF = Mistake(
    "no-deep-cutoff",
    N_("Only the parent's bound is used"),
    N_(
        "Step 3 hands down both alpha and beta, so a node is bounded by all of its ancestors. "
        "With the parent's value alone, cut-offs further down are missed."
    ),
)
ROOT_BOUND_NOT_UPDATED = Mistake(
    "root-bound-not-updated",
    N_("Each move from the start is searched with fresh bounds"),
    N_(
        "Step 5 applies at the start too. What its first move guarantees is the bound that cuts "
        "off the replies to its later moves."
    ),
)
NEVER_PRUNES = Mistake(
    "never-prunes",
    N_("Nothing is cut off"),
    N_(
        "Step 5 tightens a bound after every move, step 3 hands it down, and step 6 leaves the "
        "remaining moves out. Without any one of these, this is plain minimax."
    ),
    "central",
)
CUTOFF_NAMES_SWAPPED = Mistake(
    "cutoff-names-swapped",
    N_("Alpha and beta cut-offs have each other's names"),
    N_(
        "Step 6 names a cut-off after the ancestor's bound that causes it: a MIN node is stopped "
        "by alpha, and a MAX node by beta."
    ),
)
CUTOFF_AT_CHILD = Mistake(
    "cutoff-at-child",
    N_("A cut-off is reported at the child"),
    N_(
        "Step 6 reports the state whose remaining moves are left out, not the next state whose "
        "value brought that about."
    ),
)
CUTOFFS_NOT_REPORTED = Mistake(
    "cutoffs-not-reported",
    N_("Cut-offs are made, but not reported"),
    N_(
        "Step 6 calls cutoff before it leaves the remaining moves out. That is how the grader "
        "learns where each cut-off is, and of which kind."
    ),
)
ONE_SIDED_PRUNING = Mistake(
    "one-sided-pruning",
    N_("Only one player's moves are ever cut off"),
    N_(
        "Step 5 has MAX raise alpha and MIN lower beta, and step 6 applies to both. If either "
        "half is missing, one kind of cut-off never happens."
    ),
)
BOUNDS_CONFUSED = Mistake(
    "bounds-confused",
    N_("Alpha and beta are mixed up"),
    N_(
        "Alpha is MAX's bound and only rises; beta is MIN's and only falls. Step 3 hands them "
        "down in that order, and step 6 stops once alpha has reached beta."
    ),
    "central",
    on_paper=False,
)
BOUNDS_SHARED = Mistake(
    "bounds-shared",
    N_("All nodes share one alpha and one beta"),
    N_(
        "Bounds go down the tree, never up or across. Step 5 changes a node's own copies, and its "
        "parent learns only the value that it returns."
    ),
    on_paper=False,
)
CUTOFF_BEFORE_UPDATE = Mistake(
    "cutoff-before-update",
    N_("The move that causes a cut-off is left out of the value"),
    N_(
        "Step 4 comes before step 6. The value that caused the cut-off is the one that tells the "
        "parent to avoid this node."
    ),
    on_paper=False,
)
CUTOFF_NOT_MADE = Mistake(
    "cutoff-not-made",
    N_("A cut-off is reported, but the search goes on"),
    N_(
        "After its report, step 6 leaves all the remaining moves of that state out. That is where "
        "the work is saved."
    ),
    on_paper=False,
)
CUTOFF_REPEATED = Mistake(
    "cutoff-repeated",
    N_("One cut-off is reported several times"),
    N_("Step 6 calls cutoff once for the state, however many moves are left out."),
    on_paper=False,
)


def model() -> Model:
    common = [
        NO_CUTOFF_ON_EQUAL(steps.CutsIfCrossed),
        NO_DEEP_CUTOFF(steps.ParentsBoundOnly),
        ROOT_BOUND_NOT_UPDATED(steps.FreshAtTheStart),
        CUTOFF_NAMES_SWAPPED(steps.SwapsNames),
    ]
    rarer = unpaired(
        NO_CUTOFF_ON_EQUAL(
            [steps.CutsIfCrossed, steps.FailHard], steps.MaxCutsIfCrossed, steps.MinCutsIfCrossed
        ),
        LAST_BEST_MOVE([steps.EqualIsBetter, steps.FailHard]),
        NO_DEEP_CUTOFF(steps.OverwritesBound),
        NEVER_PRUNES(steps.NeverCuts),
        ONE_SIDED_PRUNING(steps.OnlyMaxCuts, steps.OnlyMinCuts),
        BOUNDS_CONFUSED(steps.TightensTheOther, steps.HandsDownSwapped, steps.CutsIfOpen),
        BOUNDS_CONFUSED([steps.HandsDownSwapped, steps.FailHard]),
        BOUNDS_SHARED(steps.SharesBounds),
        CUTOFF_BEFORE_UPDATE(steps.CutsBeforeComparing),
        CUTOFF_NOT_MADE(steps.GoesOn),
        CUTOFF_AT_CHILD(steps.ReportsChild),
        CUTOFF_REPEATED(steps.ReportsTwice),
        CUTOFFS_NOT_REPORTED(steps.Silent),
    )
    return model_of("alphabeta", steps.AlphaBeta, common, rarer, of_any_search())
