"""The mistakes of minimax. Alpha-beta can have them all."""

from assignments.assignment10 import game_steps as steps
from assignments.common.functions import WRONG_RETURN_FORM, model_of, unpaired
from grader.messages import N_
from grader.misconceptions import Misconception, Mistake, Model

MIN_MAXIMISES = Mistake(
    "min-maximises",
    N_("Both players take the highest value"),
    N_(
        "Every value is from MAX's point of view, so in step 4 MIN takes the lowest. Minimax "
        "expects the opponent's best reply, not a helpful one."
    ),
    "central",
)
TERMINAL_NOT_CHECKED = Mistake(
    "terminal-not-checked",
    N_("A game that ends early is not evaluated"),
    N_(
        "Step 1 stops at a terminal state as well as at the depth limit. Such a state has no "
        "moves, so its value can only come from evaluating it."
    ),
)
IGNORES_DEPTH = Mistake(
    "ignores-depth",
    N_("The depth limit is ignored"),
    N_(
        "Step 1 evaluates a state when no depth is left, even if the game goes on. Most games are "
        "far too large to search to the end."
    ),
)
LAST_BEST_MOVE = Mistake(
    "last-best-move",
    N_("A later move of equal value replaces the best one"),
    N_(
        "Step 4 takes a move only if it is strictly better, so the first of equals stays. With "
        "cut-offs it matters: a later move that looks equal may really be worse."
    ),
)
ASSUMES_MAX_STARTS = Mistake(
    "assumes-max-starts",
    N_("MAX is taken to move first"),
    N_(
        "Step 2 asks the problem whose turn it is. A search can begin in any position, and where "
        "MIN is to move, the lowest value is the best."
    ),
)
DEPTH_OFF_BY_ONE = Mistake(
    "depth-off-by-one",
    N_("The search looks one move too far, or one too few"),
    N_(
        "The depth is the number of moves to look ahead. Step 1 evaluates a state when none is "
        "left, and step 3 uses up one for each move, the first included."
    ),
)
BEST_STARTS_AT_ZERO = Mistake(
    "best-starts-at-zero",
    N_("The best value starts at 0"),
    N_(
        "Step 2 starts from a value that any move will beat. All of MAX's values can be negative, "
        "and all of MIN's positive, and then the player has to choose the least bad."
    ),
)
PLAYERS_SWAPPED = Mistake(
    "players-swapped",
    N_("MAX takes the lowest value, and MIN the highest"),
    N_(
        "Every value is from MAX's point of view, so in step 4 MAX takes the highest. What counts "
        "is who moves at this state, not at the next."
    ),
    "central",
)
TURN_NOT_PASSED = Mistake(
    "turn-not-passed",
    N_("The same player moves twice running"),
    N_(
        "The turn passes with every move, the first included. Step 2 asks whose turn it is at "
        "each state anew."
    ),
    on_paper=False,
)
DEPTH_COUNTS_ROUNDS = Mistake(
    "depth-counts-rounds",
    N_("The depth counts pairs of moves"),
    N_("Step 3 uses up one of the depth for every move, be it MAX's or MIN's."),
)
FINISHED_START_MISSED = Mistake(
    "finished-start-missed",
    N_("A game that is already over is searched"),
    N_(
        "Step 1 applies to the start too. If the game is over there, the result is its "
        "evaluation, with None for the move."
    ),
    "corner",
    on_paper=False,
)
EVALUATES_INNER_NODES = Mistake(
    "evaluates-inner-nodes",
    N_("States that are searched further are evaluated too"),
    N_(
        "Step 1 evaluates only where the search stops. Any other state gets its value from its "
        "moves, and evaluating it is wasted work."
    ),
    on_paper=False,
)
FIRST_MOVE_ONLY = Mistake(
    "first-move-only",
    N_("Only a state's first move is tried"),
    N_(
        "Step 3 tries every move in turn. The state's value is known only after the loop, so look "
        "at where it returns or breaks."
    ),
    "central",
    on_paper=False,
)
MOVES_REORDERED = Mistake(
    "moves-reordered",
    N_("The moves are tried in another order"),
    N_(
        "Step 3 takes the moves as problem.moves lists them. The order decides which of equal "
        "moves is returned, and what can be cut off."
    ),
)
FINITE_INFINITY = Mistake(
    "finite-infinity",
    N_("A large number stands in for infinity"),
    N_(
        "Step 2 needs a value that every move beats, and evaluations can be as large as they "
        "like. Only infinity is sure to do."
    ),
    "corner",
    on_paper=False,
)
VALUE_FOR_MOVER = Mistake(
    "value-for-mover",
    N_("A value is taken from the mover's point of view"),
    N_(
        "Evaluations and the result are from MAX's point of view, whoever is to move. Negamax has "
        "to turn them round wherever MIN is to move."
    ),
    on_paper=False,
)
BEST_MOVE_NOT_KEPT = Mistake(
    "best-move-not-kept",
    N_("The best move is not kept with the best value"),
    N_("Step 4 changes the best value and the best move together, and only when a move is better."),
    on_paper=False,
)
MOVE_FROM_BELOW = Mistake(
    "move-from-below",
    N_("The move comes from further down the tree"),
    N_(
        "Step 4 keeps the move that leads to the next state. The move that the search of that "
        "state returns is the opponent's reply."
    ),
    on_paper=False,
)
STATE_FOR_MOVE = Mistake(
    "state-for-move",
    N_("The next state is returned in place of the move"),
    N_(
        "problem.moves gives pairs of a move and the next state. The result holds the move, just "
        "as it was given."
    ),
    on_paper=False,
)
LAST_VALUE_RETURNED = Mistake(
    "last-value-returned",
    N_("A state gets its last move's value, not the best"),
    N_(
        "After the loop the state's value is best. The value of the move that was tried last may "
        "be any other."
    ),
    "central",
    on_paper=False,
)


def of_any_search() -> list[Misconception]:
    common = [
        LAST_BEST_MOVE(steps.EqualIsBetter),
        ASSUMES_MAX_STARTS(steps.AlternatesFromMax),
        DEPTH_OFF_BY_ONE(steps.OneDeeper),
    ]
    rarer = unpaired(
        ASSUMES_MAX_STARTS(steps.StartIsMax),
        DEPTH_OFF_BY_ONE(steps.OneShallower),
        MIN_MAXIMISES(steps.AlwaysMax),
        PLAYERS_SWAPPED(steps.SwapsPlayers),
        TURN_NOT_PASSED(steps.AlwaysTheStarter, steps.SameBelowTheStart, steps.StarterMovesTwice),
        TERMINAL_NOT_CHECKED(steps.NeverOver),
        IGNORES_DEPTH(steps.Unlimited),
        DEPTH_COUNTS_ROUNDS(steps.CountsRounds, steps.CountsMinsMoves, steps.CountsMaxsMoves),
        FINISHED_START_MISSED(
            steps.StartNeverOver, [steps.StartNeverOver, steps.CrashesWithoutMoves]
        ),
        EVALUATES_INNER_NODES(steps.EvaluatesAll),
        FIRST_MOVE_ONLY(steps.FirstMoveOnly),
        MOVES_REORDERED(steps.MovesReversed),
        BEST_STARTS_AT_ZERO(steps.MaxFromZero, steps.BothFromZero),
        FINITE_INFINITY(steps.FromABillion),
        VALUE_FOR_MOVER(steps.LeavesForTheMover, steps.AnswerForTheMover),
        BEST_MOVE_NOT_KEPT(steps.KeepsLastMove, steps.KeepsFirstMove, steps.KeepsNoMove),
        MOVE_FROM_BELOW(steps.KeepsChildsMove),
        STATE_FOR_MOVE(steps.KeepsState),
        LAST_VALUE_RETURNED(steps.BacksUpLatest),
        WRONG_RETURN_FORM(steps.ValueAlone),
    )
    return common + rarer


def model() -> Model:
    return model_of("minimax", steps.Minimax, of_any_search())
