"""The cases of GGS."""

from collections.abc import Callable
from random import Random

from assignments.common import draw
from assignments.common.corners import hidden_corners, public_corners, solves
from assignments.common.draw import best_cost, graph
from grader.cases import Family, Inputs, Public
from grader.problems import Graph, Problem, SlidingPuzzle, romania

BY_BOARD = "g + h, ties broken by the board"


def given(problem: Problem, priority: str = "g + h") -> Inputs:
    return {"problem": problem, "priority": priority}


def ranked(edges: str, ranking: str, goal: str = "G") -> Inputs:
    """The priority is a fixed rank, so that a dear path can be followed before a cheap one."""
    h = ", ".join(f"{state} {rank}" for rank, state in enumerate(ranking.split()))
    return given(graph(edges, goal, h), "h")


def small(name: str, kind: str, inputs: Inputs) -> Public:
    return Public(name, kind, inputs, study=best_cost)


NILSSON = "s n3 3, s n6 3, s n1 1, n3 n2 1, n2 n4 1, n2 n5 1, n6 n4 1, n6 n7 1, n1 n2 1"

PUBLIC = [
    small("nilsson", "Nilsson's example", ranked(NILSSON, "s n3 n2 n6 n1 n4 n5 n7", "n4")),
    small("romania", "Romania", given(romania())),
    small(
        "cheaper-open",
        "a cheaper path to a node in OPEN",
        given(graph("S G 9, S A 1, S B 5, A G 2, B G 1"), "g"),
    ),
    small(
        "cheaper-closed",
        "a cheaper path to a node in CLOSED",
        ranked("S A 5, S B 1, A G 2, B A 1", "S A B G"),
    ),
    small(
        "won-back",
        "a successor that points elsewhere",
        ranked("S A 6, S B 1, S G 7, A G 2, B A 1", "S A B G"),
    ),
    small(
        "two-levels",
        "a saving that travels two levels down",
        ranked("S A 8, S B 1, S G 10, A C 1, C G 2, B A 1", "S A C B G"),
    ),
    small(
        "dearer-open",
        "a dearer path to a node in OPEN",
        given(graph("S A 1, S B 3, A B 9, B G 2"), "g"),
    ),
    Public("puzzle", "an 8-puzzle", given(SlidingPuzzle("283164705", "123804765"), BY_BOARD)),
    *public_corners(given),
]


def dress(random: Random, problem: Graph, priority: str = "") -> Inputs:
    states = problem.states()
    ranks = dict(zip(states, random.sample(range(1, 40), len(states)), strict=True))
    ranks |= dict.fromkeys(problem.goals[:1], 45)  # the goal waits, so there is time to improve it
    priority = priority or random.choice(["g", "h", "g + h", "h - g"])
    return given(draw.changed(problem, estimates=ranks), priority)


def family(
    kind: str, make: Callable[[Random], Graph], priority: str, *exposes: str, count: int = 2
) -> Family:
    def drawn(random: Random) -> Inputs:
        return dress(random, make(random), priority)

    return Family(kind, drawn, count, exposes, costs=2, where=solves, study=best_cost)


def free_loops(random: Random) -> Graph:
    problem = draw.detours(random)
    return draw.changed(problem, edges=[*problem.edges, *((s, s, 0) for s in problem.states())])


HIDDEN = [
    family("a cheaper path to a node in OPEN", draw.detours, "g", "no-open-redirect"),
    family(
        "a cheaper path that changes OPEN's order", draw.detours, "g + h", "no-reorder", count=3
    ),
    family("a cheaper path to a node in CLOSED", draw.detours, "h", "no-closed-redirect"),
    family(
        "a saving that travels down",
        draw.detours,
        "h",
        "no-propagation",
        "propagation-one-level",
    ),
    family("a successor that points elsewhere", draw.detours, "h", "propagation-tree-only"),
    Family(
        "a node in CLOSED that gets cheaper",
        lambda random: dress(random, draw.detours(random), "h"),
        exposes=("reopens-closed",),
    ),
    family("an unusual priority", draw.random_graph, "h - g", "ignores-priority"),
    Family(
        "a priority that rises as a node gets cheaper",
        lambda random: dress(random, draw.detours(random), "h - g"),
        exposes=("no-reorder",),
    ),
    Family(
        "a cycle that costs nothing",
        lambda random: dress(random, draw.free_cycle(random), "g + h"),
        count=1,
        where=solves,
    ),
    family("a saving that meets free self-loops", free_loops, "h", "no-propagation", count=1),
    family(
        "fractional and zero costs",
        lambda random: draw.random_graph(random, costs=draw.FRACTIONS),
        "g",
        "goal-test-early",
    ),
    Family(
        "an 8-puzzle",
        lambda random: given(draw.scrambled(random, 9), BY_BOARD),
        count=1,
        where=lambda run: 10 <= run.calls <= 16,
    ),
    *hidden_corners(dress),
]
