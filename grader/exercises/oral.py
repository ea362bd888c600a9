"""An oral check: questions on one student's own code, answered by running that code."""

import ast
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from random import Random

from markupsafe import Markup

from grader.course.assignment import Assignment
from grader.course.staff import read_module
from grader.errors import KitError
from grader.execution.executor import Executor
from grader.execution.runner import Runner
from grader.exercises.worksheets.making import ROOM, Maker, choose_sheet
from grader.keys.bench import MIN_BUDGET
from grader.messages import _, joined
from grader.model.case import Case, Inputs
from grader.model.run import Run
from grader.report.pages import svg
from grader.report.pictures import drawing_of
from grader.report.results import result_text
from grader.submission import Chunk, Submission, SubmissionError, load

MOST_TRIES = 5  # lines to take out, in search of one that matters
MOST_LINES = 64  # that fit half a page
MOST_COLUMNS = 160
MOST_SHOWN = 14


@dataclass(frozen=True)
class Check:
    code: list[tuple[int, str]]
    function: str
    case: list[str]
    picture: Markup
    questions: list[tuple[str, str]]  # each with its answer


class Examiner:
    def __init__(
        self, assignment: Assignment, seed: str, executor: Executor, function: str | None
    ) -> None:
        self.assignment, self.seed, self.executor = assignment, f"oral/{seed}", executor
        self.function = function or next(iter(assignment.functions))
        self._maker = None
        if function and function not in assignment.functions:
            known = ", ".join(assignment.functions)
            raise KitError(
                _(
                    "{where}: no function {name}; it has {known}",
                    where=assignment.name,
                    name=repr(function),
                    known=known,
                )
            )
        with suppress(KitError):  # Without a worksheet, the smallest of some fresh cases will do.
            sheet = choose_sheet(assignment, function)
            self._maker, self.function = Maker(assignment, sheet, self.seed), sheet.function

    def check(self, student: str, folder: Path) -> Check | None:
        """None if the code does not load, or lacks the function."""
        try:
            submission = load(folder, self.assignment.stem, list(self.assignment.functions))
        except SubmissionError:
            return None
        random, source = Random(f"{self.seed}/{student}"), submission.chunks[0].source
        case = replace(self._case(student, random), is_inspected=True)
        if (run := self._run(submission, case)).cause in ("absent", "unwritten"):
            return None
        parts = _used_by(self.function, source)
        lines = source.split("\n")
        code = _listing(parts, lines)
        asked = [*islice(_on_the_run(case, run, random), 2)]
        printed = dict(code[:MOST_LINES])
        statements = [it for it in _removable(parts, lines) if it.lineno in printed]
        asked += islice(
            self._on_a_line(submission, case, run, random.sample(statements, len(statements))),
            3 - len(asked),
        )
        asked += [(_("What does your function return?"), _outcome(case, run))] * (len(asked) < 3)
        drawing = drawing_of(case.inputs, ROOM) if self._maker else None
        others = replace(case, inputs={k: v for k, v in case.inputs.items() if k != "problem"})
        shown = (others if drawing else case).describe()
        return Check(code, self.function, shown, svg(drawing) if drawing else Markup(), asked)

    def _case(self, student: str, random: Random) -> Case:
        if self._maker:
            return self._maker.make(student).case
        first, drawn = next(iter(self.assignment.functions)), list[Inputs]()
        for family in read_module(self.assignment.folder / "cases.py")["HIDDEN"]:
            if (family.function or first) == self.function and family.time_factor == 1:
                drawn += islice(filter(None, (family.draw(random) for _draw in range(200))), 1)
        if not drawn:
            raise KitError(
                _("{function} has no case that is small enough.", function=self.function)
            )
        cases = [Case("oral", "", self.function, False, it, budget=10 * MIN_BUDGET) for it in drawn]
        telling = [it for it in cases if not (it.problem and it.problem.is_goal(it.problem.start))]
        return min(telling or cases, key=lambda it: len(repr(it.inputs)))

    def _run(self, submission: Submission, case: Case) -> Run:
        with closing(Runner(self.executor, self.assignment, submission)) as runner:
            return runner.run([case])[case.name]

    def _on_a_line(
        self, submission: Submission, case: Case, run: Run, statements: list[ast.stmt]
    ) -> Iterator[tuple[str, str]]:
        """A line whose loss changes the search is better than one whose loss only breaks it."""
        lines, dull = submission.chunks[0].source.split("\n"), []
        for statement in statements[:MOST_TRIES]:
            changed, number = lines.copy(), statement.lineno
            changed[number - 1] = lines[number - 1][: statement.col_offset] + "pass"
            after = self._run(replace(submission, chunks=(Chunk("\n".join(changed)),)), case)
            question = _("What changes on this problem if line {line} goes?", line=number)
            if (asked := (question, _change(case, run, after)))[1] and after.cause in (
                "",
                "budget",
            ):
                yield asked
            else:
                dull.append((question, asked[1] or _("Neither the order nor the result changes.")))
        yield from dull


def _on_the_run(case: Case, run: Run, random: Random) -> Iterator[tuple[str, str]]:
    tables = [
        (n, name, it)
        for n, shot in enumerate(run.tables[:6], 1)
        for name, it in list(shot.tables.items())[:1]
    ]
    if later := [it for it in tables[2:] if it[2]]:
        number, name, held = random.choice(later)
        asked = _(
            "What does your {table} hold at call {number} of trace?",
            table=_(name),
            number=number,
        )
        yield asked, _listed(held)
    if len(run.order) > 2 and case.problem:
        count = min(len(run.order), random.randint(4, 6))
        yield (
            _("Which {count} nodes does your code expand first, in order?", count=count),
            _listed(run.order[:count]),
        )
    elif run.order:
        yield _("Which nodes does your code look at, in order?"), _listed(run.order)


def _outcome(case: Case, run: Run) -> str:
    return (
        result_text(case, run.result)
        if run.returned
        else _("Your code {fault}.", fault=run.fault())
    )


def _change(case: Case, run: Run, after: Run) -> str:
    found = []
    if after.order != run.order:
        found.append(
            _(
                "It expands {after}, and not {before}.",
                after=_listed(after.order),
                before=_listed(run.order),
            )
        )
    if not after.returned and after.cause != run.cause:
        found.append(_outcome(case, after))
    elif (result := _outcome(case, after)) != _outcome(case, run):
        found.append(
            _("It returns {after}, and not {before}.", after=result, before=_outcome(case, run))
        )
    return str(joined(found))


def _listed(labels: list[str]) -> str:
    return (
        " ".join(it[:30] for it in labels[:MOST_SHOWN]) + " ..." * bool(labels[MOST_SHOWN:]) or "-"
    )


def _used_by(function: str, source: str) -> list[ast.stmt]:
    """The function, and the definitions that it reaches by name."""
    try:
        body = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError):  # such as a notebook with one broken cell
        return []
    defined = {it.name: it for it in body if isinstance(it, ast.FunctionDef | ast.ClassDef)}
    for name in (reached := [function]):
        names = (
            (it.id for it in ast.walk(defined[name]) if isinstance(it, ast.Name))
            if name in defined
            else ()
        )
        reached += [it for it in dict.fromkeys(names) if it in defined and it not in reached]
    return [defined[name] for name in reached if name in defined]


def _listing(parts: list[ast.stmt], lines: list[str]) -> list[tuple[int, str]]:
    """The numbered lines. An ellipsis stands wherever something was cut to fit."""
    numbers = set[int]()
    for part in parts:
        first = min(it.lineno for it in (part, *getattr(part, "decorator_list", ())))
        numbers.update(range(first, (part.end_lineno or 0) + 1))
    code = [
        (n, line[:MOST_COLUMNS] + " ..." * (len(line) > MOST_COLUMNS))
        for n in sorted(numbers)
        if (line := lines[n - 1].rstrip())
    ]
    return code[:MOST_LINES] + [(n, "...") for n, _line in code[MOST_LINES:][:1]]


def _removable(parts: list[ast.stmt], lines: list[str]) -> Iterator[ast.stmt]:
    """Statements that have a line to themselves, inside a loop or a branch."""
    blocks = (
        it
        for part in parts
        for it in ast.walk(part)
        if isinstance(it, ast.If | ast.For | ast.While)
    )
    for statement in (it for block in blocks for it in (*block.body, *block.orelse)):
        line = lines[statement.lineno - 1]
        is_alone = (
            statement.lineno == statement.end_lineno and not line[: statement.col_offset].strip()
        )
        is_simple = not hasattr(statement, "body") and not isinstance(statement, ast.Pass)
        if (
            is_alone
            and is_simple
            and ";" not in line
            and not line.lstrip().startswith(("trace", "print"))
        ):
            yield statement
