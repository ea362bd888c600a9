"""What an earlier release wrote still works. See stored/844c515/README.md."""

import base64
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import PurePosixPath

import jsonschema
import pytest
from batch_support import gradebook, scores, write
from support import ROOT, diagnosed, run_grade

from grader.platforms import classroom50, feedback, github, gradescope

STORED = ROOT / "tests/stored/844c515"
RUNNER = ["CLASSROOM", "ASSIGNMENT", "SUBMISSION_TAG", "COMMIT_URL", "RELEASE_URL"]


@pytest.fixture
def stored(tmp_path):
    def stored(name):
        with zipfile.ZipFile(STORED / f"{name}.zip") as archive:
            archive.extractall(tmp_path / name)
        return tmp_path / name

    return stored


def grade(*arguments, cwd):
    done = run_grade(*arguments, cwd=cwd)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def contents(folder):
    files = (it for it in folder.rglob("*") if it.is_file() and "__pycache__" not in it.parts)
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def verdict(done):
    assert done.returncode in (0, 1), done.stdout + done.stderr
    document = json.loads(done.stdout)
    return document["score"], diagnosed(document)


def as_student(repository, name, file):
    """Grades with the repository's own kit."""
    command = [sys.executable, "-m", "grader", name, file, "--json"]
    environment = os.environ | {"PYTHONPATH": str(repository / "kit")}
    return verdict(
        subprocess.run(
            command, cwd=repository, env=environment, capture_output=True, encoding="utf-8"
        )
    )


def test_a_score_document_validates_and_exports(stored):
    document = json.loads((stored("score") / "score.json").read_bytes())
    jsonschema.validate(document, json.loads((ROOT / "grader/schemas/score.json").read_bytes()))
    title = "A node that already waits in OPEN is added again"

    results = gradescope.results(document)
    assert results["score"] == sum(test["score"] for test in results["tests"]) == 71.25
    assert title in results["output"]
    assert classroom50.result(document, dict.fromkeys(RUNNER, "x"))["score"] == 71
    assert feedback.markdown(document).startswith(f"## assignment3: 71.25/100\n\n### {title}")
    assert "Points 71.25/100" in github.point_notices([document])[0]
    reported = json.loads(base64.b64decode(github.reporter_input([document])))
    assert sum(test["score"] for test in reported["tests"]) == 71.25
    (line,) = github.annotations([github.Graded(document, PurePosixPath())])
    assert f"{title},file=assignment3.py,line=" in line


@pytest.mark.lengthy
def test_a_batch_resumes_with_its_adjustment_and_staffs_own_files(stored):
    course = stored("course")
    out = course / "marks"
    own = {"notes.txt": b"Ask Bob", "students/bob/remarks.txt": b"See me", "staff/bob/to-do": b"x"}
    own["adjustments.csv"] = (write(out, own) / "adjustments.csv").read_bytes()
    shutil.copy(course / "download/ann.py", course / "download/di.py")
    columns = list(gradebook(out)["cy"])

    grade("batch", "assignment3", "download", "--out", "marks", cwd=course)
    book = gradebook(out)
    # Bob's points depend on the hidden cases, which a later kit may draw differently.
    assert scores(out) == {"ann": "100", "bob": book["bob"]["raw_score"], "cy": "35", "di": "100"}
    assert (book["bob"]["diagnoses"], book["cy"]["comment"]) == ("no-open-check", "Marked on paper")
    assert set(columns) <= set(book["cy"])
    assert own.items() <= contents(out).items()
    assert "Marked on paper" in (out / "students/cy/mark.txt").read_text(encoding="utf-8")


def test_a_batch_still_knows_that_its_seed_was_secret(stored):
    course = stored("course")
    shutil.rmtree(course / ".secret")
    done = run_grade("batch", "assignment3", "download", "--out", "marks", cwd=course)
    assert (done.returncode, "secret seed" in done.stderr) == (2, True)


def test_a_repository_is_updated_and_keeps_a_students_edits(stored):
    course, students = stored("course"), stored("students")
    edits = {"assignment3.py": (course / "download/ann.py").read_bytes(), "notes.md": b"Mine"}
    edits["README.md"] = (students / "README.md").read_bytes() + b"By Ann\n"
    write(students, edits)
    grade("release", students, cwd=course)
    assert edits.items() <= contents(students).items()
    compiled = {name: it for name, it in contents(ROOT / "grader").items() if name[-3:] != ".po"}
    assert contents(students / "kit/grader") == compiled
    assert [file.name for file in students.glob("assignment*.py")] == ["assignment3.py"]
    assert as_student(students, "assignment3", "assignment3.py") == (100, [])


def test_a_file_that_nobody_edited_is_known_by_its_old_digest(stored):
    course, students = stored("course"), stored("students")
    assert "Kept" not in grade("release", students, "assignment4", cwd=course)
    assert "assignment4" in (students / "README.md").read_text(encoding="utf-8")


def test_a_released_key_gives_the_scores_that_it_gave(stored):
    course, students = stored("course"), stored("students")
    shutil.rmtree(students / "kit/grader")
    shutil.copytree(ROOT / "grader", students / "kit/grader")
    right, wrong = course / "download/ann.py", course / "download/bob.py"
    assert as_student(students, "assignment3", right) == (100, [])
    assert as_student(students, "assignment3", wrong) == (71.25, ["no-open-check"])


@pytest.mark.lengthy
def test_an_authored_assignment_verifies_grades_and_releases_unchanged(stored, tmp_path):
    course = stored("authored")
    before = contents(course)
    right = before["assignments/maze/reference.py"]
    grade("verify", "maze", cwd=course)
    grade("release", tmp_path / "students", "maze", cwd=course)
    wrong = right.replace(b" if m not in path", b"")
    for source, expected in ((right, (100, [])), (wrong, (40, ["walks-back"]))):
        file = write(tmp_path / "work/maze.py", source)
        assert verdict(run_grade("maze", file, "--json", cwd=course)) == expected
        assert as_student(tmp_path / "students", "maze", file) == expected
    assert before.items() <= contents(course).items()
