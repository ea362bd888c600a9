"""Many worksheets of every kind, and their keys, against tracers that share no code with them."""

import re
from functools import cache

import pytest
from click.testing import CliRunner
from support import ROOT
from tracers import NO_SOLUTION, TRACERS, slips_of, work

from grader.cli import cli
from grader.course.course import Course
from grader.exercises.worksheets import declarations
from grader.exercises.worksheets.making import Maker
from grader.keys.build import benches

SHEETS = {
    sheet.function: (assignment, sheet)
    for file in sorted(ROOT.glob("assignments/*/worksheet.py"))
    for assignment in [Course(ROOT).assignment(file.parent.name)]
    for sheet in declarations(assignment)["sheets"](assignment.switches)
}
every_kind = pytest.mark.parametrize("function", SHEETS)
in_bulk = pytest.mark.parametrize(
    "count",
    [12, pytest.param(120, marks=pytest.mark.slow)],
)


@cache
def exercises(function, count):
    maker = Maker(*SHEETS[function], "in bulk")
    return [maker.make(str(owner)) for owner in range(count)]


@cache
def ids_by_title(function):
    return {it.title: it.id for it in benches(SHEETS[function][0])[function].model.misconceptions}


def id_of(function, mistake):
    return getattr(mistake, "id", None) or ids_by_title(function)[mistake.title]


def listed(function, exercise):
    return {id_of(function, mistake): mistake for mistake in exercise.mistakes}


def bare(text):
    return re.sub(r" ?\([\d.fg]+\)", "", text)


def as_marked(heading, cell):
    """Where OPEN has each node's f, the sheet says that any order will do."""
    return " ".join(sorted(cell.split())) if heading == "OPEN (f)" else cell


def marked(table, rows):
    return [[as_marked(*it) for it in zip(table.headings[1:], row, strict=True)] for row in rows]


def outcome(result):
    return NO_SOLUTION if result.startswith(NO_SOLUTION) else result.strip("'")


def first_wrong(table, paper):
    """The row's name and its wrong cells by heading. Where no row is wrong, what the key says."""
    right, wrong = marked(table, [row[1:] for row in table.rows]), marked(table, paper.rows)
    for (name, *_), ours, theirs in zip(table.rows, right, wrong, strict=False):
        columns = zip(table.headings[1:], ours, theirs, strict=True)
        if cells := {heading: cell for heading, ok, cell in columns if cell != ok}:
            return name, cells
    if len(wrong) > len(right):
        return f"goes on after row {len(right)}"
    return f"stops after row {len(wrong)}" if len(wrong) < len(right) else None


def read_first_wrong(table, text):
    """The key's words, in the form that `first_wrong` gives."""
    name, colon, rest = text.partition(": ")
    if not colon:
        return text if "after row" in text else None
    if len(table.headings) == 2:
        return name, {table.headings[1]: rest}
    cells = {}
    for part in rest.split("; "):
        heading = next(it for it in table.headings if part.startswith(bare(it)))
        cell = part.removeprefix(heading if part.startswith(heading) else bare(heading))
        cells[heading] = as_marked(heading, cell.strip())
    return name, cells


@every_kind
def test_the_tracers_know_what_each_sheet_is_for(function):
    assert set(SHEETS[function][1].exposes) <= set(slips_of(function))
    assert set(slips_of(function)) <= set(ids_by_title(function).values())
    assert set(TRACERS) == set(SHEETS)


@in_bulk
@every_kind
def test_every_cell_of_the_answer(function, count):
    for exercise in exercises(function, count):
        paper, table = work(function, exercise.case.inputs), exercise.answer.table
        sheet = exercise.case.describe()
        assert marked(table, [row[1:] for row in table.rows]) == marked(table, paper.rows), sheet
        assert exercise.answer.result == paper.result, sheet


@in_bulk
@every_kind
def test_what_each_mistake_expands_and_finds(function, count):
    for exercise in exercises(function, count):
        mistakes = listed(function, exercise)
        assert set(SHEETS[function][1].exposes) <= set(mistakes)
        for slip in sorted(mistakes.keys() & slips_of(function)):
            paper = work(function, exercise.case.inputs, slip)
            shown, order = mistakes[slip].order.split(), paper.order
            if shown[-1:] == ["..."]:
                order = [*order[: len(shown) - 1], *["..."] * (len(order) >= len(shown))]
            said = shown, outcome(mistakes[slip].result)
            assert said == (order, paper.result), (slip, exercise.case.describe())


@in_bulk
@every_kind
def test_the_first_wrong_row_of_each_mistake(function, count):
    faults = {}
    for exercise in exercises(function, count):
        table, mistakes = exercise.answer.table, listed(function, exercise)
        for slip in slips_of(function):
            paper = work(function, exercise.case.inputs, slip)
            real = first_wrong(table, paper)
            shows = real is not None or paper.result != exercise.answer.result
            said = read_first_wrong(table, mistakes[slip].first_wrong) if slip in mistakes else None
            if (slip in mistakes, said) != (shows, real):
                faults.setdefault(
                    slip, f"the key: {said}; on paper: {real}; {exercise.case.inputs}"
                )
    assert not faults, "\n".join(f"{slip}: {fault}" for slip, fault in faults.items())


@pytest.fixture
def trace(tmp_path):
    def trace(number, function, text, *options):
        """The table's rows by heading, and the line under it."""
        file = tmp_path / "graph.txt"
        file.write_text(f"start: S\ngoal: G\n{text}\n", encoding="utf-8")
        arguments = [f"assignment{number}", str(file), "--function", function, *options]
        done = CliRunner().invoke(
            cli, ["trace", *arguments, "--format", "markdown"], catch_exceptions=False
        )
        head, _, *rows, _, result = done.output.splitlines()
        head, *rows = ([cell.strip() for cell in it.split("|")[1:-1]] for it in (head, *rows))
        return [dict(zip(map(bare, head), map(bare, row), strict=True)) for row in rows], result

    return trace


# B is reached through A and then straight from S, with nothing expanded in between.
TWICE = "S A 1, S B 2, S C 3, A B 1, C G 1"


@pytest.mark.parametrize(
    ("number", "function", "more", "column"),
    [
        (1, "backtrack1", "bound: 5", "S, A, B, B, C, -"),
        (6, "dls", "limit: 3", "S, A, B, B, C, -"),
        (6, "ids", "", "-, S, -, -, -, S, A, -, B, C, -"),
        (6, "tree_search", "", "S, A, B, B, C, -"),
        (7, "ida_star", "h: S 0, A 1, B 0, C 1", "S, S A B B, S A B B C"),
    ],
)
def test_a_node_that_is_expanded_twice_running_is_shown_twice(
    trace, number, function, more, column
):
    rows, result = trace(number, function, f"{TWICE}\n{more}")
    assert ", ".join(row["Expands"] for row in rows) == column
    assert f"Expanded {len(re.findall('[A-Z]', column))}" in result


@pytest.mark.parametrize(("ties", "order"), [("older", "ABC"), ("newer", "CBA")])
@pytest.mark.parametrize(
    ("number", "function"),
    [
        (2, "ggs"),
        (5, "astar"),
        (6, "ucs"),
        (6, "tree_search"),
        (7, "greedy"),
        (7, "local_best_first"),
        (7, "improved_astar"),
    ],
)
def test_open_is_listed_in_the_order_of_choice(trace, number, function, ties, order):
    text = "S A 1, S B 1, S C 1, S D 4, D G 1\nh: S 1, A 1, B 1, C 1, D 2\n"
    rows, _ = trace(number, function, text + "priority: g + h" * (number == 2), "--ties", ties)
    assert rows[1]["OPEN"].split() == [*order, "D"]
    assert [row["OPEN"].split()[0] for row in rows] == ["S", *order, "D", "G"]
    assert [row["Expands"] for row in rows] == ["S", *order, "D", "-"]
