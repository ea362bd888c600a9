"""Searching for problems with one right answer, a point to make and a clean picture."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from grader.course.assignment import Assignment
from grader.errors import KitError
from grader.exercises.worksheets import declarations
from grader.keys.bench import MIN_BUDGET
from grader.keys.build import benches
from grader.messages import _, joined
from grader.model.case import Case, Inputs
from grader.model.run import Run
from grader.model.table import Table
from grader.report.drawing import Drawing
from grader.report.pictures import drawing_of
from grader.report.results import result_text
from grader.report.table import table_of
from grader.worksheets import Sheet

MAX_DRAWS = 100_000
ROOM = 680, 300  # for the picture, in CSS pixels
MIN_SCALE = 0.85


@dataclass(frozen=True)
class Answer:
    table: Table
    result: str


@dataclass(frozen=True)
class Mistake:
    """What a misconception writes: its first wrong row, what it expands, and its result."""

    id: str
    title: str
    first_wrong: str
    order: str
    result: str


@dataclass(frozen=True)
class Exercise:
    code: str  # pairs a sheet with its key
    case: Case
    rules: list[str]
    drawing: Drawing
    answer: Answer
    mistakes: list[Mistake]


def choose_sheet(assignment: Assignment, function: str | None) -> Sheet:
    declare = declarations(assignment).get("sheets")
    if declare is None:
        if not (assignment.folder / "cases.py").exists():
            raise KitError(_("the students' copy of the kit has no worksheets"))
        having = sorted(it.parent.name for it in assignment.folder.parent.glob("*/worksheet.py"))
        others = _("There are some for {names}.", names=", ".join(having)) if having else ""
        lack = _("{name} has no worksheet.py that defines sheets.", name=assignment.name)
        raise KitError(joined([lack, others]))
    declared: list[Sheet] = declare(assignment.switches)
    assigned = [sheet for sheet in declared if sheet.function in assignment.functions]
    for sheet in assigned:
        if function in (None, sheet.function):
            return sheet
    others = ", ".join(sheet.function for sheet in assigned) or _("none that the course assigns")
    raise KitError(
        _(
            "{name} has no worksheet for {function}; it has {others}",
            name=assignment.name,
            function=function or ", ".join(assignment.functions),
            others=others,
        )
    )


class Maker:
    """Makes a different exercise for each owner, from the seed and the owner alone."""

    def __init__(self, assignment: Assignment, sheet: Sheet, seed: str) -> None:
        self._sheet, self._function = (
            sheet,
            assignment.with_every_aspect().functions[sheet.function],
        )
        self._bench = benches(assignment.with_every_aspect())[sheet.function]
        self._reading = next(iter(self._bench.readings))  # the one whose rules are printed
        self._seed = f"worksheet/{seed}/{assignment.name}/{sheet.function}"
        self._codes: set[str] = set()

    def make(self, owner: str) -> Exercise:
        random = Random(f"{self._seed}/{owner}")
        for _draw in range(MAX_DRAWS):
            inputs = self._sheet.draw(random)
            if inputs is not None and (exercise := self._try(inputs)):
                self._codes.add(exercise.code)
                return exercise
        raise KitError(
            _("{function}: no draw met the worksheet's conditions", function=self._sheet.function)
        )

    def _try(self, inputs: Inputs) -> Exercise | None:
        sheet, bench = self._sheet, self._bench
        points = dict.fromkeys(self._function.points, 0.0)
        draft = Case("sheet", "", sheet.function, False, inputs, budget=MIN_BUDGET, points=points)
        run = bench.readings[self._reading].run(draft, exact=True)
        if not run.returned or run.result is None or not sheet.where(run):
            return None
        answer = self._answer(draft, run)
        if len(answer.table.rows) != sheet.rows:
            return None
        wrong = (self._wrong_answer(draft, name)[1].table for name in sheet.exposes)
        if not all(_first_wrong(answer.table, table) for table in wrong):
            return None
        case = bench.solve(replace(draft, facts=sheet.study(inputs)))
        code = hashlib.sha256(repr(inputs).encode()).hexdigest()[:8]
        if code in self._codes or bench.objection(case):
            return None
        drawing = drawing_of(inputs, ROOM, costs=sheet.costs)
        if drawing is None:
            raise KitError(
                _(
                    "{function}: a worksheet needs a problem that can be drawn",
                    function=sheet.function,
                )
            )
        if drawing.flaws or drawing.scale_in(*ROOM) < MIN_SCALE:
            return None
        rules = [rule.format_map(inputs) for rule in sheet.rules]
        return Exercise(code, case, rules, drawing, answer, list(self._mistakes(case, answer)))

    def _answer(self, case: Case, run: Run) -> Answer:
        ask = self._sheet.questions
        table = ask(case, run) if ask else table_of(case, run, self._function.pointers)
        return Answer(table, result_text(case, run.result) if run.returned else _("never ends"))

    def _wrong_answer(self, case: Case, name: str) -> tuple[Run, Answer]:
        """Of the misconception's first form, which is its usual one."""
        forms = self._bench.wrong.get(name, [])
        if not forms or self._reading not in forms[0]:
            raise KitError(
                _(
                    "{function} has no misconception {name}",
                    function=self._sheet.function,
                    name=repr(name),
                )
            )
        run = forms[0][self._reading].run(case, exact=True)
        return run, self._answer(case, run)

    def _mistakes(self, case: Case, right: Answer) -> Iterator[Mistake]:
        for it in self._bench.model.misconceptions:
            if not it.on_paper or self._reading not in self._bench.wrong[it.id][0]:
                continue
            run, answer = self._wrong_answer(case, it.id)
            row = _first_wrong(right.table, answer.table)
            if answer.table.headings == right.table.headings and (
                row or answer.result != right.result
            ):
                order = " ".join(run.order[:14]) + (" ..." if run.order[14:] else "")
                yield Mistake(it.id, _(it.title), row or _("only the result"), order, answer.result)


def _first_wrong(right: Table, wrong: Table) -> str:
    """The cells that a mistake first writes differently, after their row. Empty if none."""

    def essence(heading: str, cell: str) -> object:
        return sorted(cell.split()) if heading in ("CLOSED", "OPEN (f)") else cell

    named = len(right.headings) > 2
    for ours, theirs in zip(right.rows, wrong.rows, strict=False):
        cells = [
            f"{re.split(' [(]|（', heading)[0]} " * named + it
            for heading, ok, it in zip(right.headings, ours, theirs, strict=False)
            if essence(heading, ok) != essence(heading, it)
        ]
        if cells:
            return f"{ours[0]}: {'; '.join(cells)}"
    if len(wrong.rows) > len(right.rows):
        return _("goes on after row {row}", row=len(right.rows))
    if len(wrong.rows) < len(right.rows):
        return _("stops after row {row}", row=len(wrong.rows))
    return ""
