"""The cases of A* and of the two heuristics."""

from collections.abc import Callable
from random import Random
from typing import Any

from assignments.common import draw
from assignments.common.corners import hidden_corners, public_corners, solves
from assignments.common.draw import best_cost, contour, graph
from grader.cases import Family, Inputs, Public
from grader.problems import Graph, Maze, Problem, SlidingPuzzle, romania

TIES = ("order", "path")  # with ties, OPEN and CLOSED depend on how they are broken


def given(problem: Problem) -> Inputs:
    return {"problem": problem}


def small(name: str, kind: str, edges: str, h: str, weight: float = 1) -> Public:
    return Public(name, kind, given(graph(edges, h=h)), study=best_cost, weight=weight)


def tied(name: str, kind: str, problem: Problem) -> Public:
    return Public(name, kind, given(problem), aspects=TIES, study=contour)


def boards(*pairs: str) -> Inputs:
    """Each pair is a board and its goal, with tiles as hexadecimal digits."""
    parsed = [[tuple(int(tile, 16) for tile in board) for board in pair.split()] for pair in pairs]
    return {"boards": [tuple(pair) for pair in parsed]}


def distances(inputs: Inputs) -> dict[str, object]:
    """The true distance of the boards that are near their goal. The rest have infinity."""
    puzzles = [SlidingPuzzle(board, goal) for board, goal in inputs["boards"]]
    near = [contour(given(p))["best"] if p.h(p.start) <= 6 else float("inf") for p in puzzles]
    return {"distances": near}


BOARDS = {
    "one-move": boards("123456708 123456780", "123450786 123456780", "123456780 123456780"),
    "textbook": boards("283164705 123804765", "724506831 012345678", "1032 1230"),
    "fifteen": boards("123456789ab0defc 123456789abcdef0", "1523406789abcdef 0123456789abcdef"),
}

PUBLIC = [
    small(
        "reopening",
        "an inconsistent h",
        "s A 6, s B 3, s C 1, C B 1, B A 1, A G 8",
        "s 10, A 1, B 5, C 8",
        weight=3,
    ),
    Public("romania", "Romania", given(romania()), study=best_cost),
    small("cheaper-open", "a cheaper path to a node in OPEN", "S G 9, S A 1, A G 2", "S 2, A 1"),
    small(
        "stale-entry",
        "a node whose dearer entry comes up before the goal",
        "S A 1, S B 4, A B 1, B C 1, C G 9",
        "S 3, A 1, B 3, C 1",
        weight=2,
    ),
    small(
        "dearer-open",
        "a dearer path to a node in OPEN",
        "S A 1, S B 3, A B 9, B G 2",
        "B 1",
        weight=1.5,
    ),
    small(
        "short-steps",
        "many short steps against one long one",
        "S A 2, A B 2, B C 2, C G 2, S G 5",
        "S 1, A 1",
        weight=3,
    ),
    small("lure", "an h that lures", "S A 1, S B 6, S C 2, A G 5, B G 3, C G 9", "A 4, B 1, C 8"),
    small(
        "long-road",
        "a long road that is the cheapest",
        "S A 1, A B 1, B C 1, C G 1, S G 5",
        "S 4, A 3, B 2, C 1",
        weight=3,
    ),
    small("too-high", "an inadmissible h", "S A 1, S B 2, A G 1, B G 4", "S 2, A 9, B 1"),
    small("free-cycle", "a cycle that costs nothing", "S A 0.5, A B 0, B A 0, B G 1.25", "S 1"),
    tied("puzzle", "an 8-puzzle", SlidingPuzzle("283164705", "123804765", "misplaced")),
    tied("maze", "a maze", Maze("..#... .S#.G. ..#... ......")),
    *public_corners(given, study=best_cost),
    *(
        Public(f"{function}-{name}", "boards", inputs, function=function, study=distances)
        for function in ("misplaced", "manhattan")
        for name, inputs in BOARDS.items()
    ),
]


def dress(random: Random, problem: Graph, most: float = 1) -> Inputs:
    return given(draw.with_h(random, problem, most))


def family(
    kind: str, make: Callable[[Random], Graph], *exposes: str, count: int = 2, **options: Any
) -> Family:
    def drawn(random: Random) -> Inputs:
        return dress(random, make(random))

    return Family(kind, drawn, count, exposes, where=solves, study=best_cost, **options)


def late(kind: str, *exposes: str) -> Family:
    """These mistakes show in one aspect only, so their cases weigh more."""
    return family(kind, draw.detours, *exposes, count=3, weight=1.5)


def tied_family(kind: str, make: Callable[[Random], Problem], least: int, most: int) -> Family:
    def drawn(random: Random) -> Inputs | None:
        inputs = given(problem := make(random))
        # Unless h falls short at the start, no node is bound to be expanded.
        best = contour(inputs)["best"]
        return inputs if problem.h(problem.start) < best < float("inf") else None

    return Family(
        kind,
        drawn,
        count=1,
        aspects=TIES,
        time_factor=3,
        study=contour,
        where=lambda run: least <= run.calls <= most,
    )


def random_boards(*widths: int) -> Callable[[Random], Inputs]:
    def drawn(random: Random) -> Inputs:
        puzzles = [draw.scrambled(random, n, width) for n in (0, 1, 2, 3) for width in widths]
        far = [draw.scrambled(random, 40, width) for _ in range(8) for width in widths]
        puzzles += [puzzle for puzzle in far if puzzle.h(puzzle.start) > 6]
        return {"boards": [(puzzle.start, puzzle.goal) for puzzle in puzzles]}

    return drawn


WRONG_F = "ignores-h", "ignores-g", "h-of-parent", "h-accumulated", "step-cost-as-g"
# A heuristic has few cases, so each of them must show each mistake for it to cost five points.
WRONG_H = "counts-blank", "counts-placed", "ignores-goal", "flat-index-distance"
HIDDEN = [
    late("an inconsistent h", "no-reopen", "parent-not-updated", "reopened-stays-closed"),
    late("a node that leaves CLOSED", "parent-not-updated", "reopened-stays-closed"),
    late("a node that gets cheaper in OPEN", "stale-reexpanded", "stale-priority"),
    late("a node with an outdated entry", "stale-reexpanded", "reopened-stays-closed"),
    family("a cheaper path to a node in OPEN", draw.detours, "no-open-update", "stale-reexpanded"),
    family(
        "a dearer path to a node in OPEN",
        draw.siblings,
        "parent-overwritten",
        "g-overwritten",
        count=3,
        weight=1.5,
    ),
    family(
        "many short steps against a few long ones",
        draw.short_steps,
        "step-cost-as-g",
        count=4,
        costs=3,
        weight=3,
    ),
    family("a weighted graph", draw.random_graph, *WRONG_F, count=3, costs=2, weight=3),
    family(
        "a goal that is first reached dearly",
        draw.detours,
        "goal-test-early",
        "h-accumulated",
        costs=3,
        weight=3,
    ),
    family(
        "fractional and zero costs",
        draw.free_cycle,
        "reopens-on-equal-cost",
        count=4,
        costs=3,
        weight=1.5,
    ),
    Family(
        "an inadmissible h",
        lambda random: dress(random, draw.random_graph(random), 3),
        count=1,
        where=solves,
        study=best_cost,
    ),
    Family(
        "many paths to each node, found in every order",
        lambda random: given(draw.gauntlet(random, 8)),
        study=best_cost,
    ),
    tied_family("an 8-puzzle", lambda random: draw.scrambled(random, 14), 30, 120),
    tied_family("a maze", draw.maze, 8, 30),
    *hidden_corners(dress, study=best_cost),
    *(
        Family(kind, random_boards(*widths), count, exposes, function=function, study=distances)
        for function in ("misplaced", "manhattan")
        for kind, widths, count, exposes in (
            ("8-puzzle boards with many goals", (3,), 1, WRONG_H),
            ("boards of other sizes", (2, 4, 5), 3, (*WRONG_H, "assumes-width-three")),
        )
    ),
]
