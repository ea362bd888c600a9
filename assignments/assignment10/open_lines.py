"""The steps of the evaluation function, and the ways in which they go wrong."""

from assignments.common.functions import DIAGONAL_MISSED, model_of, unpaired
from grader.messages import N_
from grader.misconceptions import Mistake, Model


class OpenLines:
    def __init__(self, board: str) -> None:
        self.board = board

    def run(self) -> float:
        lines = [*self.straights(), *self.diagonals()]
        if winner := self.winner(lines):
            return self.prize(winner)
        return self.balance(self.count(lines, "X", "O"), self.count(lines, "O", "X"))

    def straights(self) -> list[str]:
        return [it for n in range(3) for it in (self.board[3 * n : 3 * n + 3], self.board[n::3])]

    def diagonals(self) -> list[str]:
        return [self.board[0::4], self.board[2:7:2]]

    def winner(self, lines: list[str]) -> str:
        return "X" * ("XXX" in lines) or "O" * ("OOO" in lines)

    def prize(self, winner: str) -> float:
        return 100 if winner == "X" else -100

    def count(self, lines: list[str], own: str, other: str) -> int:
        return sum(other not in line for line in lines)

    def balance(self, x: int, o: int) -> int:
        return x - o


class NoDiagonals(OpenLines):
    def diagonals(self) -> list[str]:
        return []


class MainDiagonal(OpenLines):
    def diagonals(self) -> list[str]:
        return super().diagonals()[:1]


class OtherDiagonal(OpenLines):
    def diagonals(self) -> list[str]:
        return super().diagonals()[1:]


class MainDiagonalTwice(OpenLines):
    def diagonals(self) -> list[str]:
        return super().diagonals()[:1] * 2


class LongDiagonal(OpenLines):
    def diagonals(self) -> list[str]:
        return [self.board[0::4], self.board[2::2]]


class RowsOnly(OpenLines):
    def straights(self) -> list[str]:
        return super().straights()[0::2]


class ColumnsOnly(OpenLines):
    def straights(self) -> list[str]:
        return super().straights()[1::2]


class OverlappingRows(OpenLines):
    def straights(self) -> list[str]:
        return [it for n in range(3) for it in (self.board[n : n + 3], self.board[n::3])]


class NobodyWins(OpenLines):
    def winner(self, lines: list[str]) -> str:
        return ""


class OnlyXWins(OpenLines):
    def winner(self, lines: list[str]) -> str:
        return "X" * ("XXX" in lines)


class BlanksWin(OpenLines):
    def winner(self, lines: list[str]) -> str:
        return next((line[0] for line in lines if len(set(line)) == 1), "")


class EveryWinIsGood(OpenLines):
    def prize(self, winner: str) -> float:
        return 100


class WinsOne(OpenLines):
    def prize(self, winner: str) -> float:
        return 1 if winner == "X" else -1


class CountsMarks(OpenLines):
    def count(self, lines: list[str], own: str, other: str) -> int:
        return sum(line.count(own) for line in lines)


class CountsOpenMarks(OpenLines):
    def count(self, lines: list[str], own: str, other: str) -> int:
        return sum(line.count(own) for line in lines if other not in line)


class EmptyLinesForX(OpenLines):
    def count(self, lines: list[str], own: str, other: str) -> int:
        return super().count(lines, own, other) - (own == "O") * lines.count("...")


class TwoInALine(OpenLines):
    def count(self, lines: list[str], own: str, other: str) -> int:
        return sum(line.count(own) == 2 and other not in line for line in lines)


class XAlone(OpenLines):
    def balance(self, x: int, o: int) -> int:
        return x


class Added(OpenLines):
    def balance(self, x: int, o: int) -> int:
        return x + o


class ForO(OpenLines):
    def balance(self, x: int, o: int) -> int:
        return o - x


class Unsigned(OpenLines):
    def balance(self, x: int, o: int) -> int:
        return abs(x - o)


class ForTheMover(OpenLines):
    def balance(self, x: int, o: int) -> int:
        return x - o if self.board.count(".") % 2 else o - x


OPPONENT_IGNORED = Mistake(
    "opponent-ignored",
    N_("O's open lines are not subtracted"),
    N_(
        "The value is X's open lines less O's. Blocking the opponent is worth as much as keeping "
        "a line of one's own."
    ),
    "central",
)
WIN_NOT_RECOGNISED = Mistake(
    "win-not-recognised",
    N_("A finished game is scored by its open lines"),
    N_(
        "Three in a row is tested first, and outweighs any count of lines. Otherwise a search "
        "would pass up a win for a position that only looks promising."
    ),
)
COUNTS_MARKS = Mistake(
    "counts-marks",
    N_("A line counts once for each mark in it"),
    N_("A line is open or it is not. One that holds two of a player's marks still counts once."),
)
MOVER_VIEWPOINT = Mistake(
    "mover-viewpoint",
    N_("The value is given from O's point of view"),
    N_(
        "The value is always from X's point of view, whoever is to move. It is the search that "
        "takes account of whose turn it is."
    ),
)
WRONG_LINES = Mistake(
    "wrong-lines",
    N_("The lines are not the board's rows, columns and diagonals"),
    N_(
        "There are eight winning lines, of three squares each. Write out the squares of each line "
        "that your code uses, and compare them with the board."
    ),
    on_paper=False,
)
WIN_MISVALUED = Mistake(
    "win-misvalued",
    N_("A win gets the wrong value"),
    N_(
        "Step 1 gives exactly 100 if X has won, and −100 if O has. The sign tells the search "
        "whose win it is."
    ),
    on_paper=False,
)
BLANKS_WIN = Mistake(
    "blanks-win",
    N_("Three empty squares count as a win"),
    N_(
        "Step 1 asks for three of X or three of O. A line of three dots is alike too, but it is "
        "open for both."
    ),
    on_paper=False,
)
OPEN_MISJUDGED = Mistake(
    "open-misjudged",
    N_("Some open lines are not counted"),
    N_(
        "A line is open for a player if the opponent has no mark on it, however many of the "
        "player's own it holds. An empty line is open for both."
    ),
)


def model() -> Model:
    common = [
        OPPONENT_IGNORED(XAlone),
        DIAGONAL_MISSED(NoDiagonals, MainDiagonal),
        WIN_NOT_RECOGNISED(NobodyWins),
        COUNTS_MARKS(CountsOpenMarks),
        MOVER_VIEWPOINT(ForO),
    ]
    rarer = unpaired(
        OPPONENT_IGNORED(Added),
        DIAGONAL_MISSED(OtherDiagonal, MainDiagonalTwice),
        WIN_NOT_RECOGNISED(OnlyXWins),
        COUNTS_MARKS(CountsMarks),
        MOVER_VIEWPOINT(ForTheMover, Unsigned),
        WRONG_LINES(LongDiagonal, RowsOnly, ColumnsOnly, OverlappingRows),
        WIN_MISVALUED(EveryWinIsGood, WinsOne),
        BLANKS_WIN(BlanksWin),
        OPEN_MISJUDGED(EmptyLinesForX, TwoInALine),
    )
    return model_of("open_lines", OpenLines, common, rarer)
