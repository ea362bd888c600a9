"""The cases of BFS."""

from collections.abc import Callable
from random import Random

from assignments.common import draw
from assignments.common.corners import hidden_corners, public_corners, solves
from assignments.common.draw import graph
from grader.cases import Family, Inputs, Public
from grader.problems import Problem, SlidingPuzzle, WaterJugs, binary_tree, romania


def given(problem: Problem) -> Inputs:
    return {"problem": problem}


PUBLIC = [
    Public("tree", "a tree without a goal", given(binary_tree(3))),
    Public(
        "diamond", "two ways to a node", given(graph("S A 1, S B 2, A D 3, B D 1, D E 1, E G 2"))
    ),
    Public(
        "shallow", "a near goal", given(graph("S A 1, S B 4, S C 1, A D 1, C D 2, D G 1, B G 5"))
    ),
    Public("back-edge", "a way back", given(graph("S A 2, A B 3, B A 1, B C 1, C D 1, D G 4"))),
    Public("romania", "Romania", given(romania())),
    Public("jugs", "water jugs", given(WaterJugs())),
    Public("puzzle", "an 8-puzzle", given(SlidingPuzzle("283164705", "123804765")), time_factor=2),
    *public_corners(given),
]


def family(kind: str, make: Callable[[Random], Problem], *exposes: str, count: int = 2) -> Family:
    return Family(kind, lambda random: given(make(random)), count, exposes, where=solves)


def two_way(random: Random) -> Problem:
    return draw.random_graph(random, two_way=0.8)


HIDDEN = [
    family("a node that two others lead to", draw.random_graph, "no-open-check", count=3),
    family("edges in both directions", two_way, "no-closed-check", "start-not-marked"),
    family(
        "a goal with other nodes ahead of it",
        draw.random_graph,
        "stack-for-queue",
        "goal-test-late",
        "goal-test-early",
    ),
    family(
        "fractional and zero costs",
        lambda random: draw.random_graph(random, costs=draw.FRACTIONS),
        "cost-counts-steps",
    ),
    family("a maze", lambda random: draw.maze(random, 4, 5), count=1),
    family("water jugs", draw.jugs, count=1),
    Family("an 8-puzzle", lambda random: given(draw.scrambled(random, 4)), 1, time_factor=2),
    *hidden_corners(lambda random, problem: given(problem)),
]
