"""The steps of the queens' heuristic and of the symmetries, and the ways in which they go wrong."""

from collections.abc import Callable, Iterable
from typing import Any

from assignments.assignment11.constraints import GIVES_UP, OTHER_ORDER
from assignments.common import lessons
from assignments.common.functions import DIAGONAL_MISSED, WRONG_RETURN_FORM
from grader.messages import N_
from grader.misconceptions import Mistake, Model
from grader.problems.games import TicTacToe


class Diag:
    def __init__(self, size: int, row: int, column: int) -> None:
        self.size, self.row, self.column = size, row, column

    def run(self) -> int:
        return self.of(self.size - abs(self.row - self.column), self.rising())

    def rising(self) -> int:
        return self.size - abs(self.row + self.column - self.size - 1)

    def of(self, falling: int, rising: int) -> int:
        return max(falling, rising)


class FallingOnly(Diag):
    def of(self, falling: int, rising: int) -> int:
        return falling


class TheShorter(Diag):
    def of(self, falling: int, rising: int) -> int:
        return min(falling, rising)


class BothTogether(Diag):
    def of(self, falling: int, rising: int) -> int:
        return falling + rising - 1


class FromZero(Diag):
    def rising(self) -> int:
        return self.size - abs(self.row + self.column - self.size + 1)


class Queens:
    def __init__(self, size: int, trace: Callable[..., None]) -> None:
        self.size, self.trace = size, trace

    def run(self, placed: tuple[int, ...] = ()) -> Any:
        self.show(placed)
        if (row := len(placed) + 1) > self.size:
            return placed
        for column in sorted(range(1, self.size + 1), key=lambda it: self.rank(row, it)):
            if not any(self.attacks(row - n, column - it) for n, it in enumerate(placed, 1)):
                found = self.run((*placed, column))
                if found or self.gives_up():
                    return found
        return None

    def show(self, placed: tuple[int, ...]) -> None:
        self.trace(placed)

    def rank(self, row: int, column: int) -> tuple[int, int]:
        return Diag(self.size, row, column).run(), column

    def attacks(self, down: int, across: int) -> bool:
        return abs(across) in (0, down)

    def gives_up(self) -> bool:
        return False


class LeftToRight(Queens):
    def rank(self, row: int, column: int) -> tuple[int, int]:
        return 0, column


class LongestFirst(Queens):
    def rank(self, row: int, column: int) -> tuple[int, int]:
        return -super().rank(row, column)[0], column


class TiesToTheRight(Queens):
    def rank(self, row: int, column: int) -> tuple[int, int]:
        return super().rank(row, column)[0], -column


class OneDiagonal(Queens):
    def attacks(self, down: int, across: int) -> bool:
        return across in (0, down)


class NoSecondTry(Queens):
    def gives_up(self) -> bool:
        return True


class Silent(Queens):
    def show(self, placed: tuple[int, ...]) -> None:
        pass


class Distinct:
    def __init__(self, board: str, plies: int) -> None:
        self.board, self.plies = board, plies

    def run(self) -> Any:
        level = [self.board]
        for ply in range(self.depth()):
            moved = (it for board in level for it in self.moves(board, ply))
            level = list({min(self.images(it)): it for it in moved}.values())
        return self.answer(level)

    def depth(self) -> int:
        return self.plies

    def moves(self, board: str, ply: int) -> Iterable[str]:
        mark = self.mark(board, ply)
        empty = (n for n in range(9) if board[n] == "." and not self.is_won(board))
        return (board[:n] + mark + board[n + 1 :] for n in empty)

    def mark(self, board: str, ply: int) -> str:
        return "XO"[board.count("X") > board.count("O")]

    def is_won(self, board: str) -> bool:
        return abs(TicTacToe().evaluate(board)) == 100

    def images(self, board: str) -> list[str]:
        return _turns(board) + _turns(_flipped(board))

    def answer(self, boards: list[str]) -> Any:
        return boards


def _turns(board: str) -> list[str]:
    turned = board[6::-3] + board[7::-3] + board[8::-3]
    return [board, turned, board[::-1], turned[::-1]]


def _flipped(board: str) -> str:
    return board[6:] + board[3:6] + board[:3]


class TurnsOnly(Distinct):
    def images(self, board: str) -> list[str]:
        return _turns(board)


class MirrorsOnly(Distinct):
    def images(self, board: str) -> list[str]:
        return [board, _flipped(board), board[::-1], _flipped(board)[::-1]]


class NoImages(Distinct):
    def images(self, board: str) -> list[str]:
        return [board]


class PlaysOn(Distinct):
    def is_won(self, board: str) -> bool:
        return False


class XAlwaysStarts(Distinct):
    def mark(self, board: str, ply: int) -> str:
        return "XO"[ply % 2]


class InRounds(Distinct):
    def depth(self) -> int:
        return 2 * self.plies


class Counts(Distinct):
    def answer(self, boards: list[str]) -> Any:
        return len(boards)


NOT_THE_LONGER = Mistake(
    "not-longer-diagonal",
    N_("It is not the longer diagonal that is measured"),
    N_(
        "Two diagonals pass through a square. diag is the number of squares on the longer one "
        "alone, the square itself included."
    ),
)
FROM_ZERO = Mistake(
    "counts-from-zero",
    N_("Rows and columns are counted from 0"),
    N_("Here they are counted from 1, so the long rising diagonal has row + column = size + 1."),
)
HEURISTIC_UNUSED = Mistake(
    "heuristic-misused",
    N_("The columns are not tried from the shortest diagonal up"),
    N_(
        "A queen on a short diagonal attacks fewer squares, and so leaves more for the others. "
        "That is why the smallest diag goes first."
    ),
    "central",
)
SYMMETRY_MISSED = Mistake(
    "symmetry-missed",
    N_("Some symmetries are left out"),
    N_(
        "A square has eight: four turns, and each of those mirrored. Boards that any of them maps "
        "onto each other count once."
    ),
    "central",
)
PLAYS_ON = Mistake(
    "plays-after-win",
    N_("Play goes on after a win"),
    N_(
        "A board with three in a row has no successors, so later plies have nothing that comes "
        "from it."
    ),
)
WRONG_PLAYER = Mistake(
    "wrong-player",
    N_("The wrong player moves"),
    N_(
        "Whose turn it is follows from the board that you are given: X's if both have equally "
        "many marks, and otherwise O's."
    ),
)
IN_ROUNDS = Mistake(
    "ply-as-round",
    N_("A ply is taken for a move by both players"),
    N_("A ply is one mark, by one player."),
)


def models() -> list[Model]:
    lengths = [
        DIAGONAL_MISSED(FallingOnly),
        NOT_THE_LONGER(TheShorter, BothTogether),
        FROM_ZERO(FromZero),
    ]
    placing = [
        HEURISTIC_UNUSED(LeftToRight, LongestFirst),
        OTHER_ORDER(TiesToTheRight),
        DIAGONAL_MISSED(OneDiagonal),
        GIVES_UP(NoSecondTry),
        lessons.TRACE_NOT_CALLED(Silent),
    ]
    reducing = [
        SYMMETRY_MISSED(TurnsOnly, MirrorsOnly, NoImages),
        PLAYS_ON(PlaysOn),
        WRONG_PLAYER(XAlwaysStarts),
        IN_ROUNDS(InRounds),
        WRONG_RETURN_FORM(Counts),
    ]
    return [
        Model("diag", lengths, steps=Diag),
        Model("queens", placing, steps=Queens),
        Model("distinct_boards", reducing, steps=Distinct),
    ]
