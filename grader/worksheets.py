"""How an assignment declares paper exercises: in `worksheet.py`, as `sheets(switches)`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from grader.messages import N_
from grader.model.case import Case, Inputs
from grader.model.run import Run
from grader.model.table import Table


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
    result: str = N_("Path found, and its cost")  # the question under the table
    costs: bool = True  # whether edges show theirs
    # Questions and their answers, for a sheet that is not the table of `grade trace`.
    questions: Callable[[Case, Run], Table] | None = None
