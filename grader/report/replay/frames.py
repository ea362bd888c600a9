"""One moment of a run, whatever the algorithm."""

from dataclasses import dataclass, field
from itertools import pairwise
from math import inf
from typing import NamedTuple

from grader.messages import _, joined
from grader.model.case import Case
from grader.model.journal import NOTHING, Place, Span
from grader.model.loops import loop_in
from grader.model.passes import path_of
from grader.model.run import Run
from grader.report.results import result_text

MAX_STEPS = 400
MAX_ROWS = 200  # of one table
MAX_COLUMNS = 6
Values = dict[str, str]  # by column


class Method(NamedTuple):
    """How a function searches."""

    algorithm: str = ""  # as in `Rules`
    pointers: str = "none"  # as for `steps_of`


class Row(NamedTuple):
    name: str
    values: Values


@dataclass
class Listing:
    name: str
    rows: list[Row] | None  # None if it was not seen at this step
    # Its rows are held against those of the other run's table, as a "set" or in "order", or not.
    compared: str = ""


class Node(NamedTuple):
    mark: str = ""  # "open" or "closed"
    parent: str = ""
    note: str = ""  # the value that drives the search


@dataclass
class Frame:
    action: str
    current: str = ""
    deed: object = None  # what is held against the other run's
    tables: list[Listing] = field(default_factory=list)
    nodes: dict[str, Node] = field(default_factory=dict)
    ways: list[tuple[str, str]] = field(default_factory=list)  # the edges to pick out
    facts: list[str] = field(default_factory=list)  # such as the threshold
    tone: str = ""  # "goal" or "loop"
    # For the search tree: the current path, if the search keeps one; the nodes that this step
    # generates; and whether the search begins afresh.
    branch: list[str] | None = None
    children: list[str] = field(default_factory=list)
    restarts: bool = False
    # Where it is in the run's order and tables.
    turn: int | None = None
    shot: int | None = None
    # The student's code.
    place: Place | None = None
    span: Span = NOTHING
    variables: Values = field(default_factory=dict)


def numeral(value: float) -> str:
    return {inf: "∞", -inf: "-∞"}.get(value) or f"{value + 0:.7g}"


def equation(name: str, value: float | str) -> str:
    return f"{name} = {value if isinstance(value, str) else numeral(value)}"


def names_only(labels: list[str]) -> list[Row]:
    return [Row(it, {}) for it in labels]


def ending_of(case: Case, run: Run, frames: list[Frame], journal: Span = NOTHING) -> Frame:
    """The frame after the last step. Its tables and marks are those that were last seen."""
    last = frames[-1] if frames else Frame("")
    frame = Frame("", tables=last.tables, nodes=last.nodes, facts=last.facts)
    if not run.returned:
        loop = loop_in(run)
        frame.action = str(joined([_("The call {fault}.", fault=run.fault()), loop]))
        frame.tone, frame.deed = "loop" * bool(loop), run.cause
        return frame
    frame.deed = frame.action = _("Result: {result}", result=result_text(case, run.result))
    path = path_of(case, run.result)[:MAX_STEPS]
    frame.ways, frame.branch = list(pairwise(path)), path or None
    for event in journal.of("return")[-1:]:
        frame.place, frame.variables = event.place, event.held.numbers
    return frame
