"""The cases of DFS."""

from collections.abc import Callable
from random import Random

from assignments.common import draw
from assignments.common.corners import hidden_corners, public_corners, solves
from assignments.common.draw import graph
from grader.cases import Family, Inputs, Public
from grader.problems import Problem, SlidingPuzzle, WaterJugs, binary_tree


def given(problem: Problem, bound: int = 8) -> Inputs:
    return {"problem": problem, "bound": bound}


# Whichever of A and B goes first, C is met at the bound and is in CLOSED when a short way turns up.
MISSED = "S A 1, S B 1, S D 1, A E 1, D F 1, E C 1, F C 1, B C 1, C G 1"

PUBLIC = [
    Public("tree", "a tree without a goal", given(binary_tree(4), 4)),
    Public("missed-goal", "a goal within the bound that DFS misses", given(graph(MISSED), 3)),
    Public(
        "at-the-bound",
        "a goal exactly at the bound",
        given(graph("S A 1, S B 2, S C 1, A D 1, C D 3, D G 1, B G 5"), 2),
    ),
    Public("short-cut", "an edge to a sibling", given(graph("S A 1, S B 2, A B 3, B A 1, G S 1"))),
    Public("near-goal", "a goal among siblings", given(graph("S A 2, S G 3, S B 1, A B 1"))),
    Public(
        "first-path",
        "a second path to a node in OPEN",
        given(graph("S A 1, S B 2, S C 4, A B 3, C B 5, B G 1")),
        weight=2,
    ),
    Public(
        "met-again",
        "a node that three others lead to, and no goal",
        given(graph("S A 1, S B 2, S C 4, A B 3, C B 5, B D 1, G S 1")),
        weight=1.5,
    ),
    Public("jugs", "water jugs", given(WaterJugs(), 10)),
    Public(
        "puzzle", "an 8-puzzle", given(SlidingPuzzle("283164705", "123804765"), 5), time_factor=2
    ),
    *public_corners(given),
]


def family(kind: str, make: Callable[[Random], Problem], bound: int, *exposes: str) -> Family:
    return Family(kind, lambda random: given(make(random), bound), exposes=exposes, where=solves)


def bushy(random: Random) -> Problem:
    return draw.random_graph(random, nodes=10, extra=0.5, two_way=0.1)


def two_way(random: Random) -> Problem:
    return draw.random_graph(random, two_way=0.7)


HIDDEN = [
    family("a goal exactly at the bound", bushy, 3, "bound-off-by-one", "ignores-bound"),
    family("a branch that the bound cuts off", bushy, 3, "bound-ends-search"),
    Family(
        "a node that is met again at the bound",
        lambda random: given(draw.unsolvable(random), 2),
        exposes=("cut-off-not-closed",),
    ),
    family("a node that two others lead to", draw.random_graph, 9, "no-open-check"),
    Family(
        "a second path to a node in OPEN",
        lambda random: given(draw.siblings(random), 9),
        3,
        ("parent-overwritten",),
        where=solves,
        weight=1.5,
    ),
    Family(
        "a node that is met again, and no goal",
        lambda random: given(draw.unsolvable(random), 9),
        3,
        ("stale-reexpanded",),
        weight=1.5,
    ),
    family("edges in both directions", two_way, 9, "no-closed-check", "start-not-marked"),
    family(
        "a goal among siblings",
        lambda random: draw.random_graph(random, costs=draw.FRACTIONS),
        9,
        "queue-for-stack",
        "goal-test-late",
        "goal-test-early",
        "cost-counts-steps",
    ),
    Family("a maze", lambda random: given(draw.maze(random, 4, 4), 9), 1, where=solves),
    Family("an 8-puzzle", lambda random: given(draw.scrambled(random, 4), 4), 1, time_factor=2),
    *hidden_corners(lambda random, problem: given(problem, random.randint(5, 9))),
    # Where the goal test is free, the corners alone make this slip too cheap.
    Family(
        "self-loops",
        lambda random: given(draw.random_graph(random, loops=3), 9),
        exposes=("closed-too-late",),
        where=solves,
    ),
]
