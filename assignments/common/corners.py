"""The corners that every graph search must handle, as cases."""

from collections.abc import Callable
from random import Random
from typing import Any

from assignments.common import draw
from grader.cases import Family, Inputs, Public
from grader.model.run import Run
from grader.problems import Graph

# Completes a graph into a case's inputs: adds a bound, a heuristic or a priority.
Dress = Callable[[Random, Graph], Inputs]


def solves(run: Run) -> bool:
    return run.result is not None and len(run.order) >= 3


def leaves_work_undone(run: Run) -> bool:
    """It ends with a solution, and with entries in OPEN that a next call may inherit."""
    return solves(run) and all(len(next(iter(it.tables.values()))) > 2 for it in run.tables[-1:])


def public_corners(inputs: Callable[[Graph], Inputs], **options: Any) -> list[Public]:
    solved = draw.graph("S A 1, A G 2", goals="S G")
    cut_off = draw.graph("S A 1, S B 4, A C 7, B C 2, C S 1, G S 1", h="S 3, A 1, B 2, C 1")
    looped = draw.graph("S S 1, S A 2, A A 3, A S 1, A B 4, B G 1", h="S 5, A 4, B 1")
    simple = draw.graph("S A 1, A B 2, B G 4", h="S 3, A 2, B 1")
    forked = draw.graph("S A 7, S B 2, S C 9, B D 1, B E 6, D G 1", h="S 3, A 2, B 1, C 1")
    return [
        Public(
            "start-is-goal",
            "the start is a goal",
            inputs(solved),
            aspects=("path",),
            weight=3,
            **options,
        ),
        Public("no-solution", "no goal can be reached", inputs(cut_off), weight=3, **options),
        Public("self-loops", "edges from a node to itself", inputs(looped), weight=1.5, **options),
        Public("falsy-start", "the start is ()", inputs(draw.with_tuple_states(simple)), **options),
        Public(
            "called-twice",
            "a second call",
            inputs(forked),
            earlier=draw.same_names,
            weight=2,
            **options,
        ),
    ]


def hidden_corners(dress: Dress, **options: Any) -> list[Family]:
    def family(kind: str, make: Callable[[Random], Graph], **more: Any) -> Family:
        return Family(kind, lambda random: dress(random, make(random)), **options | more)

    return [
        family("the start is a goal", draw.solved, count=3, aspects=("path",), weight=3),
        family(
            "no goal can be reached",
            draw.unsolvable,
            count=3,
            weight=3,
            exposes=("no-solution-mishandled",),
            where=lambda run: len(run.order) >= 4,
        ),
        family(
            "cycles and self-loops",
            lambda random: draw.random_graph(random, two_way=0.7, loops=2),
            exposes=("closed-too-late",),
            weight=1.5,
            where=solves,
        ),
        family(
            "several goals",
            lambda random: draw.random_graph(random, nodes=10, goals=3),
            where=solves,
        ),
        family(
            "states that are tuples, with () for the start",
            lambda random: draw.with_tuple_states(draw.random_graph(random)),
            count=1,
            where=solves,
        ),
        family(
            "a second call in the same process",
            draw.random_graph,
            earlier=draw.same_names,
            weight=2,
            exposes=("state-kept-between-calls",),
            count=3,
            costs=3,
            where=leaves_work_undone,
        ),
    ]
