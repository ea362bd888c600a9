"""The ways in which the weak methods go wrong. Weighted A* has all of A*'s, and its own."""

from collections.abc import Mapping
from dataclasses import replace

from assignments.assignment5.misconceptions import astar
from assignments.assignment11 import boards, constraints
from assignments.common.search import AStar, Node
from grader.messages import N_
from grader.misconceptions import Mistake, Model
from grader.model.rules import Rules
from grader.problems import Problem, Trace


class Weighted(AStar):
    def __init__(self, problem: Problem, weight: float, trace: Trace) -> None:
        super().__init__(problem, trace)
        self.weight = weight

    def priority(self, node: Node) -> float:
        return self.weighed(self.g_term(node), self.h_term(node))

    def weighed(self, g: float, h: float) -> float:
        return g + self.weight * h


class Unweighted(Weighted):
    def weighed(self, g: float, h: float) -> float:
        return g + h


class WeighsBoth(Weighted):
    def weighed(self, g: float, h: float) -> float:
        return self.weight * (g + h)


class WeighsG(Weighted):
    def weighed(self, g: float, h: float) -> float:
        return self.weight * g + h


IGNORES_WEIGHT = Mistake(
    "ignores-weight",
    N_("The weight changes nothing"),
    N_(
        "Step 3 multiplies h alone by the weight. Leaving it out gives plain A*, and so does "
        "multiplying all of f by it."
    ),
    "central",
)
WEIGHS_G = Mistake(
    "weighs-g",
    N_("The weight is put on g"),
    N_(
        "Step 3 multiplies h by the weight, so that a larger one trusts the estimate more. On g "
        "it does the opposite, and leads toward uniform-cost search."
    ),
    "central",
)


def models(switches: Mapping[str, str]) -> list[Model]:
    plain = astar("required")
    for it in plain.misconceptions:
        it.severity = "corner" if it.id == "reopens-on-equal-cost" else it.severity
    weighted = replace(
        plain,
        function="weighted_astar",
        misconceptions=[
            IGNORES_WEIGHT(Unweighted, WeighsBoth),
            WEIGHS_G(WeighsG),
            *plain.misconceptions,
        ],
        steps=Weighted,
        # With this weight, A*'s step rules hold as they are.
        rules=Rules("a-star", reopening="required", inputs={"weight": 1}),
        textbooks={},
    )
    return [*constraints.models(), weighted, *boards.models()]
