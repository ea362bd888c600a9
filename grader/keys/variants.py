"""The reference and its edited forms, compiled and run in this process. They are staff's code."""

import __future__

import ast
import copy
import re
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any

from grader.course.assignment import Assignment
from grader.course.staff import staff_code
from grader.errors import KitError
from grader.misconceptions import Form
from grader.model.case import Case, Inputs
from grader.model.run import Run
from grader.paths import ROOT
from grader.problems.base import Portable
from grader.recording.perform import Function, call_plainly, perform
from grader.recording.watch import Stop

_DEFINITION = re.compile(r"\n\n\n(?=def |class |@)")


class Inapplicable(KitError):
    """An edit does not fit: it has a typing error, or another edit has changed its text."""


def reference_file(assignment: Assignment) -> Path:
    if assignment.reference.endswith(".py"):
        return assignment.folder / assignment.reference
    return ROOT.joinpath(*assignment.reference.split(".")).with_suffix(".py")


def apply_edits(source: str, edits: Form) -> str:
    for edit in edits:
        start, end = 0, len(source)
        if edit.within:
            found = re.search(rf"(?ms)^(def|class) {edit.within}\b.*?(?=^[^\s)]|\Z)", source)
            start, end = found.span() if found else (0, 0)
        part = source[start:end]
        if (count := part.count(edit.old)) != 1:
            raise Inapplicable(f"the reference has {edit.old!r} {count} times, not once")
        source = source[:start] + part.replace(edit.old, edit.new) + source[end:]
    return source


class Reference:
    def __init__(self, assignment: Assignment) -> None:
        file = reference_file(assignment)
        try:
            self.source = file.read_text(encoding="utf-8-sig")
        except OSError as error:
            raise KitError(f"{assignment.name}: cannot read the reference: {error}") from None
        defined: dict[str, Any] = {"__name__": __name__}
        with staff_code(file):
            exec(compile(self.source, file, "exec"), defined)
        if missing := [name for name in assignment.functions if name not in defined]:
            raise KitError(f"{file} does not define {missing[0]}")
        self._drivers: dict[str, Any] = {}
        with staff_code(driver := assignment.folder / "driver.py"):
            exec(compile(assignment.driver(), driver, "exec"), self._drivers)

    def variant(self, function: str, edits: Form = ()) -> "Variant":
        return Variant(apply_edits(self.source, edits), function, self.driver(function))

    def driver(self, function: str) -> Function:
        driver: Function = self._drivers.get(function, call_plainly)
        return driver


class Variant:
    def __init__(self, source: str, function: str, driver: Function) -> None:
        self.source, self._function, self._driver = source, function, driver
        try:
            self._parts = [_compiled(part) for part in _DEFINITION.split(source)]
        except SyntaxError as error:
            raise Inapplicable(f"a form of {function} has a syntax error: {error.text}") from None
        self._fuel = 0

    def run(self, case: Case) -> Run:
        def load() -> Function:
            self._fuel = 50 * case.budget
            names: dict[str, Any] = {"__name__": __name__, "_burn": self._burn}
            for part in self._parts:
                exec(part, names)
            function: Function = names[self._function]
            return function

        before = None if case.before is None else _fresh(case.inputs | case.before)
        keeps_tables = "tables" in case.points
        return Run.from_json(
            perform(
                load, self._driver, lambda: _fresh(case.inputs), before, case.budget, keeps_tables
            )
        )

    def _burn(self) -> None:
        self._fuel -= 1
        if self._fuel < 0:
            raise Stop("cpu")


@lru_cache(maxsize=4096)
def _compiled(part: str) -> CodeType:
    """Variants differ in one or two definitions, so each definition is compiled only once."""
    tree = ast.parse(part)
    _meter_loops(tree.body)
    code: CodeType = compile(tree, "<reference>", "exec", __future__.annotations.compiler_flag)
    return code


def _meter_loops(body: list[Any]) -> None:
    """A misconception may loop for ever. Counting passes stops it alike on every machine."""
    for node in body:
        for block in ("body", "orelse", "finalbody", "handlers", "cases"):
            _meter_loops(getattr(node, block, []))
        if isinstance(node, ast.While):
            node.body.insert(0, ast.parse("_burn()").body[0])


def _fresh(inputs: Inputs) -> Inputs:
    return {k: v if isinstance(v, Portable) else copy.deepcopy(v) for k, v in inputs.items()}
