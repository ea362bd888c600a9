"""The steps of the water jugs' space, and the ways in which they go wrong."""

from collections.abc import Iterable
from itertools import combinations, permutations, product

from assignments.assignment8 import spaces
from assignments.common.functions import model_of, unpaired
from grader.messages import N_
from grader.misconceptions import Mistake, Model

Litres = tuple[int, ...]
Pairs = Iterable[tuple[int, ...]]


class Jugs(spaces.Space):
    def __init__(self, capacities: Litres, target: int) -> None:
        self.capacities, self.target, self.jugs = capacities, target, range(len(capacities))

    def start(self) -> Litres:
        return (0,) * len(self.jugs)

    def moves(self, state: Litres) -> spaces.Moves:
        changes = [(f"fill {i}", self.fill(state, i)) for i in self.jugs]
        changes += [(f"empty {i}", self.empty(i)) for i in self.jugs]
        changes += [(f"pour {i} {j}", self.pour(state, i, j)) for i, j in self.pairs()]
        return [(a, tuple(map(it.get, self.jugs, state))) for a, it in changes if it]

    def fill(self, state: Litres, i: int) -> dict[int, int]:
        return {i: self.capacities[i]}

    def empty(self, i: int) -> dict[int, int]:
        return {i: 0}

    def pairs(self) -> Pairs:
        return permutations(self.jugs, 2)

    def pour(self, state: Litres, i: int, j: int) -> dict[int, int]:
        amount = self.amount(state, i, j)
        return {i: state[i] - amount, j: state[j] + amount}

    def amount(self, state: Litres, i: int, j: int) -> int:
        return min(state[i], self.capacities[j] - state[j])

    def is_goal(self, state: Litres) -> bool:
        return state[0] == self.target


class StartsFull(Jugs):
    def start(self) -> Litres:
        return self.capacities


class FillsIfEmpty(Jugs):
    def fill(self, state: Litres, i: int) -> dict[int, int]:
        return {} if state[i] else super().fill(state, i)


class NeverEmpties(Jugs):
    def empty(self, i: int) -> dict[int, int]:
        return {}


class FirstTwo(Jugs):
    def pairs(self) -> Pairs:
        return (0, 1), (1, 0)


class OneWay(Jugs):
    def pairs(self) -> Pairs:
        return combinations(self.jugs, 2)


class IntoItself(Jugs):
    def pairs(self) -> Pairs:
        return product(self.jugs, repeat=2)


class Spills(Jugs):
    def pour(self, state: Litres, i: int, j: int) -> dict[int, int]:
        return super().pour(state, i, j) | {i: 0}


class SpillsUnlessFull(Spills):
    def pour(self, state: Litres, i: int, j: int) -> dict[int, int]:
        return super().pour(state, i, j) if self.amount(state, i, j) else {}


class KeepsItsWater(Jugs):
    def pour(self, state: Litres, i: int, j: int) -> dict[int, int]:
        return super().pour(state, i, j) | {i: state[i]}


class ReplacesTheWater(Jugs):
    def pour(self, state: Litres, i: int, j: int) -> dict[int, int]:
        amount = self.amount(state, i, j)
        return {i: state[i] - amount, j: amount} if amount else {}


class OnlyIfAllFits(Jugs):
    def pour(self, state: Litres, i: int, j: int) -> dict[int, int]:
        return super().pour(state, i, j) if self.amount(state, i, j) == state[i] else {}


class UpToTheCapacity(Jugs):
    def amount(self, state: Litres, i: int, j: int) -> int:
        return min(state[i], self.capacities[j])


class Everything(Jugs):
    def amount(self, state: Litres, i: int, j: int) -> int:
        return state[i]


class AllTheRoom(Jugs):
    def amount(self, state: Litres, i: int, j: int) -> int:
        return self.capacities[j] - state[j]


class ByItsOwnCapacity(Jugs):
    def amount(self, state: Litres, i: int, j: int) -> int:
        return min(state[i], self.capacities[i] - state[j])


class AnyJug(Jugs):
    def is_goal(self, state: Litres) -> bool:
        return self.target in state


class OthersEmpty(Jugs):
    def is_goal(self, state: Litres) -> bool:
        return super().is_goal(state) and not any(state[1:])


POUR_SPILLS = Mistake(
    "pour-spills",
    N_("Pouring loses water"),
    N_(
        "Operator 3 stops when the second jug is full. What does not fit stays in the first jug, "
        "and such remainders are the only way to measure a new amount."
    ),
    "central",
)
POUR_OVERFILLS = Mistake(
    "pour-overfills",
    N_("Pouring ignores the room that is left"),
    N_(
        "Operator 3 moves no more than the second jug can still take: its capacity less what it "
        "already holds. Otherwise a jug ends up with more than fits in it."
    ),
    "central",
)
GOAL_IN_ANY_JUG = Mistake(
    "goal-in-any-jug",
    N_("The target is accepted in any jug"),
    N_(
        "The goal test asks for the target in jug 0. A looser test solves another problem, whose "
        "solutions can be shorter."
    ),
)
TWO_JUGS_ONLY = Mistake(
    "two-jugs-only",
    N_("Water is poured only between the first two jugs"),
    N_("Operator 3 applies to every ordered pair of jugs, and there may be more than two."),
)
WRONG_GOAL_TEST = Mistake(
    "wrong-goal-test",
    N_("The goal test asks for something else"),
    N_(
        "A state is a goal if jug 0 holds exactly the target. What the other jugs hold makes no "
        "difference."
    ),
)
WRONG_START = Mistake(
    "wrong-start",
    N_("The jugs do not start empty"),
    N_(
        "All jugs are empty at the start. The capacities say how much each can hold, not how much "
        "it does."
    ),
    on_paper=False,
)
EXTRA_CONDITION = Mistake(
    "extra-condition",
    N_("An operator is refused where it applies"),
    N_(
        "A jug can be filled or emptied however much it holds, and poured from whenever there is "
        "water to move and room for some of it."
    ),
)
POURS_INTO_ITSELF = Mistake(
    "pours-into-itself",
    N_("A jug is poured into itself"),
    N_(
        "Operator 3 needs two different jugs. With one jug in both roles, water appears or "
        "vanishes."
    ),
    on_paper=False,
)
POUR_MISCOUNTED = Mistake(
    "pour-miscounted",
    N_("Pouring moves the wrong amount"),
    N_(
        "In operator 3 one jug loses just what the other gains: what the first holds or what the "
        "second has room for, whichever is less. Work that out once, before changing either."
    ),
    "central",
    on_paper=False,
)


def model() -> Model:
    common = [
        POUR_SPILLS(Spills),
        POUR_OVERFILLS(UpToTheCapacity),
        GOAL_IN_ANY_JUG(AnyJug),
        TWO_JUGS_ONLY(FirstTwo),
    ]
    rarer = unpaired(
        POUR_SPILLS(SpillsUnlessFull),
        POUR_OVERFILLS(Everything),
        POUR_MISCOUNTED(KeepsItsWater, ReplacesTheWater, AllTheRoom, ByItsOwnCapacity),
        POURS_INTO_ITSELF(IntoItself),
        WRONG_GOAL_TEST(OthersEmpty),
        WRONG_START(StartsFull),
        EXTRA_CONDITION(FillsIfEmpty, OnlyIfAllFits),
        spaces.OPERATOR_MISSING(NeverEmpties, OneWay),
    )
    return model_of(
        "water_jugs", Jugs, common, rarer, spaces.of_any_space(), spaces.of_spaces_with_cycles()
    )
