"""The cases of the state spaces, the checks and the heuristic."""

from collections.abc import Callable
from functools import cache, partial
from itertools import combinations
from math import inf
from random import Random
from typing import Any

from assignments.common import draw
from grader.cases import Family, Inputs, Public
from grader.problems import Board, Graph, SlidingPuzzle, State, WaterJugs, label
from grader.problems.effort import effort, every_board, slides
from grader.run import Run


def tiles(text: str) -> Board:
    return tuple(int(tile, 16) for tile in text)


# The state spaces


def has_goal(run: Run) -> bool:
    return bool(run.result["goals"])


def jugs(random: Random, count: int) -> Inputs:
    capacities = tuple(random.sample(range(1, 6) if count > 2 else range(2, 12), count))
    return {"capacities": capacities, "target": random.randint(1, capacities[0])}


def puzzle(board: str, goal: str, width: int, depth: int) -> Inputs:
    return {"board": tiles(board), "goal": tiles(goal), "width": width, "depth": depth}


def random_puzzle(random: Random, width: int, height: int, depth: int) -> Inputs:
    """The goal is the board with the blank slid along its row, then along its column."""
    board = random.sample(range(width * height), width * height)
    goal, blank = list(board), board.index(0)
    for step in (1 if blank % width == 0 else -1, width if blank < width else -width):
        goal[blank], goal[blank + step] = goal[blank + step], 0
        blank += step
    return {"board": tuple(board), "goal": tuple(goal), "width": width, "depth": depth}


def spaces(function: str, kind: str, drawn: Any, count: int, *exposes: str) -> Family:
    return Family(kind, drawn, count, exposes, function=function, where=has_goal)


def queens(n: int, **options: Any) -> dict[str, Any]:
    return {"function": "queens", "aspects": ("operators",) if n in (2, 3) else ()} | options


PUBLIC = [
    Public("jugs", "the textbook's jugs", {"capacities": (4, 3), "target": 2}),
    Public("small-jugs", "two small jugs", {"capacities": (3, 1), "target": 1}),
    Public("three-jugs", "three jugs", {"capacities": (4, 2, 1), "target": 3}),
    *(Public(f"queens-{n}", f"{n} queens", {"n": n}, **queens(n)) for n in (1, 3, 4, 8)),
    *(
        Public(name, kind, inputs, function="sliding_puzzle")
        for name, kind, inputs in (
            ("two-by-two", "a whole 2 x 2 puzzle", puzzle("1203", "0132", 2, 12)),
            ("two-by-three", "a wide puzzle", puzzle("123045", "123450", 3, 3)),
            ("eight-puzzle", "an 8-puzzle", puzzle("283164705", "123804765", 3, 5)),
        )
    ),
]
HIDDEN = [
    spaces("water_jugs", "two jugs", partial(jugs, count=2), 3, "pour-spills", "goal-in-any-jug"),
    spaces("water_jugs", "three jugs", partial(jugs, count=3), 2, "two-jugs-only"),
    Family("a small board", lambda random: {"n": 2}, 1, **queens(2)),
    Family("a middling board", lambda random: {"n": 5}, 1, **queens(5)),
    Family(
        "the first rows of a board",
        lambda random: {"n": random.randint(6, 9), "depth": 2},
        **queens(2, count=2),
    ),
    Family("a board to its end", lambda random: {"n": 5, "depth": 5}, 1, **queens(5)),
    Family("a large board", lambda random: {"n": random.randint(6, 7)}, 2, **queens(6)),
    *(
        spaces("sliding_puzzle", kind, partial(random_puzzle, width=w, height=h, depth=d), n)
        for kind, w, h, d, n in (
            ("an 8-puzzle", 3, 3, 4, 1),
            ("a 15-puzzle", 4, 4, 3, 1),
            ("a tall puzzle", 2, 3, 7, 1),
            ("a wide puzzle", 4, 2, 5, 1),
            ("every state of a 2 x 3 puzzle", 3, 2, 30, 1),
        )
    ),
]


# Admissibility and consistency


def true_cost(graph: Graph, state: State, path: tuple[State, ...] = ()) -> float:
    """By trying every path: the graphs are tiny."""
    if graph.is_goal(state):
        return 0
    steps = [(to, cost) for _, to, cost in graph.successors(state) if to not in path]
    return min((cost + true_cost(graph, to, (*path, state)) for to, cost in steps), default=inf)


def overestimate(graph: Graph, h: dict[State, float]) -> str:
    for n in graph.states():
        if h[n] > (cost := true_cost(graph, n)):
            return f"h({label(n)}) is {h[n]:g}, but the true cost from there is {cost:g}."
    return ""


def inconsistency(graph: Graph, h: dict[State, float]) -> str:
    for n, m, cost in graph.edges:
        if h[n] - h[m] > cost:
            step = f"From {label(n)} to {label(m)}"
            return f"{step} h drops by {h[n] - h[m]:g}, but the step costs {cost:g}."
    return next((f"h({label(n)}) is {h[n]:g} at a goal." for n in graph.goals if h[n]), "")


FAULTS = {"is_admissible": overestimate, "is_consistent": inconsistency}


def reasons(function: str, inputs: Inputs) -> dict[str, Any]:
    graph, *estimates = inputs.values()
    return {"reasons": [FAULTS[function](graph, h) for h in estimates]}


def small(edges: str, *estimates: str) -> Inputs:
    """Each heuristic is a digit for each state, in order of appearance."""
    graph = draw.graph(edges)
    tables = (dict(zip(graph.states(), map(int, h), strict=True)) for h in estimates)
    return {"graph": graph} | {f"h{number}": h for number, h in enumerate(tables, 1)}


def course_jugs() -> Inputs:
    """A course's heuristic for the jugs, and a modest one."""
    space = WaterJugs()
    states = [(x, y) for x in range(5) for y in range(4) if x in (0, 4) or y in (0, 3)]
    edges = [(state, to, cost) for state in states for _, to, cost in space.successors(state)]
    course = {(0, 0): 10, (4, 3): 10, (0, 3): 8, (4, 0): 8}
    return {
        "graph": Graph(edges, (0, 0), [state for state in states if state[0] == 2]),
        "h1": {state: course.get(state, 4) for state in states},
        "h2": {state: int(state[0] != 2) for state in states},
    }


def estimates(function: str, random: Random) -> Inputs | None:
    """Six heuristics near the true costs, of which some pass and some do not."""
    names = random.sample("ABCDEFHJK", 6)
    pairs = random.sample([(a, b) for a in names for b in names], 10)
    edges = [(a, b, random.choice((0, 0.5, 1, 2, 3, 4, 6, 8))) for a, b in pairs]
    graph = Graph(edges, names[0], names[-random.randint(1, 2) :])
    exact = {n: min(true_cost(graph, n), 40) for n in graph.states()}
    inputs: Inputs = {"graph": graph}
    for number in range(1, 7):
        scale, lift = random.choice(((1, 0), (1, 0), (0.5, 0), (0.5, 0), (0.5, 0.5)))
        h = {n: cost * scale + lift for n, cost in exact.items()}
        n = random.choice(list(h))
        inputs[f"h{number}"] = h | {n: max(0, h[n] + random.choice((-3, 0, 0, 0.5, 1)))}
    faults = reasons(function, inputs)["reasons"]
    return inputs if 2 <= faults.count("") <= 4 else None


GRAPHS = {
    "line": ("a line", small("S A 2, A G 3", "530", "540", "410", "211", "130")),
    "detour": ("a cheap detour", small("S G 9, S A 1, A B 1, B G 1", "3021", "4021", "1011")),
    "dead-end": ("a dead end", small("S A 1, S G 4, G B 1", "4909", "2100", "5000", "3212")),
    "jugs": ("a course's heuristic for the jugs", course_jugs()),
}
EXPOSED = {
    "is_admissible": ("start-only", "strict-comparison", "counts-steps", "checks-consistency"),
    "is_consistent": ("goal-not-checked", "strict-comparison", "both-directions", "start-only"),
}
for function, mistakes in EXPOSED.items():
    options: dict[str, Any] = {"function": function, "study": partial(reasons, function)}
    PUBLIC += [Public(f"{function[3:]}-{name}", *it, **options) for name, it in GRAPHS.items()]
    HIDDEN += [
        Family(f"six heuristics on a graph ({n})", partial(estimates, function), 2, it, **options)
        for n, it in enumerate((mistakes[:2], mistakes[2:3], mistakes[3:]), 1)
    ]


# The parity test


def drawings(inputs: Inputs) -> dict[str, Any]:
    puzzles = (SlidingPuzzle(board, inputs["goal"]) for board in inputs["boards"])
    return {"reasons": ["\n".join(["", *it.describe()]) for it in puzzles]}


def shuffled(width: int, random: Random) -> Inputs:
    goal, *boards = (tuple(random.sample(range(width**2), width**2)) for _ in range(17))
    return {"goal": goal, "boards": boards}


def mixed(run: Run) -> bool:
    return len(set(run.result)) == 2


PUBLIC += [
    Public(
        f"parity-{name}",
        kind,
        {"goal": tiles(goal), "boards": [tiles(board) for board in boards.split()]},
        function="solvable",
        study=drawings,
    )
    for name, kind, goal, boards in (
        ("2", "2 x 2 boards", "1230", "1230 1203 1032 2130 0132 2013"),
        ("3", "8-puzzles", "123456780", "123456708 123450786 213456780 867254301 123456870"),
        ("goal", "another goal", "123804765", "283164705 123456780 123084765 103824765"),
        ("4", "Loyd's 15-puzzle", "123456789abcdef0", "123456789abcdfe0 123456789ab0defc"),
    )
]
HIDDEN += [
    Family(kind, partial(shuffled, n), 2, it, function="solvable", study=drawings, where=mixed)
    for kind, n, it in (
        ("8-puzzles", 3, ("ignores-goal",)),
        ("15-puzzles", 4, ()),
        ("24-puzzles", 5, ("counts-blank",)),
    )
]


# The heuristic


@cache
def distances(goal: Board, radius: int) -> dict[Board, int]:
    found, level = {goal: 0}, [goal]
    for distance in range(1, radius + 1):
        level = list({b: 0 for board in level for b in slides(board) if b not in found})
        found |= dict.fromkeys(level, distance)
    return found


def reversals(board: Board, goal: Board) -> list[int]:
    """How far apart in the tuple the squares are, for each pair of tiles that are exchanged."""
    pairs = combinations(range(9), 2)
    return [b - a for a, b in pairs if board[a] == goal[b] != 0 != goal[a] == board[b]]


def search(start: Board, goal: Board, moves: int) -> tuple[Board, int, int]:
    """A search is given up at four times Manhattan's count, which is enough to fail every rung."""
    return start, moves, 4 * effort(start, goal, moves, SlidingPuzzle(start, goal).h).expanded


def sample(goal: Board, random: Random) -> Inputs:
    """The nearest boards, those where a penalty has least room, and two searches."""
    known, manhattan = distances(goal, 14), SlidingPuzzle(goal, goal).h
    some = random.sample(list(known), 1500)
    exchanged = [board for board in some if reversals(board, goal)]
    tight = sorted(exchanged, key=lambda board: known[board] - manhattan(board))[:60]
    starts = [board for board in some if known[board] == 14 and manhattan(board) <= 8][:2]
    return {
        "goal": goal,
        "boards": [*list(known)[:20], *sorted([*tight, *some[:40]], key=known.__getitem__)],
        "searches": [search(start, goal, 14) for start in starts],
    }


def truth(inputs: Inputs) -> dict[str, Any]:
    goal, boards = inputs["goal"], inputs["boards"]
    whole = isinstance(boards, str)
    known, h = distances(goal, 31 if whole else 14), SlidingPuzzle(goal, goal).h
    return {
        "distances": bytes(map(known.__getitem__, every_board(goal) if whole else boards)).hex(),
        "manhattan": [
            tuple(effort(start, goal, moves, h)) for start, moves, _ in inputs["searches"]
        ],
    }


def with_blank_on(*squares: int) -> Callable[[Random], Inputs]:
    def drawn(random: Random) -> Inputs:
        goal = random.sample(range(1, 9), 8)
        goal.insert(random.choice(squares), 0)
        return sample(tuple(goal), random)

    return drawn


USUAL = tiles("123456780")
STARTS = {"724506831": 20, "813402765": 14, "436871052": 18, "521843076": 12}
ALL_BOARDS = {
    "goal": USUAL,
    "boards": "all 181,440",
    "searches": [search(tiles(start), USUAL, moves) for start, moves in STARTS.items()],
}
GRADED: dict[str, Any] = {"function": "heuristic", "study": truth}
PENALTIES = ("reversal-counted-twice", "any-exchange", "rows-only")
PUBLIC += [
    Public("near-boards", "boards near the goal", sample(tiles("123804765"), Random(1)), **GRADED),
    Public("all-boards", "every 8-puzzle", ALL_BOARDS, weight=4, time_factor=20, **GRADED),
]
HIDDEN += [
    Family(f"a goal with the blank {where}", with_blank_on(*at), 1, PENALTIES, **GRADED)
    for where, at in (("in a corner", (0, 2, 6, 8)), ("on a side", (1, 3, 5, 7)), ("inside", (4,)))
]
