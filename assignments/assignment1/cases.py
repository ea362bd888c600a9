"""The cases of BACKTRACK1."""

from collections.abc import Callable
from random import Random

from assignments.common import draw
from assignments.common.corners import hidden_corners, public_corners, solves
from assignments.common.draw import graph
from grader.cases import Family, Inputs, Public
from grader.problems import Graph, Problem, Queens, SlidingPuzzle, WaterJugs


def given(problem: Problem, bound: int = 6) -> Inputs:
    return {"problem": problem, "bound": bound}


PUBLIC = [
    Public("four-queens", "four queens", given(Queens(4), 4)),
    Public("eight-queens", "eight queens", given(Queens(8), 8), time_factor=3),
    Public("triangle", "a cycle of three", given(graph("S A 1, A B 1, B S 1, B G 1"))),
    Public("dead-end", "a dead end", given(graph("S A 1, A G 1, S B 1, B G 1", dead_ends="A G"))),
    Public(
        "at-the-bound",
        "a goal exactly at the bound",
        given(graph("S A 1, A B 1, B G 1, S C 1, C G 1"), 2),
    ),
    Public(
        "second-visit",
        "a state that fails deep down and succeeds higher up",
        given(graph("S A 1, A B 1, B C 1, C G 1, S B 1"), 3),
    ),
    Public("jugs", "water jugs", given(WaterJugs(3, 2, 1), 3)),
    Public("puzzle", "an 8-puzzle", given(SlidingPuzzle("283104765", "123804765"), 4)),
    *public_corners(given),
]


def dress(random: Random, problem: Graph) -> Inputs:
    return given(problem, random.randint(3, 6))


def sparse(two_way: float = 0.1) -> Callable[[Random], Inputs]:
    return lambda random: dress(random, draw.random_graph(random, extra=0.5, two_way=two_way))


def with_dead_ends(random: Random) -> Inputs:
    """Its goal is a dead end too, and must count as a goal all the same."""
    problem = draw.random_graph(random, two_way=0)
    dead_ends = [*random.sample(problem.states()[1:], 2), *problem.goals]
    return dress(random, draw.changed(problem, dead_ends=dead_ends))


def queens(random: Random) -> Inputs:
    size = random.randint(5, 6)
    squares = [(row, column) for row in range(1, size + 1) for column in range(1, size + 1)]
    return given(Queens(size, sorted(random.sample(squares, 5))), size)


DEAD_ENDS = ("no-dead-end-check", "dead-end-before-goal")
LOOPS = ("no-loop-check", "loop-check-parent-only", "loop-check-before-call")
BOUND = ("bound-off-by-one", "ignores-bound", "bound-before-goal")

HIDDEN = [
    Family("a long cycle", sparse(0.5), 3, LOOPS, where=solves),
    Family("dead ends", with_dead_ends, 4, DEAD_ENDS, 2, where=solves),
    Family("a goal exactly at the bound", sparse(), 3, BOUND, where=solves),
    Family("a state that is reached twice", sparse(), 3, ("global-visited",), 2, where=solves),
    Family(
        "queens, with some squares blocked",
        queens,
        where=lambda run: solves(run) and run.calls > 12,
    ),
    Family(
        "an 8-puzzle",
        lambda random: given(draw.scrambled(random, 4), 4),
        count=1,
        where=lambda run: 20 < run.calls < 80,
    ),
    *hidden_corners(dress),
]
