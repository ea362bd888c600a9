"""The cases of the state spaces, the checks and the heuristic."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import combinations, islice, permutations, takewhile
from math import inf
from random import Random
from string import ascii_lowercase, digits
from typing import Any

from assignments.assignment8.known import linear_conflict, pattern_databases
from assignments.common import draw
from grader.cases import Family, Inputs, Public
from grader.messages import Message, Text, joined, to_json
from grader.model.run import Run
from grader.problems import Board, Graph, SlidingPuzzle, State, WaterJugs, label
from grader.problems.effort import ALL, effort, listed


def tiles(text: str) -> Board:
    return tuple(int(tile, 36) for tile in text)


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


QUEENS: dict[str, Any] = {"function": "queens"}
LARGE: dict[str, Any] = QUEENS | {"time_factor": 10}
NO_GOAL: dict[str, Any] = QUEENS | {"aspects": ("operators",)}
PUBLIC = [
    Public("jugs", "the textbook's jugs", {"capacities": (4, 3), "target": 2}),
    Public("small-jugs", "two small jugs", {"capacities": (3, 1), "target": 1}),
    Public("three-jugs", "three jugs", {"capacities": (4, 2, 1), "target": 3}),
    Public("queens-3", "3 queens, which have no solution", {"n": 3}, **NO_GOAL),
    Public("queens-4", "4 queens", {"n": 4}, **QUEENS),
    Public("queens-8", "8 queens (a trace shows the first 100 states)", {"n": 8}, **LARGE),
    *(
        Public(name, kind, inputs, function="sliding_puzzle")
        for name, kind, inputs in (
            ("two-by-two", "a whole 2 x 2 puzzle", puzzle("1203", "0132", 2, 12)),
            ("another-goal", "a goal that is not in order", puzzle("1023", "2103", 2, 2)),
            ("two-by-three", "a wide puzzle", puzzle("123045", "123450", 3, 3)),
            ("eight-puzzle", "an 8-puzzle", puzzle("283164705", "123804765", 3, 5)),
        )
    ),
]
HIDDEN = [
    spaces("water_jugs", "two jugs", partial(jugs, count=2), 3, "pour-spills", "goal-in-any-jug"),
    spaces("water_jugs", "three jugs", partial(jugs, count=3), 2, "two-jugs-only"),
    Family("a small board", lambda random: {"n": 4}, 1, **QUEENS),
    Family("a middling board", lambda random: {"n": 5}, 1, **QUEENS),
    Family("a large board", lambda random: {"n": random.randint(6, 7)}, 1, **LARGE),
    Family("the first rows", lambda random: {"n": random.randint(6, 9), "depth": 2}, **NO_GOAL),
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


def overestimate(graph: Graph, h: dict[State, float]) -> Text:
    for n in graph.states():
        if h[n] > (cost := true_cost(graph, n)):
            message = Message(
                "reason.over", "h({node}) is {h}, but the true cost from there is {cost}."
            )
            return message.given(node=label(n), h=float(h[n]), cost=cost)
    return ""


def inconsistency(graph: Graph, h: dict[State, float]) -> Text:
    for n, m, cost in graph.edges:
        if h[n] - h[m] > cost:
            message = Message(
                "reason.drop",
                "From {here} to {there} h drops by {drop}, but the step costs {cost}.",
            )
            return message.given(here=label(n), there=label(m), drop=float(h[n] - h[m]), cost=cost)
    message = Message("reason.goal", "h({node}) is {h} at a goal.")
    return next((message.given(node=label(n), h=float(h[n])) for n in graph.goals if h[n]), "")


FAULTS = {"is_admissible": overestimate, "is_consistent": inconsistency}


def reasons(function: str, inputs: Inputs) -> dict[str, Any]:
    graph, *estimates = inputs.values()
    costs = ", ".join(f"{label(n)} {true_cost(graph, n):g}" for n in graph.states())
    fine = {
        "is_admissible": Message(
            "reason.admissible", "No estimate is above the true cost: {costs}.", costs=costs
        ),
        "is_consistent": Message(
            "reason.consistent",
            "It is 0 at every goal, and never drops by more than the step costs.",
        ),
    }
    return {"reasons": [to_json(FAULTS[function](graph, h) or fine[function]) for h in estimates]}


def small(edges: str, *estimates: str, goals: str = "G") -> Inputs:
    """Each heuristic is a digit for each state, in order of appearance."""
    graph = draw.graph(edges, goals)
    tables = (dict(zip(graph.states(), map(int, h), strict=True)) for h in estimates)
    return {"graph": graph} | {f"h{number}": h for number, h in enumerate(tables, 1)}


def course_jugs() -> Inputs:
    """A course's heuristic for the jugs, and three simple ones."""
    space = WaterJugs()
    states = [(x, y) for x in range(5) for y in range(4) if x in (0, 4) or y in (0, 3)]
    edges = [(state, to, cost) for state in states for _, to, cost in space.successors(state)]
    course = {(0, 0): 10, (4, 3): 10, (0, 3): 8, (4, 0): 8}
    return {
        "graph": Graph(edges, (0, 0), [state for state in states if state[0] == 2]),
        "h1": {state: course.get(state, 4) for state in states},
        "h2": {state: int(state[0] != 2) for state in states},
        "h3": dict.fromkeys(states, 0),
        "h4": {state: 2 * (state[0] != 2) for state in states},
    }


def estimates(function: str, costs: tuple[float, ...], random: Random) -> Inputs | None:
    """Heuristics near the true costs. With so many, different mistakes give different answers."""
    names = random.sample("ABCDEFHJK", 6)
    edges = [(a, b, random.choice(costs)) for a, b in random.sample([*permutations(names, 2)], 10)]
    graph = Graph(edges, names[0], names[-random.randint(1, 2) :])
    exact = {n: true_cost(graph, n) for n in graph.states()}
    inputs: Inputs = {"graph": graph}
    for number in range(1, 17):
        scale, lost = random.choice((1, 1, 1, 0.5, 0.25, 0)), random.choice((0, 0, 40, 10**12))
        h = {n: cost * scale if cost < inf else lost for n, cost in exact.items()}
        n = random.choice(list(h))
        changed = random.choice((0, h[n] + 0.5, min(exact[n], 40), min(exact[n], 40) + 0.5))
        inputs[f"h{number}"] = h | {n: changed}
    passing = sum(not FAULTS[function](graph, h) for h in list(inputs.values())[1:])
    return inputs if 6 <= passing <= 10 else None


TWO_GOALS = "S A 0.5, A B 0, B H 1.5, S G 5, S H 4", "21100", "30000", "02100", "00000", "11101"
GRAPHS = {
    "line": ("a line", small("S A 2, A G 3", "530", "540", "410", "211", "130")),
    "detour": (
        "a cheap detour",
        small("S G 9, S A 1, A B 1, B G 1", "3021", "1011", "4021", "0031", "2011"),
    ),
    "dead-end": ("a dead end", small("S A 1, S G 4, G B 1", "4909", "2100", "5000", "3212")),
    "far-dead-end": (
        "a dead end with a huge estimate",
        small("S A 1, S G 4", "400", "500") | {"h3": {"S": 4, "A": 10**12, "G": 0}},
    ),
    "side-road": (
        "a state out of the start's reach",
        small("S G 2, A G 1", "202", "101", "201", "301"),
    ),
    "two-goals": ("two goals, halves and a free step", small(*TWO_GOALS, goals="G H")),
    "jugs": ("a course's heuristic for the jugs", course_jugs()),
}
COSTS = {
    "a graph with whole costs": (1, 2, 3, 5, 8, 13),
    "a graph with halves": (0.5, 0.5, 1.5, 2.5, 4, 9),
    "a graph with free steps": (0, 0, 1, 2, 4, 7),
    "a graph with cheap detours": (1, 1, 1, 2, 9, 13),
}
EXPOSED: dict[str, list[tuple[str, ...]]] = {
    "is_admissible": [
        ("start-only", "strict-comparison", "edges-reversed", "both-ways"),
        ("counts-steps", "reachable-only", "first-goal-only"),
        ("checks-consistency", "dead-end-refused"),
        ("first-path-kept", "too-few-passes"),
    ],
    "is_consistent": [
        ("goal-not-checked", "strict-comparison"),
        ("both-directions", "unit-costs"),
        ("start-only", "reachable-only"),
        ("one-step-decides",),
    ],
}
for function, mistakes in EXPOSED.items():
    options: dict[str, Any] = {"function": function, "study": partial(reasons, function)}
    PUBLIC += [Public(f"{function[3:]}-{name}", *it, **options) for name, it in GRAPHS.items()]
    for (kind, costs), exposes in zip(COSTS.items(), mistakes, strict=True):
        HIDDEN += [Family(kind, partial(estimates, function, costs), 2, exposes, **options)]


# The parity test

DIGITS = digits + ascii_lowercase


def drawings(inputs: Inputs) -> dict[str, Any]:
    def inversions(board: Board) -> int:
        return sum(a > b > 0 for a, b in combinations(board, 2))

    def drawing(board: Board, goal: Board) -> Text:
        message = Message(
            "reason.inversions", "Its inversions are {board}, and the goal's are {goal}."
        )
        counts = message.given(board=inversions(board), goal=inversions(goal))
        return joined([counts, *SlidingPuzzle(board, goal).drawn()], "\n")

    goal, boards = inputs.values()
    return {"reasons": [to_json(drawing(board, goal)) for board in listed(boards, goal)]}


def shuffled(width: int, random: Random) -> Inputs:
    goal, *boards = ("".join(random.sample(DIGITS[: width**2], width**2)) for _ in range(17))
    return {"goal": tiles(goal), "boards": " ".join(boards)}


def mixed(run: Run) -> bool:
    return len(set(run.result)) == 2


# The first is Sam Loyd's, with 14 and 15 exchanged.
FIFTEEN = "123456789abcdfe0 123456789ab0defc 123456789abcde0f 123456789ab0dfec 123456709ab8defc"
PUBLIC += [
    Public(
        f"parity-{name}",
        kind,
        {"goal": tiles(goal), "boards": boards},
        function="solvable",
        study=drawings,
    )
    for name, kind, goal, boards in (
        ("2", "2 x 2 boards", "1230", "1230 1203 1032 2130 0132 2013"),
        ("3", "8-puzzles", "123456780", "123456708 123450786 213456780 867254301 123456870"),
        ("goal", "another goal", "123804765", "283164705 123456780 123084765 103824765"),
        ("4", "15-puzzles", "123456789abcdef0", FIFTEEN),
    )
]
HIDDEN += [
    Family(kind, partial(shuffled, n), 2, it, function="solvable", study=drawings, where=mixed)
    for kind, n, it in (
        ("8-puzzles", 3, ("ignores-goal",)),
        ("15-puzzles", 4, ("goal-row-ignored",)),
        ("24-puzzles", 5, ("counts-blank",)),
    )
]


# The heuristic

BESIDE = [[b for b in range(9) if abs(a // 3 - b // 3) + abs(a % 3 - b % 3) == 1] for a in range(9)]
SLIDE = [bytes.maketrans(bytes([0, tile]), bytes([tile, 0])) for tile in range(9)]
MOVES = 14  # of a sample's puzzles
# By the blank's home: rare boards where a line is reversed, and yet few extra moves are needed.
CROWDED = {8: ["870654321", "780654123", "381654027"], 3: ["870546321", "876541320"]}


def in_order(blank: int) -> bytes:
    return bytes([*range(1, blank + 1), 0, *range(blank + 1, 9)])


@cache
def distances(blank: int) -> dict[bytes, int]:
    """To the goal `in_order`, nearest first. Any other goal is one of these with tiles renamed."""
    found: dict[bytes, int] = {}
    level, distance = {in_order(blank): 0}, 0
    while level:
        found |= level
        distance += 1
        slid = (it.translate(SLIDE[it[square]]) for it in level for square in BESIDE[it.index(0)])
        level = {board: distance for board in slid if board not in found}
    return found


def exchanges(board: Sequence[int], goal: Sequence[int]) -> list[tuple[int, int]]:
    """The pairs of squares whose tiles stand on each other's homes."""
    homes = enumerate(map(goal.index, board))
    return [(a, b) for a, b in homes if a < b and board[b] == goal[a] != 0 != goal[b]]


@cache
def telling(blank: int) -> tuple[list[bytes], list[bytes]]:
    """Boards on which a penalty has least room, and starts on which Manhattan distance is weak."""
    goal, starts = in_order(blank), []
    tight: dict[object, bytes] = {it: bytes(tiles(it)) for it in CROWDED[blank]}
    manhattan = SlidingPuzzle(goal, goal).h
    for board, distance in takewhile(lambda it: it[1] <= 16, distances(blank).items()):
        room = distance - manhattan(tuple(board))
        if room <= 2:
            for pair in exchanges(board, goal):
                tight.setdefault((pair, room), board)
        elif distance == MOVES and room == 6:
            starts.append(board)
    return list(tight.values()), starts


def generated(start: Board, goal: Board, moves: int) -> list[Board]:
    """The boards that A* can meet with Manhattan distance."""
    puzzle, depth, waiting = SlidingPuzzle(start, goal), {start: 0}, [start]
    for board in waiting:
        if depth[board] + puzzle.h(board) <= moves:
            new: list[Any] = [it for _, it, _ in puzzle.successors(board) if it not in depth]
            depth |= dict.fromkeys(new, depth[board] + 1)
            waiting += new
    return waiting


def sample(goal: Board, random: Random) -> Inputs:
    """Two puzzles, the boards that they need, the nearest boards, the tight ones and some more."""
    known, (tight, starts) = distances(blank := goal.index(0)), telling(blank)
    starts, order = random.sample(starts, 2), in_order(blank)
    boards = {bytes(it) for start in starts for it in generated(tuple(start), tuple(order), MOVES)}
    boards |= {*islice(known, 30), *tight, *islice(known, random.randrange(3000), None, 3000)}
    renamed = bytes.maketrans(order, "".join(map(str, goal)).encode())
    return {
        "goal": goal,
        "boards": b" ".join(it.translate(renamed) for it in sorted(boards)).decode(),
        "puzzles": {start.translate(renamed).decode(): MOVES for start in starts},
    }


def truth(inputs: Inputs) -> dict[str, Any]:
    goal, text, puzzles = inputs.values()
    known, boards = distances(blank := goal.index(0)), listed(text, goal)
    renamed, h = bytes.maketrans(bytes(goal), in_order(blank)), SlidingPuzzle(goal, goal).h
    met = {it for start, moves in puzzles.items() for it in generated(tiles(start), goal, moves)}
    pairs = {it: sum(b in BESIDE[a] for a, b in exchanges(it, goal)) for it in met}
    facts: dict[str, Any] = {
        "distances": bytes([known[bytes(board).translate(renamed)] for board in boards]).hex()
    }
    for name, penalty in (("Manhattan", 0), ("Suggested", 2)):
        table = {board: h(board) + penalty * pairs[board] for board in met}
        facts[name] = [tuple(effort(it, n, table.get)) for it, n in puzzles.items()]
    if text == ALL:
        heuristics = {"Conflict": linear_conflict(goal), "Patterns": pattern_databases(goal)}
        heuristics["Perfect"] = lambda board: known[bytes(board).translate(renamed)]
        facts |= {
            name: [tuple(effort(it, n, h)) for it, n in puzzles.items()]
            for name, h in heuristics.items()
        }
    return facts


def with_blank_on(square: int, random: Random) -> Inputs:
    goal = random.sample(range(1, 9), 8)
    return sample((*goal[:square], 0, *goal[square:]), random)


def another_goal(inputs: Inputs) -> Inputs:
    """Three tiles change places, so the same boards can reach it."""
    turned = {1: 2, 2: 3, 3: 1}
    return inputs | {"goal": tuple(turned.get(it, it) for it in inputs["goal"]), "puzzles": {}}


ALL_BOARDS = {
    "goal": tiles("123456780"),
    "boards": ALL,
    "puzzles": {"813402765": 14, "436871052": 18, "724506831": 20},
}
SOME_BOARDS = sample(tiles("123045678"), Random(1))
GRADED: dict[str, Any] = {"function": "heuristic", "study": truth}
# The time is for a heuristic that first fills a table for the goal.
SAMPLED: dict[str, Any] = GRADED | {"time_factor": 10}
AGAIN: dict[str, Any] = GRADED | {"time_factor": 30, "earlier": another_goal}
PENALTIES = ("reversal-counted-twice", "any-exchange", "one-direction")
PUBLIC += [
    Public("some-boards", "a sample of boards", SOME_BOARDS, **AGAIN),
    Public("all-boards", "every 8-puzzle", ALL_BOARDS, weight=4, time_factor=60, **GRADED),
]
HIDDEN += [
    Family("a goal with the blank in a corner", partial(with_blank_on, 8), 2, PENALTIES, **SAMPLED),
    Family("a goal with the blank on a side", partial(with_blank_on, 3), 1, PENALTIES, **AGAIN),
]
