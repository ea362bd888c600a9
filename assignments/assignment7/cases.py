"""The cases of the four searches."""

from dataclasses import replace
from functools import partial
from random import Random

from assignments.common import draw
from assignments.common.draw import best_cost, contour, graph
from assignments.common.several import Search
from grader.cases import Family, Inputs
from grader.model.run import Run
from grader.problems import Graph, Problem, SlidingPuzzle, martelli, romania

CORNERS = "start-is-goal", "no-solution", "self-loops", "called-twice"


def given(problem: Problem) -> Inputs:
    return {"problem": problem}


def small(edges: str, h: str) -> Inputs:
    return given(graph(edges, h=h))


def admissible(random: Random, problem: Graph) -> Inputs:
    return given(draw.with_h(random, problem))


def rough(random: Random, problem: Graph) -> Inputs:
    """An h that may be up to twice too high."""
    return given(draw.with_h(random, problem, 2))


STUDY = {"study": best_cost}
greedy = Search("greedy", rough, options=STUDY)
local = Search("local_best_first", rough, "local", STUDY)
ida = Search("ida_star", admissible, "ida", STUDY)
improved = Search("improved_astar", admissible, "improved", STUDY)

PUZZLE = given(SlidingPuzzle("283164705", "123804765"))
# Greedy search leaves A's branch for B; local best-first search stays with it.
FORK = small("S A 2, S B 1, A C 1, A D 4, C G 9, B G 5, D G 2", "S 5, A 2, B 5, C 7, D 6")
CHEAPER_LATER = small("S A 9, S B 1, A C 1, B A 1, B D 1, D G 1", "S 3, A 1, B 10, C 2, D 12")
SIBLING = small("S A 1, S B 3, A B 1, A S 2, B C 2, B D 4, C A 1, G S 1", "S 4, A 1, B 3, C 2, D 5")

PUBLIC = [
    greedy.public("fork", "a branch that stops looking good", FORK, weight=2),
    greedy.public("cheaper-later", "a cheaper path to a node in CLOSED", CHEAPER_LATER, weight=2),
    greedy.public("romania", "Romania", given(romania())),
    greedy.public("sibling", "an edge to a sibling, and no solution", SIBLING, weight=3.5),
    greedy.public("puzzle", "an 8-puzzle", PUZZLE, study=None),
    *greedy.public_corners(given, "start-is-goal", "self-loops", "called-twice"),
    local.public("fork", "a branch that stops looking good", FORK),
    local.public("cheaper-later", "a cheaper path to a node in CLOSED", CHEAPER_LATER, weight=2),
    local.public("romania", "Romania from Timisoara", given(romania("Timisoara"))),
    local.public("sibling", "an edge to a sibling, and no solution", SIBLING, weight=2),
    local.public(
        "dear-step",
        "a low h after a dear step",
        small("S A 9, S B 1, A G 1, B G 4", "S 3, A 1, B 3"),
    ),
    local.public(
        "first-path",
        "a dead end, and a second path to a node in OPEN",
        small("S A 1, S B 4, S C 2, A B 9, B G 3", "S 2, A 2, B 1, C 7"),
        weight=2,
    ),
    local.public("puzzle", "an 8-puzzle", PUZZLE, study=None),
    *local.public_corners(given, "start-is-goal", "self-loops", "called-twice"),
    ida.public(
        "thresholds",
        "a dear goal that is met first",
        small("S A 1, S G 9, S B 2, A C 4, B C 1, C G 4", "S 3, A 2, B 4, C 1"),
    ),
    ida.public("romania", "Romania", given(romania())),
    ida.public(
        "ring", "a cycle, and no solution", small("S A 1, A B 2.5, B S 1, G S 1", "S 2, A 1")
    ),
    ida.public("puzzle", "an 8-puzzle", given(SlidingPuzzle("281043765", "123804765")), study=None),
    *ida.public_corners(given, "start-is-goal", "self-loops", "called-twice"),
    improved.public(
        "reopening",
        "the graph on which A* expands A three times",
        small("s A 6, s B 3, s C 1, C B 1, B A 1, A G 8", "s 10, A 1, B 5, C 8"),
    ),
    improved.public(
        "rising",
        "a node that is reopened after f_m has risen",
        small(
            "S A 7, S B 2, S D 1, B A 4, B C 2, B E 1, C A 1, A G 9",
            "S 1, A 1, B 9, C 6, D 20, E 1",
        ),
    ),
    improved.public(
        "level",
        "an f equal to f_m, which is not below it",
        small("S A 1, S B 3, A G 12, B G 8", "S 10, A 9, B 1"),
    ),
    improved.public(
        "free-cycle",
        "a cycle that costs nothing, and a dearer path to a node in OPEN",
        small("S A 0.5, S C 3, A B 0, B A 0, B C 9, C G 1.25", "S 1"),
    ),
    improved.public("martelli", "a graph on which A* needs 128 expansions", given(martelli(8))),
    improved.public(
        "puzzle",
        "an 8-puzzle",
        given(SlidingPuzzle("283164705", "123804765", "misplaced")),
        aspects=("order", "path"),
        study=contour,
    ),
    *improved.public_corners(given, *CORNERS),
]


def sparse(random: Random, two_way: float = 0.2, goals: int = 1, loops: int = 0) -> Graph:
    """Few enough paths for a search that follows them all, many times over."""
    nodes, costs = random.randint(5, 7), [1, 1.5, 2, 3, 4.25, 6]
    return draw.random_graph(
        random, nodes=nodes, costs=costs, two_way=two_way, goals=goals, loops=loops
    )


def rings(random: Random) -> Graph:
    """A goal out of reach, and a way back to the start."""
    problem = draw.random_graph(random, nodes=4, extra=0.3, two_way=0)
    back = (random.choice(problem.states()[1:]), problem.start, 2)
    return draw.changed(problem, edges=[*problem.edges, back, ("G", problem.start, 1)], goals=["G"])


def fractions(random: Random) -> Graph:
    return draw.random_graph(random, costs=draw.FRACTIONS, goals=2, loops=1, two_way=0.5)


def exponential(random: Random) -> Inputs:
    """Martelli's graph behind a first step, so that f_m must rise before it is of use."""
    inner, scale, first = (
        martelli(random.randint(9, 12)),
        random.randint(1, 9),
        random.randint(1, 9),
    )
    edges = [("S", inner.start, first), *((a, b, cost * scale) for a, b, cost in inner.edges)]
    random.shuffle(edges)
    return given(Graph(edges, "S", inner.goals, {s: h * scale for s, h in inner.estimates.items()}))


def level(random: Random) -> Inputs:
    """A has the lowest g, but its f is exactly f_m, and so B goes first."""
    near, far, h = sorted(random.sample(range(1, 30), 3))
    edges = [("S", "A", near), ("S", "B", far), ("A", "G", h + 9), ("B", "G", h + far)]
    return given(Graph(edges, "S", ["G"], {"S": h, "A": h - near}))


def short(run: Run) -> bool:
    """It finds a goal, and soon enough for every misconception to be tried on it."""
    return run.result is not None and len(run.order) >= 3 and run.calls <= 25


CYCLES = "several goals, cycles, self-loops, fractional and zero costs"
HIDDEN: list[Family] = [
    greedy.family(
        "a branch that stops looking good",
        draw.random_graph,
        "adds-g",
        "sorts-children-only",
        count=3,
        costs=2,
        weight=4,
    ),
    greedy.family(CYCLES, fractions, "no-closed-check", "cost-counts-steps"),
    greedy.unsolvable("no-open-check", "reopens-closed", weight=3),
    greedy.second_call(),
    greedy.solved(),
    local.family(
        "a branch that stops looking good",
        draw.random_graph,
        "sorts-all-of-open",
        "queue-for-stack",
        "worst-child-first",
        "ignores-g",
        "goal-test-early",
        count=3,
        costs=2,
        weight=3,
    ),
    local.family(
        "a second path to a node in OPEN",
        draw.siblings,
        "parent-overwritten",
        "path-not-tracked",
        "ignores-g",
        weight=1.75,
    ),
    local.family(
        CYCLES, fractions, "no-closed-check", "goal-test-early", "closed-too-late", weight=2
    ),
    local.unsolvable("no-open-check", "reopens-closed"),
    local.second_call(),
    local.solved(),
    ida.family(
        "a dear goal that is met first",
        sparse,
        "goal-test-early",
        "threshold-not-lowest",
        "threshold-plus-one",
        count=3,
        where=short,
    ),
    ida.family(
        "a node with a dear way and a cheap way to it",
        sparse,
        "global-visited",
        count=3,
        where=short,
    ),
    ida.unsolvable("no-loop-check", make=rings, weight=1.25),
    ida.second_call(make=partial(sparse, goals=2, loops=1)),
    ida.solved(),
    Family(
        "a graph on which A* re-expands exponentially often",
        exponential,
        exposes=("ignores-fm", "fm-not-raised", "no-open-update", "parent-not-updated"),
        function="improved_astar",
        study=best_cost,
    ),
    improved.family(
        "a node that is reopened after f_m has risen",
        draw.detours,
        "no-reopen",
        "lowest-g-of-all",
        "fm-not-raised",
        "stale-reexpanded",
        "reopened-stays-closed",
        count=3,
        weight=1.5,
    ),
    improved.family(
        "a cheaper path to a node in OPEN",
        draw.detours,
        "no-open-update",
        "parent-not-updated",
        "fm-falls",
        "lowest-g-of-all",
        "stale-reexpanded",
        weight=2.5,
    ),
    Family("an f equal to f_m", level, count=2, function="improved_astar", study=best_cost),
    improved.family(CYCLES, fractions, "path-not-tracked", weight=2.5),
    improved.family(
        "a cycle that costs nothing", draw.free_cycle, "reopens-on-equal-cost", costs=3
    ),
    improved.family(
        "a dearer path to a node in OPEN",
        draw.siblings,
        "parent-overwritten",
        "g-overwritten",
        weight=2,
    ),
    improved.unsolvable(weight=2),
    improved.second_call("fm-falls", make=draw.detours, weight=1.5),
    replace(improved.solved(), weight=4),
]
