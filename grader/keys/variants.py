"""The reference and its other forms, run in this process. They are staff's code."""

import __future__

import ast
import copy
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import chain, compress, repeat
from pathlib import Path
from types import CodeType
from typing import Any

from grader.course.assignment import Assignment
from grader.course.staff import read_source, staff_code
from grader.errors import KitError
from grader.messages import _
from grader.misconceptions import Edit, Form
from grader.model.case import Case, Inputs
from grader.model.run import Run
from grader.paths import ROOT
from grader.problems.base import Portable
from grader.recording.perform import Function, call_plainly, perform
from grader.recording.watch import Stop

# A form may never end. Counting stops it alike on every machine, at about a second's work.
WHILE_PASSES = 50  # for each call in the case's budget
LAPS = 5_000_000  # of other loops, and calls


class Inapplicable(KitError):
    """A form does not fit: it has a typing error, or another has changed the same step."""


def reference_file(assignment: Assignment) -> Path:
    if assignment.reference.endswith(".py"):
        return assignment.folder / assignment.reference
    return ROOT.joinpath(*assignment.reference.split(".")).with_suffix(".py")


class Reference:
    def __init__(self, assignment: Assignment) -> None:
        file = reference_file(assignment)
        try:
            self.source = read_source(file)
        except OSError as error:
            raise KitError(
                _(
                    "{assignment}: cannot read the reference: {error}",
                    assignment=assignment.name,
                    error=error,
                )
            ) from None
        defined: dict[str, Any] = {"__name__": __name__}
        with staff_code(file):
            exec(compile(self.source, file, "exec"), defined)
        if missing := [name for name in assignment.functions if name not in defined]:
            raise KitError(_("{file} does not define {missing}", file=file, missing=missing[0]))
        self._drivers: dict[str, Any] = {}
        with staff_code(driver := assignment.folder / "driver.py"):
            exec(compile(assignment.driver(), driver, "exec"), self._drivers)

    def variant(self, function: str, form: Form = (), steps: type | None = None) -> "Variant":
        """`steps` is the class that the form's classes vary."""
        edits = [it for it in form if isinstance(it, Edit)]
        classes = [it for it in form if isinstance(it, type)]
        if not classes:
            return Variant.of_source(_edited(self.source, edits), function, self.driver(function))
        if edits or steps is None:
            raise KitError(
                _(
                    "{function}: a form is either edits, or classes that vary Model.steps",
                    function=function,
                )
            )
        return Variant.of_steps(classes, steps, self.driver(function))

    def driver(self, function: str) -> Function:
        driver: Function = self._drivers.get(function, call_plainly)
        return driver


class Variant:
    def __init__(self, load: Callable[[Case], Function], driver: Function) -> None:
        self._load, self._driver = load, driver

    @classmethod
    def of_steps(cls, changes: list[type], steps: type, driver: Function) -> "Variant":
        changes = [it for it in dict.fromkeys(changes) if it not in steps.__mro__]
        changed = [name for it in changes for name in _steps_changed(it, steps)]
        if len(set(changed)) < len(changed):
            raise Inapplicable(
                _("{names} change one step", names=" and ".join(it.__name__ for it in changes))
            )
        whole = type(steps.__name__, (*changes, steps), {})
        is_stateful = hasattr(whole, "kept")

        def load(case: Case) -> Function:
            # A class of its own, so that what a form has `kept` there lasts for one case only.
            fresh = type(steps.__name__, (whole,), {}) if is_stateful else whole
            return lambda *arguments: fresh(*arguments).run()

        return cls(load, driver)

    @classmethod
    def of_source(cls, source: str, function: str, driver: Function) -> "Variant":
        try:
            code = _metered(source)
        except SyntaxError as error:
            raise Inapplicable(
                _(
                    "a form of {function} has a syntax error: {text}",
                    function=function,
                    text=error.text,
                )
            ) from None

        def load(case: Case) -> Function:
            laps = _fuel(int(LAPS * case.time_factor))
            names: dict[str, Any] = {
                "__name__": __name__,
                "_pass": _fuel(WHILE_PASSES * case.budget).__next__,
                "_call": laps.__next__,
                "_laps": partial(compress, selectors=laps),
            }
            exec(code, names)
            loaded: Function = names[function]
            return loaded

        return cls(load, driver)

    def run(self, case: Case, *, exact: bool = False) -> Run:
        """An `exact` run is the truth, without the leniency that students' code is shown."""
        before = None if case.before is None or exact else _fresh(case.inputs | case.before)
        return Run.from_json(
            perform(
                partial(self._load, case),
                self._driver,
                partial(_fresh, case.inputs),
                before,
                case.budget,
                case.keeps_tables,
                exact or case.is_inspected,
                case.facts.get("switches"),
                case.followed,
            )
        )


def _steps_changed(change: type, steps: type) -> set[str]:
    own = (it for it in change.__mro__ if it not in steps.__mro__)
    return {name for it in own for name in vars(it) if not name.startswith("_")}


def _edited(source: str, edits: list[Edit]) -> str:
    for edit in edits:
        before, part, after = _split(source, edit.within) if edit.within else ("", source, "")
        if (count := part.count(edit.old)) != 1:
            raise Inapplicable(
                _(
                    "the reference has {old} {count} times, not once",
                    old=repr(edit.old),
                    count=count,
                )
            )
        source = before + part.replace(edit.old, edit.new) + after
    return source


def _split(source: str, name: str) -> tuple[str, str, str]:
    """What comes before a definition, the definition, and the rest."""
    try:
        found = [it for it in _statements(source) if it[0] == name]
    except SyntaxError:  # an earlier edit waits for this one to complete it
        return "", source, ""
    lines = [f"{line}\n" for line in source.split("\n")]
    _, first, last = found[0] if found else ("", 0, 0)
    return "".join(lines[:first]), "".join(lines[first:last]), "".join(lines[last:])[:-1]


@lru_cache(maxsize=256)
def _statements(source: str) -> list[tuple[str, int, int]]:
    body = ast.parse(source).body
    ends = [*(it.lineno - 1 for it in body[1:]), source.count("\n") + 1]
    pairs = zip(body, ends, strict=True)
    return [(getattr(it, "name", ""), it.lineno - 1, end) for it, end in pairs]


def _fuel(amount: int) -> Iterator[bool]:
    def run_dry() -> bool:
        raise Stop("cpu")

    return chain(repeat(True, amount), iter(run_dry, None))


@lru_cache(maxsize=1024)
def _metered(source: str) -> CodeType:
    def call(name: str, at: ast.AST, *arguments: ast.expr) -> ast.Call:
        named = ast.copy_location(ast.Name(name, ast.Load()), at)
        return ast.copy_location(ast.Call(named, list(arguments), []), at)

    tree = ast.parse(source)
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.For | ast.comprehension):
            node.iter = call("_laps", node.iter, node.iter)
        elif isinstance(node, ast.While | ast.FunctionDef):
            burn = call("_pass" if isinstance(node, ast.While) else "_call", node)
            node.body.insert(0, ast.copy_location(ast.Expr(burn), node))
    code: CodeType = compile(tree, "<reference>", "exec", __future__.annotations.compiler_flag)
    return code


def _fresh(inputs: Inputs) -> Inputs:
    return {k: v if isinstance(v, Portable) else copy.deepcopy(v) for k, v in inputs.items()}
