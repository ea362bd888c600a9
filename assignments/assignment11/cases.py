"""The cases of the weak methods. Those of weighted A* are A*'s, with a weight."""

from dataclasses import replace
from functools import partial
from itertools import combinations, pairwise, product
from random import Random
from typing import Any

from assignments.assignment5 import cases as plain
from assignments.common import draw
from grader.cases import Family, Inputs, Public
from grader.messages import N_
from grader.problems import Graph
from grader.problems.games import TicTacToe

TESTING: dict[str, Any] = {
    "function": "generate_and_test",
    "study": lambda inputs: {"verb": N_("Tests")},
}
CORNERS = {
    "the start is a goal": 5,
    "no goal can be reached": 5,
    "a second call in the same process": 2,
}
TWICE = ("an inconsistent h", "a node that leaves CLOSED", "fractional and zero costs", *CORNERS)
CHECKING: dict[str, Any] = {"function": "forward_checking"}
REDUCING: dict[str, Any] = {"function": "distinct_boards"}


def weighted(inputs: Inputs | None, weight: float) -> Inputs | None:
    """With every cost multiplied by the weight too, the run is that of A* on the original."""
    if inputs is None or not isinstance(problem := inputs["problem"], Graph):
        return None
    edges = [(source, target, cost * weight) for source, target, cost in problem.edges]
    return {"problem": draw.changed(problem, edges=edges), "weight": weight}


def as_weighted(family: Family) -> Family:
    def drawn(random: Random) -> Inputs | None:
        return weighted(family.draw(random), random.choice([2, 3, 4]))

    # With fewer points than A* has, all of its cases would leave some tests worth nothing.
    return replace(
        family,
        draw=drawn,
        function="weighted_astar",
        study=None,
        count=2 if family.kind in TWICE else 1,
        weight=CORNERS.get(family.kind, 1),
    )


def colouring(borders: str, **domains: str) -> Inputs:
    banned = [
        (x, a, y, a) for x, y in map(tuple, borders.split()) for a in domains[x] if a in domains[y]
    ]
    return {"domains": {x: list(it) for x, it in domains.items()}, "banned": banned}


def rising(order: str, size: int) -> Inputs:
    """Each of these variables is below the next."""
    values = range(1, size + 1)
    banned = [
        (x, a, y, b) for x, y in pairwise(order) for a, b in product(values, values) if a >= b
    ]
    return {"domains": {x: list(values)[::-1] for x in sorted(order)}, "banned": banned}


def lock(random: Random, passing: int = 3) -> Inputs:
    domains = [
        random.sample(range(1, 6), random.randint(2, 4)) for _wheel in range(random.randint(2, 3))
    ]
    return {"domains": domains, "passing": random.sample(list(product(*domains)), passing)}


def constrained(random: Random, share: float = 0.27) -> Inputs:
    domains = {
        x: random.sample(range(1, 6), random.randint(3, 4)) for x in random.sample("ABCDEFGH", 5)
    }
    pairs = (
        (x, a, y, b) for x, y in combinations(domains, 2) for a in domains[x] for b in domains[y]
    )
    return {"domains": domains, "banned": [it for it in pairs if random.random() < share]}


def opening(random: Random, marks: tuple[int, ...], plies: tuple[int, int]) -> Inputs | None:
    game, board = TicTacToe(), "." * 9
    for _mark in range(random.choice(marks)):
        board = random.choice(game.moves(board) or [(0, board)])[1]
    return {"board": board, "plies": random.randint(*plies)}


def sizes(function: str, kind: str, *each: int, **options: Any) -> list[Family]:
    return [
        Family(
            kind, partial(lambda size, random: {"size": size}, it), 1, function=function, **options
        )
        for it in each
    ]


OF_GRAPHS = [
    it for it in plain.PUBLIC if not it.function and isinstance(it.inputs["problem"], Graph)
]
PUBLIC = [
    Public(
        "lock",
        "a lock with two wheels",
        {"domains": [[2, 1], [3, 1, 2]], "passing": [(2, 2), (1, 3)]},
        **TESTING,
    ),
    Public(
        "coins",
        "three coins",
        {"domains": [["H", "T"]] * 3, "passing": [("H", "T", "T"), ("T", "H", "H")]},
        **TESTING,
    ),
    Public(
        "no-code", "no candidate passes", {"domains": [[1, 2], [2, 1]], "passing": []}, **TESTING
    ),
    Public(
        "map",
        "a map to colour",
        colouring("AB AC AD BC BD CD", A="rgby", B="rgby", C="rg", D="rg"),
        **CHECKING,
    ),
    Public("rising", "numbers in rising order", rising("CADB", 4), **CHECKING),
    Public(
        "two-colours",
        "a map that cannot be coloured",
        colouring("AB BC AC", A="rg", B="rg", C="rg"),
        **CHECKING,
    ),
    Public(
        "hasty",
        "a weight that finds a dearer path sooner",
        {
            "problem": draw.graph("S A 1, S B 4, A C 2, C G 3, B G 3", h="S 4, A 4, B 1, C 2"),
            "weight": 2,
        },
        function="weighted_astar",
        weight=4,
    ),
    *(
        replace(it, inputs=weighted(it.inputs, 2) or {}, function="weighted_astar", study=None)
        for it in OF_GRAPHS
    ),
    *(Public(f"diag-{it}", "boards", {"size": it}, function="diag") for it in (4, 5)),
    *(Public(f"queens-{it}", "queens", {"size": it}, function="queens") for it in (4, 6, 3)),
    *(
        Public(f"ply-{it}", "the empty board", {"board": "." * 9, "plies": it}, **REDUCING)
        for it in (1, 2, 3)
    ),
    Public("won", "a game that can be won", {"board": "XX..O....", "plies": 3}, **REDUCING),
]
WRONG_WEIGHT = "ignores-weight", "weighs-g"
HIDDEN = [
    Family(
        "a lock",
        lock,
        5,
        ("choices-reordered", "candidates-missed", "tests-after-success"),
        **TESTING,
    ),
    Family("no candidate passes", partial(lock, passing=0), 1, **TESTING),
    Family(
        "constraints between pairs",
        constrained,
        6,
        ("partly-pruned", "domains-not-restored", "no-backtracking", "choices-reordered"),
        where=lambda run: bool(run.result) and len(run.tables) < 16,
        **CHECKING,
    ),
    Family(
        "constraints that cannot be met",
        partial(constrained, share=0.5),
        1,
        where=lambda run: not run.result and 3 < len(run.tables) < 16,
        **CHECKING,
    ),
    *(
        as_weighted(it)
        for it in plain.HIDDEN
        if not it.function
        and it.aspects != plain.TIES
        and isinstance((it.draw(Random(0)) or {}).get("problem"), Graph)
    ),
    as_weighted(plain.family("a weight that matters", draw.random_graph, *WRONG_WEIGHT, costs=2)),
    *sizes("diag", "boards", 3, 6, 7),
    *sizes("queens", "queens", 5, 7, 8, 9),
    Family(
        "an opening",
        partial(opening, marks=(1, 3), plies=(2, 3)),
        3,
        ("symmetry-missed", "wrong-player"),
        **REDUCING,
    ),
    Family(
        "a game that can be won",
        partial(opening, marks=(1, 2, 3), plies=(4, 5)),
        2,
        ("symmetry-missed", "plays-after-win"),
        **REDUCING,
    ),
]
