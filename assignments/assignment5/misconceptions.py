"""The ways in which A* and the heuristics go wrong, and the freedoms that must not matter."""

from collections.abc import Mapping
from math import isqrt

from assignments.common import lessons, mistakes, search, slips
from assignments.common.mistakes import Steps
from grader.messages import N_
from grader.misconceptions import Form, Mistake, Model, Textbook
from grader.model.rules import Rules
from grader.problems import Board

AT = Steps()


def astar(reopening: str) -> Model:
    wrong = [
        *mistakes.of_h(AT.take),
        lessons.COMPARES_F_WITH_G(slips.NewFAgainstOldG, step="7(2)"),
        lessons.REOPENS_ON_EQUAL_COST(slips.ReopensIfEqual, step="7(3)"),
        lessons.REOPENED_STAYS_CLOSED(slips.StaysClosed, step="7(3)"),
    ]
    readings: dict[str, Form] = {N_("reopening"): []}
    books = {}
    if reopening == "either":
        readings[N_("no reopening")] = [search.NeverReopens]
    else:
        never = search.NeverReopens, slips.RedirectsWithoutReopening
        wrong.insert(0, lessons.NO_REOPEN(*never, step="7(3)"))
        books = {"cs188": Textbook([[search.NeverReopens]], ["no-reopen"])}
    wrong += mistakes.of_best_paths(AT, slips.ReopensWithOldParent)
    equivalents = search.TIES | {"the later of two equal paths": [search.LaterOfEqualPaths]}
    rules = Rules("a-star", reopening=reopening)
    return Model("astar", wrong, readings, equivalents, search.AStar, rules, books)


class Misplaced:
    def __init__(self, board: Board, goal: Board) -> None:
        self.board, self.goal = board, goal

    def run(self) -> int:
        homes = self.homes()
        tiles = ((square, tile) for square, tile in enumerate(self.board) if self.counts(tile))
        return sum(self.distance(square, homes.index(tile)) for square, tile in tiles)

    def homes(self) -> Board:
        return self.goal

    def counts(self, tile: int) -> bool:
        return tile != 0

    def distance(self, square: int, home: int) -> int:
        return int(square != home)


class Manhattan(Misplaced):
    def distance(self, square: int, home: int) -> int:
        width = self.width()
        return abs(square // width - home // width) + abs(square % width - home % width)

    def width(self) -> int:
        return isqrt(len(self.board))


class CountsBlank(Misplaced):
    def counts(self, tile: int) -> bool:
        return True


class BlankLast(Misplaced):
    def homes(self) -> Board:
        return *range(1, len(self.goal)), 0


class BlankFirst(Misplaced):
    def homes(self) -> Board:
        return tuple(range(len(self.goal)))


class CountsPlaced(Misplaced):
    def distance(self, square: int, home: int) -> int:
        return int(square == home)


class AlongTheTuple(Manhattan):
    def distance(self, square: int, home: int) -> int:
        return abs(square - home)


class SplitsTheDifference(Manhattan):
    def distance(self, square: int, home: int) -> int:
        return sum(divmod(abs(square - home), self.width()))


class ThreeWide(Manhattan):
    def width(self) -> int:
        return 3


COUNTS_BLANK = Mistake(
    "counts-blank",
    N_("The blank is counted as a tile"),
    N_(
        "The handout's heuristics leave the blank out. One move shifts one tile and the blank "
        "together, so counting both can overestimate, and A* may then miss the best path."
    ),
)
IGNORES_GOAL = Mistake(
    "ignores-goal",
    N_("One fixed goal is assumed"),
    N_(
        "Each tile's home is its square in the goal that is passed in. Textbooks use several "
        "goals, and a tile's number alone does not say where it belongs."
    ),
)
COUNTS_PLACED = Mistake(
    "counts-placed",
    N_("The tiles that are in place are counted"),
    N_(
        "A heuristic estimates the work that is left, so it counts the tiles that are not yet "
        "home, and is 0 at the goal."
    ),
)
FLAT_INDEX_DISTANCE = Mistake(
    "flat-index-distance",
    N_("Distance is measured along the flat tuple"),
    N_(
        "Manhattan distance is rows apart plus columns apart. Squares one above the other are "
        "one move apart but a whole row apart in the tuple, and a row's end is far from the next."
    ),
)
ASSUMES_WIDTH_THREE = Mistake(
    "assumes-width-three",
    N_("Every board is taken to be three wide"),
    N_(
        "A board can be any square. Its width follows from the length of the tuple, and rows "
        "and columns are wrong without it."
    ),
)


def models(switches: Mapping[str, str]) -> list[Model]:
    both = [COUNTS_BLANK(CountsBlank), IGNORES_GOAL(BlankLast, BlankFirst)]
    distances = [
        FLAT_INDEX_DISTANCE(AlongTheTuple, SplitsTheDifference),
        ASSUMES_WIDTH_THREE(ThreeWide),
    ]
    return [
        astar(switches["reopening"]),
        Model("misplaced", [*both, COUNTS_PLACED(CountsPlaced)], steps=Misplaced),
        Model("manhattan", [*both, *distances], steps=Manhattan),
    ]
