"""The cases of the checks of admissibility and consistency."""

from functools import partial
from itertools import permutations
from math import inf
from random import Random
from typing import Any

from assignments.common import draw
from grader.cases import Family, Inputs, Public
from grader.messages import Message, Text, to_json
from grader.problems import Graph, State, WaterJugs, label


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
PUBLIC: list[Public] = []
HIDDEN: list[Family] = []
for function, mistakes in EXPOSED.items():
    options: dict[str, Any] = {"function": function, "study": partial(reasons, function)}
    PUBLIC += [Public(f"{function[3:]}-{name}", *it, **options) for name, it in GRAPHS.items()]
    for (kind, costs), exposes in zip(COSTS.items(), mistakes, strict=True):
        HIDDEN += [Family(kind, partial(estimates, function, costs), 2, exposes, **options)]
