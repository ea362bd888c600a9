"""The playground's problems: the public cases, most of them as text that can be changed."""

from typing import Any

from grader.messages import _
from grader.model.case import Case
from grader.model.key import Key
from grader.problems import Graph, Queens, SlidingPuzzle, WaterJugs
from grader.problems.games import AndOrGraph, GameTree


def examples(key: Key) -> list[dict[str, str]]:
    return [
        {"function": it.function, "case": it.name, "kind": _(it.kind), "text": as_text(it)}
        for it in key.cases
        if not it.hidden and it.time_factor <= 3
    ]


def as_text(case: Case) -> str:
    """As `grade trace` reads it. Empty if the case has no such form."""
    problem, others = (
        case.inputs.get("problem"),
        {k: v for k, v in case.inputs.items() if k != "problem"},
    )
    if not others.keys() <= {"bound", "limit", "depth", "priority"}:
        return ""
    if not (lines := _lines(problem)) or not all(
        isinstance(it, int | str) for it in others.values()
    ):
        return ""
    return "\n".join([*lines, *(f"{name}: {it}" for name, it in others.items())])


def _lines(problem: Any) -> list[str]:
    def pairs(name: str, values: dict[Any, float]) -> list[str]:
        return [f"{name}: " + ", ".join(f"{it} {value:g}" for it, value in values.items())] * bool(
            values
        )

    if type(problem) is Graph and all(isinstance(it, str) for it in problem.states()):
        ends = [f"start: {problem.start}", f"goal: {' '.join(map(str, problem.goals)) or 'none'}"]
        edges = [f"{source} -> {target} {cost:g}" for source, target, cost in problem.edges]
        h = {it: problem.h(it) for it in problem.states()} if problem.estimates else {}
        dead = [f"dead ends: {' '.join(map(str, problem.dead_ends))}"] * bool(problem.dead_ends)
        return [*ends, *edges, *pairs("h", h), *dead]
    if type(problem) is GameTree:
        edges = [
            ", ".join(f"{node} -> {it}" for it in below) for node, below in problem.children.items()
        ]
        first = ["first: min"] * (not problem.max_first)
        return (
            [f"start: {problem.start}", *edges, *pairs("values", problem.values), *first]
            if edges
            else []
        )
    if type(problem) is AndOrGraph:
        ways = [
            f"{node} -> {' & '.join(below)} {cost:g}" for node, below, cost in problem.reductions
        ]
        nodes = {it for node, below, _cost in problem.reductions for it in (node, *below)}
        h = {it: problem.h(it) for it in sorted(nodes)} if problem.estimates else {}
        return (
            [
                f"start: {problem.start}",
                f"goal: {' '.join(problem.goals) or 'none'}",
                *ways,
                *pairs("h", h),
            ]
            if ways
            else []
        )
    if type(problem) is SlidingPuzzle and problem.width == 3:
        return [
            f"puzzle: {problem.label(problem.start)} {problem.label(problem.goal)}",
            f"h: {problem.heuristic}",
        ]
    if type(problem) is WaterJugs:
        return [f"jugs: {problem.first} {problem.second} {problem.target}"]
    return [f"queens: {problem.size}"] if type(problem) is Queens and not problem.blocked else []
