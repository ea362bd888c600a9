"""Cases for an assignment of several searches, where each search can afford only a few."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any

from assignments.common import draw
from assignments.common.corners import Dress, solves
from grader.cases import Family, Inputs, Public
from grader.problems import Graph

Make = Callable[[Random], Graph]


def same_goal(inputs: Inputs) -> Inputs:
    """Another problem on the same states. It keeps the goal, so that any search of it ends."""
    problem = inputs["problem"]
    edges = [(source, target, cost / 4) for source, target, cost in reversed(problem.edges)]
    return inputs | {"problem": draw.changed(problem, edges=edges, estimates={})}


CORNERS: dict[str, tuple[str, Graph, dict[str, Any]]] = {
    "start-is-goal": (
        "the start is a goal",
        draw.graph("S A 1, A G 2", goals="S G"),
        {"aspects": ("path",), "weight": 1.5},
    ),
    "no-solution": (
        "no goal can be reached",
        draw.graph("S A 1, S B 4, A C 7, B C 2, C S 1, G S 1", h="S 3, A 1, B 2, C 1"),
        {"weight": 2},
    ),
    "self-loops": (
        "edges from a node to itself",
        draw.graph("S S 1, S A 2, A A 3, A S 1, A B 4, B G 1", h="S 5, A 4, B 1"),
        {},
    ),
    "called-twice": (
        "a second call",
        draw.graph("S A 7, S B 2, B C 1, B D 6, C G 1", h="S 3, A 4, B 2, C 1, D 3"),
        {"earlier": same_goal},
    ),
}


@dataclass(frozen=True)
class Search:
    """Declares the cases of one function. `dress` completes a drawn graph into its inputs."""

    function: str
    dress: Dress
    prefix: str = ""  # of its public cases' names; the function's own name if empty
    options: dict[str, Any] = field(default_factory=dict)  # for every case

    def public(self, name: str, kind: str, inputs: Inputs, **options: Any) -> Public:
        name = f"{self.prefix or self.function}-{name}"
        return Public(name, kind, inputs, function=self.function, **self.options | options)

    def public_corners(self, inputs: Callable[[Graph], Inputs], *names: str) -> list[Public]:
        """Those of the usual corners that are named."""
        return [
            self.public(name, kind, inputs(problem), **options)
            for name, (kind, problem, options) in CORNERS.items()
            if name in names
        ]

    def family(self, kind: str, make: Make, *exposes: str, **options: Any) -> Family:
        def drawn(random: Random) -> Inputs:
            return self.dress(random, make(random))

        options = {"where": solves} | self.options | options
        return Family(kind, drawn, exposes=exposes, function=self.function, **options)

    def solved(self) -> Family:
        return self.family(
            "the start is a goal", draw.solved, aspects=("path",), where=None, weight=2
        )

    def unsolvable(
        self, *exposes: str, make: Make = draw.unsolvable, weight: float = 1.5
    ) -> Family:
        return self.family(
            "no goal can be reached",
            make,
            "no-solution-mishandled",
            *exposes,
            count=3,
            weight=weight,
            where=lambda run: len(run.order) >= 4 and run.result is None,
        )

    def second_call(
        self, *exposes: str, make: Make = draw.random_graph, weight: float = 1.25
    ) -> Family:
        return self.family(
            "a second call in the same process, on tuple states with () for the start",
            lambda random: draw.with_tuple_states(make(random)),
            "state-kept-between-calls",
            *exposes,
            costs=1 if exposes else 3,
            earlier=same_goal,
            weight=weight,
        )
