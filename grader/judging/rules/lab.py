"""Trying a function on probes: tiny problems, each of which isolates one decision."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from grader.judging.rules.choices import Choice
from grader.messages import Message, Text
from grader.model.case import Case
from grader.model.rules import Rules
from grader.model.run import Run
from grader.model.values import show
from grader.problems import Graph
from grader.problems.graphs import graph

Ask = Callable[[Case], Run]
BUDGET = 200
TIME_FACTOR = 0.25
MAX_HANGS = 4
INFORMED = ("a-star", "improved", "greedy", "local", "general", "ida-star")
_cases: dict[str, Case] = {}  # a class is tried on the same few probes, so each is encoded once


@dataclass(frozen=True)
class Probe:
    case: Case
    problem: Graph
    run: Run  # exact: it holds every call, and the notes of `Watch`
    order: list[str]  # the expansions, without calls that are a mere habit of the code

    @property
    def firsts(self) -> list[str]:
        return list(dict.fromkeys(self.order))

    def goes_before(self, first: str, second: str) -> bool:
        """`first` is expanded, and `second` not until later."""
        return first in self.order and second not in self.order[: self.order.index(first)]

    def call_of(self, node: str, turn: int = 1) -> tuple[str, int]:
        """The place of the node's first or later expansion."""
        calls = [index for index, it in enumerate(self.run.order) if it == node]
        return "order", calls[min(turn, len(calls)) - 1]

    @property
    def tested(self) -> list[object]:
        """The states that were tested for the goal, in order."""
        noted = self.run.notes.get("tests")
        calls = noted if isinstance(noted, list) else []
        return [it[-1] if it else None for it in calls if isinstance(it, list)]

    @property
    def words(self) -> list[str]:
        """All the text in the answer, whatever its form."""
        return list(_words(self.run.result))

    @property
    def route(self) -> set[str]:
        """The nodes that the answer goes through, whether it lists states or actions."""
        return {node for word in self.words for node in word.split("->")}

    @property
    def ending(self) -> Message:
        """Goes on from a subject, such as "your code"."""
        if not self.run.returned:
            return self.run.fault()
        return Message("probe.returned", "returned {result}", result=show(self.run.result))


def _words(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    for part in value if isinstance(value, tuple | list) else ():
        yield from _words(part)


@dataclass(frozen=True)
class Observation:
    """A rule that the code broke, with the probe that shows it."""

    mistake: str  # the misconception's id, if the evidence singles one out
    sentence: Text  # true of the probe's run, whatever the mistake is
    probe: Probe
    place: tuple[str, int] = ("end", 0)  # picks the student's line from `Run.places`, if any
    aspects: tuple[str, ...] = ("order", "tables", "path")  # those that it can cost
    shows_ranks: bool = False  # the code's own priorities bear on it


Observations = Iterator[Observation]


class Lab:
    """What is learnt here serves feedback, and never marks."""

    def __init__(self, function: str, rules: Rules, ask: Ask) -> None:
        self.function, self.rules = function, rules
        self.tidy: Callable[[list[str]], list[str]] = list
        self.found: set[str] = set()  # the mistakes so far
        self.choice: Choice | None = None  # how the code picks the next node, if that is known
        self.tells_route = False  # its answer shows which way it reached the goal
        self.is_blind = False  # its runs say too little for any further rule to be tried
        self._ask = ask
        self._runs: dict[str, Run] = {}
        self._hangs = 0

    def run(self, edges: str, h: str = "", goals: str = "G", **inputs: Any) -> Probe:
        """On a graph such as "S A 1, A B 2". If no edge leads to G, there is no solution."""
        return self.run_on(graph(edges, goals, h), **inputs)

    def either_way(
        self, edges: str, h: str = "", goals: str = "G", **inputs: Any
    ) -> Iterator[Probe]:
        """With siblings in the given order, and then in reverse."""
        problem = graph(edges, goals, h)
        yield self.run_on(problem, **inputs)
        yield self.run_on(
            Graph(problem.edges[::-1], problem.start, problem.goals, problem.estimates), **inputs
        )

    def first(
        self, order: str, edges: str, h: str = "", goals: str = "G", **inputs: Any
    ) -> Probe | None:
        """A run in which the nodes of `order` get their first turns in that order, if any does."""
        nodes = order.split()
        for probe in self.either_way(edges, h, goals, **inputs):
            if [node for node in probe.firsts if node in nodes] == nodes:
                return probe
        return None

    def run_on(self, problem: Graph, **inputs: Any) -> Probe:
        if self.rules.algorithm not in INFORMED and problem.estimates:
            problem = Graph(problem.edges, problem.start, problem.goals, {}, problem.dead_ends)
        inputs = {"problem": problem, **self.rules.inputs, **inputs}
        if (which := f"{self.function} {inputs!r}") not in _cases:
            options: dict[str, Any] = {"time_factor": TIME_FACTOR, "budget": BUDGET}
            _cases[which] = Case(
                "probe", "", self.function, False, inputs, is_inspected=True, **options
            )
        case = _cases[which]
        if which not in self._runs:
            run = self._ask(case) if self._hangs < MAX_HANGS else Run("skipped")
            self._hangs += run.cause in ("cpu", "wall", "memory")
            self._runs[which] = run
        run = self._runs[which]
        if "trace-swapped" in self.found:
            run = replace(
                run, tables=[it._replace(tables=_swapped(it.tables)) for it in run.tables]
            )
        return Probe(case, problem, run, self.tidy(run.order))


def _swapped(tables: dict[str, list[str]]) -> dict[str, list[str]]:
    return tables | {"OPEN": tables.get("CLOSED", []), "CLOSED": tables.get("OPEN", [])}
