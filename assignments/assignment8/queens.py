"""The steps of the queens' space, and the ways in which they go wrong."""

from assignments.assignment8 import spaces
from assignments.common.functions import DIAGONAL_MISSED, model_of, unpaired
from grader.messages import N_
from grader.misconceptions import Mistake, Model

Placed = tuple[int, ...]


class Queens(spaces.Space):
    def __init__(self, n: int) -> None:
        self.n = n

    def start(self) -> Placed:
        return ()

    def moves(self, state: Placed) -> spaces.Moves:
        earlier = self.earlier(state)
        for column in self.columns() if len(state) < self.n else ():
            if not any(self.attacks(up, other - column) for up, other in earlier):
                yield f"column {column}", (*state, column)

    def columns(self) -> range:
        return range(1, self.n + 1)

    def earlier(self, state: Placed) -> list[tuple[int, int]]:
        """How many rows up each queen is, and her column."""
        return list(enumerate(reversed(state), 1))

    def attacks(self, up: int, across: int) -> bool:
        return across in (0, up, -up)

    def is_goal(self, state: Placed) -> bool:
        return len(state) == self.n


class FromZero(Queens):
    def columns(self) -> range:
        return range(self.n)


class NoLastColumn(Queens):
    def columns(self) -> range:
        return range(1, self.n)


class RowAbove(Queens):
    def earlier(self, state: Placed) -> list[tuple[int, int]]:
        return super().earlier(state)[:1]


class RowsOffByOne(Queens):
    def earlier(self, state: Placed) -> list[tuple[int, int]]:
        return [(up + 1, other) for up, other in super().earlier(state)]


class OneDiagonal(Queens):
    def attacks(self, up: int, across: int) -> bool:
        return across in (0, up)


class NoColumns(Queens):
    def attacks(self, up: int, across: int) -> bool:
        return across in (up, -up)


class OneShort(Queens):
    def is_goal(self, state: Placed) -> bool:
        return len(state) == self.n - 1


COLUMN_MISSED = Mistake(
    "column-missed",
    N_("Two queens can share a column"),
    N_(
        "One queen to a row rules out attacks along rows only. The operator's condition must rule "
        "out the column as well as the diagonals."
    ),
    "central",
)
COLUMNS_FROM_ZERO = Mistake(
    "columns-from-zero",
    N_("Columns are numbered from 0"),
    N_("The operators are named column 1 to column n, however your states count."),
)
LAST_QUEEN_ONLY = Mistake(
    "last-queen-only",
    N_("Only the queen in the row above is checked"),
    N_("A queen attacks at any distance, so the operator's condition covers every earlier row."),
    "central",
)
GOAL_ONE_SHORT = Mistake(
    "goal-one-short",
    N_("The goal test is off by one"),
    N_(
        "A state is a goal when all n rows have a queen. One queen short, the last row may have "
        "no safe square at all."
    ),
)
DIAGONAL_MISCOUNTED = Mistake(
    "diagonal-miscounted",
    N_("The diagonals are measured wrongly"),
    N_(
        "Two queens share a diagonal if they are as many rows apart as columns. Count the new "
        "queen's row in the same way as the others', and the columns too."
    ),
    "central",
    on_paper=False,
)


def model() -> Model:
    wrong = unpaired(
        DIAGONAL_MISSED(OneDiagonal, severity="central"),
        COLUMN_MISSED(NoColumns),
        COLUMNS_FROM_ZERO(FromZero),
        LAST_QUEEN_ONLY(RowAbove),
        GOAL_ONE_SHORT(OneShort, spaces.NoGoal),
        DIAGONAL_MISCOUNTED(RowsOffByOne),
        spaces.OPERATOR_MISSING(NoLastColumn),
    )
    return model_of("queens", Queens, wrong + spaces.of_any_space())
