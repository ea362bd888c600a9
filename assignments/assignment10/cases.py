"""The cases of AND/OR graphs and of games."""

from ast import literal_eval
from collections.abc import Callable
from random import Random
from typing import Any

from grader.cases import Family, Inputs, Public
from grader.model.run import Run
from grader.problems.games import AndOrGraph, Game, GameTree, TicTacToe, game_tree

UNCUT = ("leaves", "answer")
HUGE = 10**10  # beyond the numbers that are used in place of infinity


def and_or(connectors: str, goals: str, h: str = "") -> Inputs:
    """A connector is written as its node, its children and its cost. The start's is first."""
    parts = [connector.split() for connector in connectors.split(",")]
    reductions = [(node, children, literal_eval(cost)) for node, *children, cost in parts]
    estimates = {node: float(value) for node, value in map(str.split, filter(None, h.split(",")))}
    return {"problem": AndOrGraph(reductions, parts[0][0], goals.split(), estimates)}


def game(problem: Game, depth: int) -> Inputs:
    return {"problem": problem, "depth": depth}


def tree(nested: Any, max_first: bool = True) -> Inputs:
    problem = game_tree(nested, max_first)
    return game(problem, max(1, *problem.depths.values()))


TEXTBOOK = (
    "n0 n1 1, n0 n4 n5 2, n1 n3 1, n1 n2 1, n2 n3 1, n2 n4 n5 2, n3 n5 n6 2, n4 n5 1, n4 n8 1, "
    "n5 n6 1, n5 n7 n8 2, n6 n7 n8 2"
)
LABELLING = {
    "labels": ("the handout's graph", and_or("S A B 1, S C 1, A G 1, A D 1, B G D 1, C A 1", "G")),
    "labels-and": ("a part that cannot be solved", and_or("S D G 1", "G")),
    "labels-or": ("a way to spare", and_or("S G 1, S D 1", "G")),
    "labels-shared": ("a shared part", and_or("S A B 1, A G 1, B G 1, B D 1", "G")),
}
REDUCTION = {
    "ao-textbook": (
        "the handout's graph",
        and_or(TEXTBOOK, "n7 n8", "n1 2, n2 4, n3 4, n4 1, n5 1, n6 2"),
    ),
    "ao-sum": (
        "two cheap parts that are dear together",
        and_or("S A B 1, S C 1, A G 3, B G 3, C G 5", "G", "A 3, B 3, C 5"),
    ),
    "ao-revise": (
        "a cost that rises far from the start",
        and_or("S A 1, S G 6, A B 1, B G 7", "G", "A 2, B 1"),
    ),
    "ao-shared": (
        "a part that two problems share",
        and_or("S A 1, S B 3, A C 1, B C 1, C G 4", "G", "A 1, B 1"),
    ),
    "ao-two-parents": (
        "a part that gets dearer for two parents",
        and_or("S A B 1, A C 1, A G 2.5, B C 1, B G 9, C D 2, D G 3", "G"),
    ),
    "ao-learned": (
        "a part that is already known to be dear",
        and_or("S A B 1, A C 1, B C 1, B G 3, C G 5", "G"),
    ),
    "ao-tips": (
        "several tips at once",
        and_or("S A B 1, A C 1, B G 3, C G 2", "G", "A 2, B 2, C 1"),
    ),
    "ao-tips-by-cost": (
        "tips that differ in cost, and a part that is needed twice",
        and_or("S A B C 1, A D 2, B D 1, C G 4, D G 1", "G", "A 2, B 1, C 3"),
    ),
    "ao-dead-end": ("a dead end", and_or("S D 1, S A 2, A G 0.5", "G", "D 1, A 0.5")),
    "ao-unsolvable": ("no solution", and_or("S A G 1, A D 2", "G", "A 1")),
}
LIMITED = GameTree(
    {"A": "BC", "B": "DE", "C": "FG", "D": "HI", "G": "JK"},
    {"B": 1, "C": 6, "D": 4, "E": 7, "F": 3, "G": 5, "H": 0, "I": 2, "J": 8, "K": 9},
)
GAMES = {
    "textbook": ("the handout's tree", tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])),
    "equal": ("moves that look equal", tree([[3, 5], [3, 4]])),
    "min-first": ("MIN to move", tree([[-4, -2], [1, -6], -1], max_first=False)),
    "losing": ("negative values and an early end", tree([-5, [-2, -3], [-7, 4]])),
    "three-moves": ("three moves ahead", tree([[[4, 6], [6, 9]], [[1, 2], [8, 3]]])),
    "depth-limit": ("a depth limit", game(LIMITED, 2)),
    "one-move": ("one move ahead", game(LIMITED, 1)),
    "tic-tac-toe": ("tic-tac-toe", game(TicTacToe("XO..X...O"), 2)),
}
BOARDS = {
    "lines-first-move": [".........", "....X....", "X........", ".X.......", "..X......"],
    "lines-middle": [".O..X....", "O...X....", "XX..O....", "XO..X...O", ".XO.O.X.X"],
    "lines-finished": ["XXXOO....", "XXO.O.OX.", "XOXXOOOXX"],
    "lines-behind": [".X..O....", "OX.X.....", ".X.XO...O"],
}

PUBLIC = [
    *(Public(name, *it, function="label_nodes") for name, it in LABELLING.items()),
    *(Public(name, *it, function="ao_star") for name, it in REDUCTION.items()),
    Public(
        "ao-start-is-goal",
        "a start that is a goal",
        {"problem": AndOrGraph([], "S", ["S"])},
        function="ao_star",
        aspects=("solution",),
    ),
    *(
        Public(f"{function}-{name}", *it, function=function)
        for function in ("minimax", "alphabeta")
        for name, it in GAMES.items()
    ),
    *(
        Public(
            f"{name}-huge",
            "values that only infinity bounds",
            tree([[-2 * HUGE, -4 * HUGE], -3 * HUGE]),
            function=name,
            aspects=("answer",),
            weight=0.5,
        )
        for name in ("minimax", "alphabeta")
    ),
    Public(
        "alphabeta-deep-later",
        "a bound from three levels up, after a poorer move",
        tree([5, [[1, [4, 9]], 6]]),
        function="alphabeta",
    ),
    Public(
        "alphabeta-deep",
        "a bound from three levels up",
        tree([5, [[[4, 9], 7], 6]]),
        function="alphabeta",
    ),
    *(
        Public(f"{name}-over", "a game that is over", tree(7), function=name, aspects=UNCUT)
        for name in ("minimax", "alphabeta")
    ),
    *(Public(name, "boards", {"boards": it}, function="open_lines") for name, it in BOARDS.items()),
]


def random_and_or(random: Random, dead_ends: int = 1, unit: float = 1) -> Inputs:
    """Connectors lead only to later nodes, so there is no cycle. h is consistent."""
    nodes = random.sample("ABCDEFHJKLMNPQRTUVW", random.randint(7, 9) + dead_ends)
    inner, ends = nodes[: -2 - dead_ends], nodes[-2 - dead_ends :]
    goals = random.sample(ends, 2)
    h = {node: 0 if node in goals else random.randint(0, 4) * unit for node in ends}
    reductions: list[tuple[str, list[str], float]] = []
    for index, node in reversed(list(enumerate(inner))):
        near = nodes[index + 1 : index + 5]
        drawn = [random.sample(near, random.randint(1, 2)) for _ in range(random.randint(2, 3))]
        ways = {frozenset(children): children for children in drawn}.values()
        out = [(node, children, random.randint(0, 9) * unit) for children in ways]
        most = min(cost + sum(h[m] for m in children) for _, children, cost in out)
        h[node] = max(0, most - random.randint(0, 6) * unit)
        reductions = out + reductions
    return {"problem": AndOrGraph(reductions, nodes[0], goals, h)}


def solved_start(random: Random) -> Inputs:
    start = random.choice("ABCDEFHJKLMNPQRTUVW")
    return {"problem": AndOrGraph([], start, [start])}


def random_tree(random: Random, height: int = 3, max_first: bool = True, shift: int = 0) -> Inputs:
    def grow(left: int) -> Any:
        if left == 0 or (left < height and random.random() < 0.15):
            return random.randint(-4, 5) + shift
        return [grow(left - 1) for _ in range(random.randint(2, 3 if left > height - 2 else 2))]

    return tree(grow(height), max_first)


def deep_for_min(random: Random) -> Inputs:
    return random_tree(random, 4, max_first=False)


def huge_for_min(random: Random) -> Inputs:
    full = random_tree(random, max_first=False, shift=5)["problem"]
    values = {leaf: value * HUGE for leaf, value in full.values.items()}
    return game(GameTree(full.children, values, max_first=False), 3)


def limited_tree(random: Random) -> Inputs:
    full = deep_for_min(random)["problem"]
    estimates = {node: random.randint(-9, 9) / 2 for node in full.children}
    limited = GameTree(full.children, full.values | estimates, max_first=full.max_first)
    return game(limited, random.randint(2, 3))


def finished(random: Random) -> Inputs:
    return tree(random.randint(1, 99), max_first=random.random() < 0.5)


def random_board(random: Random, marks: int) -> str:
    board = (play := TicTacToe()).start
    for _ in range(marks):
        _, board = random.choice(play.moves(board) or [(0, board)])
    return board


def endgame(random: Random) -> Inputs:
    return game(TicTacToe(random_board(random, random.randint(4, 5))), 3)


def random_boards(random: Random) -> Inputs:
    return {"boards": [random_board(random, marks) for marks in [*range(1, 10)] * 4]}


def family(
    function: str,
    kind: str,
    draw: Callable[[Random], Inputs],
    *exposes: str,
    count: int = 2,
    costs: int = 1,
    where: Callable[[Run], bool] = lambda run: run.result is not None,
) -> Family:
    return Family(kind, draw, count, exposes, costs, function=function, where=where)


def some_solved(run: Run) -> bool:
    return len(set(run.result.values())) == 2


def games(function: str) -> list[Family]:
    limits = ("depth-off-by-one", "ignores-depth")
    over = UNCUT if function == "alphabeta" else ("answer",)  # minimax has too few points for both
    deep = ("assumes-max-starts", "no-deep-cutoff", "best-move-not-kept")
    return [
        family(function, "moves of equal value", random_tree, "last-best-move", count=4),
        family(
            function, "a depth limit, with MIN to move", limited_tree, *limits, count=4, costs=2
        ),
        family(
            function, "very large values", huge_for_min, "assumes-max-starts", "finite-infinity"
        ),
        family(function, "tic-tac-toe", endgame, "last-best-move", count=1),
        family(function, "a deep tree, with MIN to move", deep_for_min, *deep, count=4),
        Family("a game that is over", finished, function=function, aspects=over, weight=len(over)),
    ]


HIDDEN = [
    family(
        "label_nodes",
        "shared parts and dead ends",
        lambda random: random_and_or(random, 2),
        *("and-as-or", "or-as-and", "and-or-swapped", "stops-labelling-early", "shared-node-fails"),
        count=4,
        where=some_solved,
    ),
    family(
        "label_nodes",
        "an unsolvable start",
        lambda random: random_and_or(random, 3),
        where=lambda run: some_solved(run) and not [*run.result.values()][-1],
    ),
    family(
        "ao_star", "costs that rise", random_and_or, "no-propagation", "mark-not-moved", "ignores-h"
    ),
    family("ao_star", "shared parts", random_and_or, "one-parent-only", "last-tip-first", count=3),
    family(
        "ao_star", "a part that is met again", random_and_or, "shared-node-reset", count=3, costs=2
    ),
    family(
        "ao_star",
        "fractional costs",
        lambda random: random_and_or(random, unit=0.25),
        *("max-for-sum", "ignores-h", "connector-cost-ignored"),
    ),
    family(
        "ao_star",
        "no solution",
        lambda random: random_and_or(random, 3),
        "dead-end-mishandled",
        where=lambda run: run.result is None,
    ),
    Family("a start that is a goal", solved_start, function="ao_star", aspects=("solution",)),
    *games("minimax"),
    family(
        "minimax",
        "negative values and early ends",
        lambda random: random_tree(random, shift=-5),
        *("best-starts-at-zero", "terminal-not-checked"),
    ),
    *games("alphabeta"),
    family(
        "alphabeta",
        "a deep tree",
        lambda random: random_tree(random, 4),
        *("no-deep-cutoff", "no-cutoff-on-equal", "root-bound-not-updated"),
        count=4,
    ),
    family("open_lines", "boards from random play", random_boards, "win-not-recognised", count=3),
]
