"""The steps of the parity test, and the ways in which they go wrong."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations, pairwise
from math import isqrt

from assignments.assignment8.boards import BLANK_IN_INVERSIONS, IGNORES_GOAL
from assignments.assignment8.checking import ANSWER_INVERTED, SAME_ANSWER
from assignments.common.functions import model_of, unpaired
from grader.messages import N_
from grader.misconceptions import Mistake, Model
from grader.problems import Board


class Parity:
    def __init__(self, board: Board, goal: Board) -> None:
        self.board, self.goal, self.width = board, goal, isqrt(len(board))

    def run(self) -> bool:
        return self.match(self.total(self.board), self.of_goal())

    def of_goal(self) -> int:
        return self.total(self.goal)

    def total(self, board: Board) -> int:
        return self.inversions(board) + self.adds_row() * self.row(board.index(0))

    def inversions(self, board: Board) -> int:
        return sum(a > b for a, b in self.pairs(self.tiles(board)))

    def tiles(self, board: Board) -> Board:
        return tuple(filter(None, board))

    def pairs(self, tiles: Board) -> Iterable[tuple[int, int]]:
        return combinations(tiles, 2)

    def adds_row(self) -> bool:
        return self.width % 2 == 0

    def row(self, square: int) -> int:
        return square // self.width

    def match(self, ours: int, goals: int) -> bool:
        return ours % 2 == goals % 2


class UsualGoal(Parity):
    def of_goal(self) -> int:
        return self.total((*range(1, len(self.goal)), 0))


class EvenGoal(Parity):
    def of_goal(self) -> int:
        return 0


class NoRowForTheGoal(Parity):
    def of_goal(self) -> int:
        return self.inversions(self.goal)


class WithTheBlank(Parity):
    def tiles(self, board: Board) -> Board:
        return board


class NeighboursOnly(Parity):
    def pairs(self, tiles: Board) -> Iterable[tuple[int, int]]:
        return pairwise(tiles)


class WithoutTheLast(Parity):
    def pairs(self, tiles: Board) -> Iterable[tuple[int, int]]:
        return super().pairs(tiles[:-1])


class NeverTheRow(Parity):
    def adds_row(self) -> bool:
        return False


class AlwaysTheRow(Parity):
    def adds_row(self) -> bool:
        return True


class RowIfOdd(Parity):
    def adds_row(self) -> bool:
        return not super().adds_row()


class Column(Parity):
    def row(self, square: int) -> int:
        return square % self.width


class RowsOfThree(Parity):
    def row(self, square: int) -> int:
        return square // 3


class EqualSums(Parity):
    def match(self, ours: int, goals: int) -> bool:
        return ours == goals


class Differ(Parity):
    def match(self, ours: int, goals: int) -> bool:
        return not super().match(ours, goals)


class BothEven(Parity):
    def match(self, ours: int, goals: int) -> bool:
        return ours % 2 == goals % 2 == 0


class AlwaysNo(Parity):
    def match(self, ours: int, goals: int) -> bool:
        return False


class AlwaysYes(Parity):
    def match(self, ours: int, goals: int) -> bool:
        return True


BLANK_ROW_IGNORED = Mistake(
    "blank-row-ignored",
    N_("The blank's row is left out on an even width"),
    N_(
        "Step 2: on an even width, a move up or down carries a tile past an odd number of others. "
        "Only the inversions and the blank's row together keep their parity."
    ),
)
BLANK_ROW_ALWAYS = Mistake(
    "blank-row-always",
    N_("The blank's row is added on an odd width"),
    N_("Step 2 is for even widths. On an odd one the inversions keep their parity by themselves."),
)
GOAL_ROW_IGNORED = Mistake(
    "goal-row-ignored",
    N_("The blank's row is added for the board, but not for the goal"),
    N_(
        "Step 3 compares two sums that are made in the same way. The goal's blank may be in any "
        "row."
    ),
    on_paper=False,
)
WRONG_ROW = Mistake(
    "wrong-row",
    N_("Something else is added in place of the blank's row"),
    N_(
        "In step 2 the blank's row is its index divided by the width, rounded down. The remainder "
        "is its column."
    ),
    on_paper=False,
)
PAIRS_MISSED = Mistake(
    "pairs-missed",
    N_("Some pairs are left out of the inversions"),
    N_(
        "Step 1 compares each tile with every tile after it, up to the last, and not only with "
        "its neighbour."
    ),
    "central",
    on_paper=False,
)
PARITIES_NOT_COMPARED = Mistake(
    "parities-not-compared",
    N_("The sums are not compared by their parity"),
    N_(
        "Step 3 asks only whether both sums are even or both are odd. They need not be equal, and "
        "two odd ones will do."
    ),
    on_paper=False,
)


def model() -> Model:
    common = [
        BLANK_IN_INVERSIONS(WithTheBlank, severity="central"),
        IGNORES_GOAL(UsualGoal, EvenGoal),
        BLANK_ROW_IGNORED(NeverTheRow),
        BLANK_ROW_ALWAYS(AlwaysTheRow),
        WRONG_ROW(Column),
    ]
    rarer = unpaired(
        BLANK_ROW_ALWAYS(RowIfOdd),
        GOAL_ROW_IGNORED(NoRowForTheGoal),
        WRONG_ROW(RowsOfThree),
        PAIRS_MISSED(NeighboursOnly, WithoutTheLast),
        PARITIES_NOT_COMPARED(EqualSums, BothEven),
        ANSWER_INVERTED(Differ),
        replace(
            SAME_ANSWER,
            hint=N_(
                "Half of all boards are solvable. If all get one answer, see whether you count "
                "each pair twice, or compare a sum with itself."
            ),
        )(AlwaysYes, AlwaysNo),
    )
    return model_of("solvable", Parity, common, rarer)
