"""Paper exercises, made from what each assignment declares in its `worksheet.py`."""

from typing import Any

from grader.course.assignment import Assignment
from grader.course.staff import read_module
from grader.model.case import Case as Case
from grader.model.case import Inputs as Inputs
from grader.model.run import Run as Run
from grader.model.table import Table as Table


def declarations(assignment: Assignment) -> dict[str, Any]:
    file = assignment.folder / "worksheet.py"
    return read_module(file) if file.exists() else {}
