"""Paper exercises. An assignment declares its own in `worksheet.py`, as `sheets(switches)`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from grader.assignment import Assignment
from grader.cases import Case, Inputs
from grader.report.table import Table
from grader.run import Run
from grader.suite import read_module


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """A kind of worksheet. `draw` is called until it gives a problem that is fit to print."""

    function: str
    title: str
    rules: Sequence[str]  # printed on the sheet, with inputs such as {bound} filled in
    draw: Callable[[Random], Inputs | None]
    rows: int  # of the right table; with `where`, this keeps the sheets equally hard
    exposes: Sequence[str] = ()  # misconceptions that must change the table: the sheet's point
    where: Callable[[Run], bool] = lambda run: True
    study: Callable[[Inputs], dict[str, Any]] = lambda inputs: {}  # the suite's `case.facts`
    result: str = "Path found, and its cost"  # the question under the table
    costs: bool = True  # whether edges show theirs
    # Questions and their answers, for a sheet that is not the table of `grade trace`.
    questions: Callable[[Case, Run], Table] | None = None


def declarations(assignment: Assignment) -> dict[str, Any]:
    file = assignment.folder / "worksheet.py"
    return read_module(file) if file.exists() else {}
