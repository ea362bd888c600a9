"""How an assignment declares its cases: public ones written out, hidden ones drawn from a seed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any

from grader.problems import Graph, Problem
from grader.run import Run
from grader.values import encode

Inputs = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Options:
    """What a public case and a family of hidden ones can both say about themselves."""

    function: str = ""  # the assignment's first, if empty
    aspects: tuple[str, ...] = ()  # all of the function's, if empty
    weight: float = 1
    time_factor: float = 1  # multiplies the time limits, for a big case
    # Given the inputs, the inputs of a call to make first, in the same process.
    earlier: Callable[[Inputs], Inputs] | None = None
    # Given the inputs, whatever else the suite needs to know. It reads this as `case.facts`.
    # Reports read two: "ties" (see `Case.has_ties`), and the "verb" that heads a run's order.
    study: Callable[[Inputs], dict[str, Any]] | None = None


@dataclass(frozen=True)
class Public(Options):
    name: str
    kind: str
    inputs: Inputs


@dataclass(frozen=True)
class Family(Options):
    """Hidden cases of one kind. `draw` is called until enough of its cases are fair and telling."""

    kind: str
    draw: Callable[[Random], Inputs | None]
    count: int = 2
    exposes: tuple[str, ...] = ()  # misconceptions that each case must catch, in all their forms
    costs: int = 1  # how many of its tests each of those must fail
    where: Callable[[Run], bool] | None = None  # a condition on the reference's run


@dataclass(frozen=True)
class Case:
    """A case as an answer key holds it."""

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
    _request: dict[str, Any] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def problem(self) -> Problem | None:
        problem = self.inputs.get("problem")
        return problem if isinstance(problem, Problem) else None

    @property
    def has_ties(self) -> bool:
        """The expected run is one of several right ones, so no report sets it against another."""
        return "f" in self.facts or bool(self.facts.get("ties"))

    @property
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
            elif len(text := value if isinstance(value, str) else repr(value)) <= 200:
                lines.append(f"{name} = {text}")
        if self.before is not None:
            lines.append("(your function was called on another input first, in the same process)")
        return lines

    def request(self) -> dict[str, Any]:
        """All that the student's process learns of the case."""
        if not self._request:
            self._request.update(
                case=self.name,
                function=self.function,
                inputs=encode(self.inputs, trusted=True),
                before=encode(self.before, trusted=True),
                budget=self.budget,
                keeps_tables="tables" in self.points,
            )
        return self._request


def name_of_test(case: Case, aspect: str) -> str:
    return f"{case.name}: {aspect}"
