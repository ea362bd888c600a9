"""The steps of the suggested heuristic, and the ways in which they go wrong."""

from functools import lru_cache
from itertools import combinations

from assignments.assignment8.boards import BLANK_IN_ESTIMATE, FLAT_INDEX_DISTANCE, IGNORES_GOAL
from assignments.common.functions import model_of, unpaired
from grader.messages import N_
from grader.misconceptions import Mistake, Model
from grader.problems import Board

SQUARES = range(9)
APART = [[abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for b in SQUARES] for a in SQUARES]
LINES = [*(SQUARES[n : n + 3] for n in (0, 3, 6)), *(SQUARES[n::3] for n in range(3))]
Homes = dict[int, int]  # by square


@lru_cache(maxsize=2**13)
def _homes(board: Board, goal: Board) -> Homes:
    return {square: goal.index(tile) for square, tile in enumerate(board) if tile}


class Heuristic:
    def __init__(self, board: Board, goal: Board) -> None:
        self.board, self.goal = board, goal

    def run(self) -> float:
        homes = _homes(self.board, self.target())
        return self.base(homes) + self.penalty() * self.conflicts(homes)

    def target(self) -> Board:
        return self.goal

    def base(self, homes: Homes) -> float:
        return sum([APART[square][home] for square, home in homes.items()])

    def penalty(self) -> int:
        return 2

    def conflicts(self, homes: Homes) -> int:
        return sum([self.blocks(a, b) for a, b in homes.items() if a < b and homes.get(b) == a])

    def blocks(self, first: int, second: int) -> bool:
        """Of two tiles that stand on each other's homes."""
        return APART[first][second] == 1


class UsualGoal(Heuristic):
    def target(self) -> Board:
        return *range(1, 9), 0


class BlanksDistance(Heuristic):
    def base(self, homes: Homes) -> float:
        return super().base(homes) + APART[self.board.index(0)][self.goal.index(0)]


class Misplaced(Heuristic):
    def base(self, homes: Homes) -> float:
        return sum(square != home for square, home in homes.items())


class PlusMisplaced(Misplaced):
    def base(self, homes: Homes) -> float:
        return super().base(homes) + Heuristic.base(self, homes)


class AlongTheTuple(Heuristic):
    def base(self, homes: Homes) -> float:
        return sum(abs(square - home) for square, home in homes.items())


class NoPenalty(Heuristic):
    def penalty(self) -> int:
        return 0


class PenaltyOfThree(Heuristic):
    def penalty(self) -> int:
        return 3


class PenaltyTwice(Heuristic):
    def penalty(self) -> int:
        return 4


class BlankInAPair(Heuristic):
    def conflicts(self, homes: Homes) -> int:
        return super().conflicts(homes | {self.board.index(0): self.goal.index(0)})


class EveryPairInALine(Heuristic):
    def conflicts(self, homes: Homes) -> int:
        lines = ([homes[it] for it in line if homes.get(it, -1) in line] for line in LINES)
        return sum(a > b for line in lines for a, b in combinations(line, 2))


class AnyTwo(Heuristic):
    def blocks(self, first: int, second: int) -> bool:
        return True


class BesideInTheTuple(Heuristic):
    def blocks(self, first: int, second: int) -> bool:
        return second - first in (1, 3)


class InRows(Heuristic):
    def blocks(self, first: int, second: int) -> bool:
        return super().blocks(first, second) and second - first == 1


class InColumns(Heuristic):
    def blocks(self, first: int, second: int) -> bool:
        return second - first == 3


class OneOnTheOthersHome(Heuristic):
    def conflicts(self, homes: Homes) -> int:
        return sum(a < b and APART[a][b] == 1 and b in homes for a, b in homes.items())


REVERSAL_COUNTED_TWICE = Mistake(
    "reversal-counted-twice",
    N_("A reversed pair is charged more than 2"),
    N_(
        "Only one of the two tiles has to step aside and back, which takes 2 moves. Meeting the "
        "pair once from each of its tiles charges for that twice."
    ),
)
CONFLICTS_OVERCOUNTED = Mistake(
    "conflicts-overcounted",
    N_("Every pair that is out of order in a line is charged"),
    N_(
        "One tile that steps out of its row or column lets both of the others by. When all three "
        "are in reverse order there are three such pairs, but only two tiles have to step out."
    ),
)
ANY_EXCHANGE = Mistake(
    "any-exchange",
    N_("Tiles that are not in each other's way are charged"),
    N_(
        "The penalty is for tiles that must pass each other in one row or column. Any other two "
        "can go round each other at no extra cost, even if they are neighbours in the tuple."
    ),
)
ONE_DIRECTION = Mistake(
    "one-direction",
    N_("Reversed pairs are sought only in rows, or only in columns"),
    N_(
        "Two tiles one above the other block each other just as two side by side do. Leaving "
        "either kind out is admissible, but gives away part of the saving."
    ),
)
MANHATTAN_ONLY = Mistake(
    "manhattan-only",
    N_("The heuristic is no stronger than Manhattan distance"),
    N_(
        "Manhattan distance lets tiles pass through each other. To beat it, charge for moves that "
        "it overlooks, as the handout does for directly reversed tiles."
    ),
    "central",
)
WEAKER_THAN_MANHATTAN = Mistake(
    "weaker-than-manhattan",
    N_("The heuristic is weaker than Manhattan distance"),
    N_(
        "It never overestimates, but it tells A* too little. Begin with each tile's rows and "
        "columns from home, and add to that."
    ),
    "central",
)
ESTIMATE_INFLATED = Mistake(
    "estimate-inflated",
    N_("Estimates are added up or scaled"),
    N_(
        "Each move may be charged only once. A multiple of Manhattan distance, or its sum with "
        "another estimate of the same moves, overestimates even one move from the goal."
    ),
    "central",
    on_paper=False,
)


def model() -> Model:
    common = [
        BLANK_IN_ESTIMATE(BlanksDistance),
        REVERSAL_COUNTED_TWICE(PenaltyTwice),
        ANY_EXCHANGE(BesideInTheTuple),
        ONE_DIRECTION(InRows),
    ]
    rarer = unpaired(
        BLANK_IN_ESTIMATE(BlankInAPair),
        IGNORES_GOAL(UsualGoal),
        REVERSAL_COUNTED_TWICE(PenaltyOfThree, [PenaltyTwice, EveryPairInALine]),
        CONFLICTS_OVERCOUNTED(EveryPairInALine),
        ANY_EXCHANGE(AnyTwo, OneOnTheOthersHome),
        ONE_DIRECTION(InColumns),
        MANHATTAN_ONLY(NoPenalty),
        WEAKER_THAN_MANHATTAN(Misplaced),
        ESTIMATE_INFLATED(PlusMisplaced),
        FLAT_INDEX_DISTANCE(AlongTheTuple),
    )
    return model_of("heuristic", Heuristic, common, rarer)
