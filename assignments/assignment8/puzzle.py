"""The steps of the sliding puzzle's space, and the ways in which they go wrong."""

from math import isqrt

from assignments.assignment8 import spaces
from assignments.assignment8.boards import IGNORES_GOAL
from assignments.common.functions import model_of, unpaired
from grader.messages import N_
from grader.misconceptions import Mistake, Model
from grader.problems import Board

DIRECTIONS = {"left": (0, -1), "up": (-1, 0), "right": (0, 1), "down": (1, 0)}


class Puzzle(spaces.Space):
    def __init__(self, board: Board, goal: Board, width: int) -> None:
        self.board, self.goal, self.given = board, goal, width
        self.height, self.width = self.shape()

    def start(self) -> Board:
        return self.board

    def shape(self) -> tuple[int, int]:
        return len(self.board) // self.given, self.given

    def moves(self, state: Board) -> spaces.Moves:
        blank = state.index(0)
        row, column = divmod(blank, self.width)
        for action in DIRECTIONS:
            down, right = self.direction(action)
            if self.is_inside(row + down, column + right):
                square, after = blank + down * self.width + right, list(state)
                after[blank], after[square] = after[square], after[blank]
                yield action, tuple(after)

    def direction(self, action: str) -> tuple[int, int]:
        return DIRECTIONS[action]

    def is_inside(self, row: int, column: int) -> bool:
        return 0 <= row < self.height and 0 <= column < self.width

    def is_goal(self, state: Board) -> bool:
        return state == self.goal


class AsHighAsWide(Puzzle):
    def shape(self) -> tuple[int, int]:
        return self.given, self.given


class ByTheRoot(Puzzle):
    def shape(self) -> tuple[int, int]:
        return isqrt(len(self.board)), isqrt(len(self.board))


class Transposed(Puzzle):
    def shape(self) -> tuple[int, int]:
        return super().shape()[::-1]


class ThreeByThree(Puzzle):
    def shape(self) -> tuple[int, int]:
        return 3, 3


class MovesTheTile(Puzzle):
    def direction(self, action: str) -> tuple[int, int]:
        return -DIRECTIONS[action][0], -DIRECTIONS[action][1]


class UpIsDown(Puzzle):
    def direction(self, action: str) -> tuple[int, int]:
        return -DIRECTIONS[action][0], DIRECTIONS[action][1]


class AxesSwapped(Puzzle):
    def direction(self, action: str) -> tuple[int, int]:
        return DIRECTIONS[action][::-1]


class WithinTheTuple(Puzzle):
    def is_inside(self, row: int, column: int) -> bool:
        return 0 <= row * self.width + column < len(self.board)


class NoLowerBounds(Puzzle):
    def is_inside(self, row: int, column: int) -> bool:
        return row < self.height and column < self.width


class NotTheFirstSquare(Puzzle):
    def is_inside(self, row: int, column: int) -> bool:
        return super().is_inside(row, column) and row * self.width + column > 0


class UsualGoal(Puzzle):
    def is_goal(self, state: Board) -> bool:
        return state == (*range(1, len(state)), 0)


class SortedGoal(Puzzle):
    def is_goal(self, state: Board) -> bool:
        return state == tuple(range(len(state)))


WRAPS_AROUND = Mistake(
    "wraps-around",
    N_("The blank slides off the edge of the board"),
    N_(
        "The end of one row and the beginning of the next are neighbours in the tuple, but not on "
        "the board, and a negative index counts from the end. Each direction has a condition on "
        "the blank's row or column."
    ),
)
MOVES_THE_TILE = Mistake(
    "moves-the-tile",
    N_("Operators are named after the tile's move"),
    N_("An operator's name says where the blank goes. The tile goes the opposite way."),
    "central",
)
ASSUMES_SQUARE = Mistake(
    "assumes-square",
    N_("The board is taken to be square"),
    N_("The width is the number of squares in a row, and the number of rows may be different."),
)
GOAL_NEVER_MET = Mistake(
    "goal-never-met",
    N_("No state passes the goal test"),
    N_(
        "The goal comes as a flat tuple. A state of another form, such as a list or a grid, never "
        "equals it, even with the same tiles. Put the goal in your own form first."
    ),
)
DIRECTIONS_MIXED = Mistake(
    "directions-mixed",
    N_("The directions are mixed up"),
    N_(
        "left and right move the blank within its row, and up and down by a whole row. up is "
        "toward the beginning of the tuple."
    ),
    on_paper=False,
)
WRONG_SHAPE = Mistake(
    "wrong-shape",
    N_("The board is cut into rows of the wrong length"),
    N_(
        "width is the number of squares in a row, and may be any. A square's row is its index "
        "divided by the width, and its column is the remainder."
    ),
    on_paper=False,
)
EDGE_TOO_STRICT = Mistake(
    "edge-too-strict",
    N_("A move that stays on the board is refused"),
    N_(
        "The blank can reach every square, those of the first and the last row and column too. "
        "Check each bound for an error of one."
    ),
    on_paper=False,
)


def model() -> Model:
    common = [
        WRAPS_AROUND(WithinTheTuple),
        MOVES_THE_TILE(MovesTheTile),
        ASSUMES_SQUARE(AsHighAsWide),
        IGNORES_GOAL(UsualGoal),
        GOAL_NEVER_MET(spaces.NoGoal),
    ]
    rarer = unpaired(
        WRAPS_AROUND(NoLowerBounds),
        ASSUMES_SQUARE(ByTheRoot),
        IGNORES_GOAL(SortedGoal),
        DIRECTIONS_MIXED(UpIsDown, AxesSwapped),
        WRONG_SHAPE(Transposed, ThreeByThree),
        EDGE_TOO_STRICT(NotTheFirstSquare),
    )
    return model_of(
        "sliding_puzzle",
        Puzzle,
        common,
        rarer,
        spaces.of_any_space(),
        spaces.of_spaces_with_cycles(),
    )
