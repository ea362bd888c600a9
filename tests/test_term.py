"""`grade term`: totals, the workbook, and what goes back to the platforms."""

import json
import re
import shutil
import zipfile

import openpyxl
import pytest
from batch_support import NOTHING, RIGHT, batch, rows, write
from click.testing import CliRunner

from grader.cli.commands.term import command
from grader.errors import KitError


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """Moodle numbers the participants afresh for the second assignment, and there is no roster."""
    folder = tmp_path_factory.mktemp("term")
    marks = {"assignment3": {"An_n_7": RIGHT, "=Bob_8": NOTHING}, "assignment4": {"An_n_8": RIGHT}}
    for name, work in marks.items():
        files = {
            f"{it.replace('_n', ' n')}_assignsubmission_file/a.py": code
            for it, code in work.items()
        }
        batch(write(folder / f"in-{name}", files), out := folder / "marks" / name)
        for file in (out / "batch.json", out / "class.json"):  # which spares the tests a key
            write(file, file.read_bytes().replace(b'"assignment3"', f'"{name}"'.encode(), 1))
    write(folder / "marks/assignment4/adjustments.csv", "student,score\nAn n,33.33\n")
    return folder


@pytest.fixture
def course(graded, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(graded, tmp_path / "course"))
    return tmp_path / "course"


def term(*arguments):
    return CliRunner().invoke(command, arguments, catch_exceptions=False).output


def totals(file):
    return {row["student"]: row["total"] for row in rows(file)}


def test_weights_are_equal_unless_the_course_gives_them(course):
    assert "Not in every gradebook" in term("marks", "--out", "t.csv")
    assert totals(course / "t.csv") == {"An n_7": "66.67", "'=Bob_8": "0"}
    write(
        course / "course.toml",
        "[term]\nweights = { assignment3 = 3, assignment4 = 1, assignment5 = 2 }",
    )
    output = term("marks/assignment3", "marks/assignment4", "--out", "t.csv")
    assert "An n_7: 66.67 -> 83.33" in output
    assert "leave out assignment5" in output
    write(course / "course.toml", "[term]\nweights = { assignment3 = 3 }")
    with pytest.raises(KitError, match="lacks assignment4"):
        term("marks", "--out", "t.csv")


def test_the_workbook_and_the_platforms_files(course):
    write(course / "course.toml", "[assignments.assignment3.rubric]\nreport = 20")
    write(course / "marks/assignment3/adjustments.csv", "student,score\nAn n,90\n")
    output = term("marks", "--out", "t.xlsx", "--canvas", "--moodle", "--feedback")
    book = openpyxl.load_workbook(course / "t.xlsx")
    assert book.sheetnames[:4] == ["Term", "assignment3", "assignment4", "Weights"]
    assert sorted(row[:6] for row in book["Term"].values) == [
        ("=Bob_8", "=Bob", None, None, 0, None),
        ("An n_7", "An n", None, 90, 33.33, 61.67),
        ("student", "name", "section", "assignment3", "assignment4", "total"),
    ]
    assert {cell.data_type for cell in book["Term"]["A"]} == {"s"}
    header, *lines = book["assignment3"].values
    assert header[3:7] == ("bfs (100)", "raw_score", "code (80)", "report (20)")
    assert sorted(line[3:7] for line in lines) == [(0, 0, 0, None), (100, 100, 80, None)]
    assert "No total yet, since a mark waits for a person: =Bob_8" in output
    assert [it["Term total"] for it in rows(course / "t-canvas.csv")] == ["61.67"]
    assert sorted(it["Term total"] for it in rows(course / "t-moodle.csv")) == ["", "61.67"]
    with zipfile.ZipFile(course / "t-assignment3-feedback.zip") as archive:
        (name,) = archive.namelist()
        # As Moodle's importer reads it.
        assert name.split("_", 4) == ["An n", "7", "assignsubmission", "file", "feedback.html"]
        assert re.search(r'id="score"><b>90</b>', archive.read(name).decode())


def test_what_is_not_a_term_is_refused(course):
    write(course / "roster.csv", "student,name\n1,Ann\n")
    shutil.copytree(course / "marks/assignment3", course / "again")
    for arguments, message in [
        (["marks", "--out", "roster.csv"], "not written by `grade term`"),
        (["marks", "--out", "t.txt"], "must end in"),
        (["in-assignment3", "--out", "t.csv"], "holds no folder"),
        (["marks", "again", "--out", "t.csv"], "both hold assignment3"),
    ]:
        with pytest.raises(KitError, match=message):
            term(*arguments)
    record = json.loads((course / "again/class.json").read_bytes())
    write(course / "again/class.json", json.dumps(record | {"version": 2}))
    with pytest.raises(KitError, match="newer kit"):
        term("again", "--out", "t.csv")
