"""A case as an answer key holds it."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from grader.messages import _
from grader.model.run import Run
from grader.model.values import encode, spelled
from grader.problems import Graph, Problem

Inputs = dict[str, Any]


@dataclass(frozen=True)
class Case:
    name: str
    kind: str
    function: str
    hidden: bool
    inputs: Inputs
    before: Inputs | None = None
    facts: dict[str, Any] = field(default_factory=dict)
    time_factor: float = 1
    budget: int = 0
    points: dict[str, float] = field(default_factory=dict)  # by aspect
    expected: dict[str, Run] = field(default_factory=dict)  # by accepted reading
    # Where the leniency of `expected` drops a step of a public case: the run with nothing dropped.
    exact: dict[str, Run] = field(default_factory=dict)
    # The aspects that a function which only returns None would pass.
    free: list[str] = field(default_factory=list)
    is_inspected: bool = False  # it is run to be looked at, step by step, and not for marks
    # It is run again for a replay, line by line. Of many calls, "call" picks one by its outcome.
    followed: dict[str, Any] | None = None
    _requests: dict[float, str] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def problem(self) -> Problem | None:
        problem = self.inputs.get("problem")
        return problem if isinstance(problem, Problem) else None

    def true_run(self, reading: str | None = None) -> Run:
        """The right run as it is shown and asked about; by default, of the first reading."""
        reading = reading or next(iter(self.expected))
        return self.exact.get(reading) or self.expected[reading]

    @property
    def has_ties(self) -> bool:
        """The expected run is one of several right ones, so no report sets it against another."""
        return "f" in self.facts or bool(self.facts.get("ties"))

    @property
    def keeps_tables(self) -> bool:
        """Where tables earn nothing, those of a public graph still go into the feedback."""
        is_shown = isinstance(self.problem, Graph) and not self.hidden and not self.has_ties
        return "tables" in self.points or (is_shown and "order" in self.points)

    @cached_property
    def size(self) -> int:
        """For choosing the smallest example. For a graph, it is the number of nodes."""
        if isinstance(self.problem, Graph):
            return len(self.problem.states())
        return 7 + next(iter(self.expected.values())).calls + len(repr(self.inputs)) // 40

    def describe(self) -> list[str]:
        """The inputs, drawn small."""
        lines = []
        for name, value in self.inputs.items():
            if hasattr(value, "describe"):
                lines += value.describe()
            elif len(text := spelled(value)) <= 200:
                lines.append(f"{name} = {text}")
        if self.before is not None:
            lines.append(
                _("(your function was called on another input first, in the same process)")
            )
        return lines

    def request(self, seconds: float) -> str:
        """All that the student's process learns of the case, as JSON."""
        if seconds not in self._requests:
            request = {
                "case": self.name,
                "function": self.function,
                "inputs": encode(self.inputs, trusted=True),
                "before": encode(self.before, trusted=True),
                "budget": self.budget,
                "keeps_tables": self.keeps_tables,
                "exact": self.is_inspected,
                "followed": self.followed,
                "switches": self.facts.get("switches"),
                "seconds": seconds,
            }
            self._requests[seconds] = json.dumps(request)
        return self._requests[seconds]


def name_of_test(case: Case, aspect: str) -> str:
    return f"{case.name}: {aspect}"
