"""Trying a function on probes: tiny problems, each of which isolates one decision."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from grader.messages import Text
from grader.model.case import Case
from grader.model.rules import Rules
from grader.model.run import Run
from grader.problems import Problem
from grader.problems.graphs import graph

Ask = Callable[[Case], Run]
BUDGET = 200
TIME_FACTOR = 0.25
MAX_HANGS = 3


@dataclass(frozen=True)
class Probe:
    case: Case
    problem: Problem
    run: Run  # exact: it holds every call, and the notes of `Watch`
    order: list[str]  # the expansions, without calls that are a mere habit of the code

    @property
    def firsts(self) -> list[str]:
        return list(dict.fromkeys(self.order))

    def goes_before(self, first: str, second: str) -> bool:
        """`first` is expanded, and `second` not until later."""
        return first in self.order and second not in self.order[: self.order.index(first)]


@dataclass(frozen=True)
class Observation:
    """A rule that the code broke, with the probe that shows it."""

    mistake: str  # the misconception's id, if the evidence singles one out
    sentence: Text  # true of the probe's run, whatever the mistake is
    probe: Probe
    place: tuple[str, int] = ("definition", 0)  # picks the student's line from `Run.places`
    aspects: tuple[str, ...] = ("order", "tables", "path")  # those that it can cost


Observations = Iterator[Observation]


class Lab:
    """What is learnt here serves feedback, and never marks."""

    def __init__(self, function: str, rules: Rules, ask: Ask) -> None:
        self.function, self.rules = function, rules
        self.tidy: Callable[[list[str]], list[str]] = list
        self._ask = ask
        self._runs: dict[str, Run] = {}
        self._hangs = 0

    def run(self, edges: str, h: str = "", goals: str = "G", **inputs: Any) -> Probe:
        """On a graph such as "S A 1, A B 2". If no edge leads to G, there is no solution."""
        return self.run_on(graph(edges, goals, h), **inputs)

    def run_on(self, problem: Problem, **inputs: Any) -> Probe:
        inputs = {"problem": problem, **self.rules.inputs, **inputs}
        options: dict[str, Any] = {"time_factor": TIME_FACTOR, "budget": BUDGET}
        case = Case("probe", "", self.function, False, inputs, is_inspected=True, **options)
        if (which := repr(inputs)) not in self._runs:
            run = self._ask(case) if self._hangs < MAX_HANGS else Run("skipped")
            self._hangs += run.cause in ("cpu", "wall", "memory")
            self._runs[which] = run
        return Probe(case, problem, self._runs[which], self.tidy(self._runs[which].order))
