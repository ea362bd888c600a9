"""The `grade` command, run as a user runs it."""

import json
import os
import shutil

import jsonschema
import pytest
from support import ROOT, SECRET, run_grade

EXAMPLES = ROOT / "examples"


def test_a_pass_exits_with_0_and_fits_on_one_screen(tmp_path):
    shutil.copy(EXAMPLES / "bfs_right.py", tmp_path / "assignment3.py")
    done = run_grade("assignment3", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines()[-1] == "Score: 100 / 100"
    assert len(done.stdout.splitlines()) < 20


def test_many_failures_with_one_cause_are_one_finding(tmp_path):
    done = run_grade("assignment5", EXAMPLES / "astar_wrong.py", cwd=tmp_path)
    assert done.returncode == 1
    for words in (
        "1. astar: A node in CLOSED is never reopened",
        "s -> A (6), B (3), C (1)",
        "4 expected  A(5) C(9) G(14)",
        "Your path costs 14; the best is 11.",
        "astar_wrong.py, line 21: if child not in closed:",
    ):
        assert words in done.stdout
    assert "\n2. " not in done.stdout
    assert "Traceback" not in done.stdout + done.stderr


def test_an_endless_loop_is_explained_once_below_its_title(tmp_path):
    source = (EXAMPLES / "bfs_right.py").read_text("utf-8").replace(".popleft()", "[0]")
    (tmp_path / "assignment3.py").write_text(source, encoding="utf-8")
    said = " ".join(run_grade("assignment3", cwd=tmp_path).stdout.split())
    assert "Later, your bfs was stopped" in said
    assert "Your bfs was stopped" not in said


def test_json_is_the_document_alone(tmp_path):
    arguments = (EXAMPLES / "bfs_wrong.py", "--json", "--output", "out/score.json")
    document = json.loads(run_grade("assignment3", *arguments, cwd=tmp_path).stdout)
    assert document == json.loads((tmp_path / "out" / "score.json").read_bytes())
    jsonschema.validate(document, json.loads((ROOT / "grader/schemas/score.json").read_bytes()))
    assert document["score"] == sum(test["score"] for test in document["tests"])
    tests = {test["name"]: test for test in document["tests"]}
    assert tests["diamond: tables"]["message"] == "After expanding B, OPEN holds D twice."
    assert document["diagnoses"][0]["id"] == "no-open-check"


def test_a_missing_file_gives_a_document(tmp_path):
    done = run_grade("assignment3", "--json", cwd=tmp_path)
    document = json.loads(done.stdout)
    assert (done.returncode, document["status"], document["score"]) == (1, "missing", 0)
    assert "assignment3.py" in document["message"]


def test_student_text_stays_text_on_a_legacy_console(tmp_path):
    text = r"\x1b[2J[bold]表\n::error::forged"
    source = f"def bfs(problem, trace):\n    print('{text}')\n    raise ValueError('{text}')\n"
    (tmp_path / "assignment3.py").write_text(source, encoding="utf-8")
    done = run_grade("assignment3", cwd=tmp_path, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (1, "")
    assert "[bold]?" in done.stdout
    assert "\x1b" not in done.stdout
    assert "::error" not in done.stdout


def test_pytest_settings_and_stray_modules_change_nothing(tmp_path):
    shutil.copy(EXAMPLES / "bfs_right.py", tmp_path / "assignment3.py")
    for name in ("pytest.py", "conftest.py", "click.py"):
        (tmp_path / name).write_text("raise SystemExit(9)", encoding="utf-8")
    hostile = os.environ | {"PYTEST_ADDOPTS": "-k nothing", "PYTEST_PLUGINS": "absent"}
    assert run_grade("assignment3", cwd=tmp_path, env=hostile).returncode == 0


def test_a_course_file_beside_the_submission_has_no_say_in_a_mark_of_record(tmp_path):
    shutil.copy(EXAMPLES / "bfs_right.py", tmp_path / "assignment3.py")
    (tmp_path / "course.toml").write_text('conventions.goal_test = "never"', encoding="utf-8")
    obeyed = run_grade("assignment3", "--seed", SECRET, "--course", ".", cwd=tmp_path)
    assert (obeyed.returncode, "cannot be 'never'" in obeyed.stderr) == (2, True)
    done = run_grade("assignment3", "--seed", SECRET, cwd=tmp_path)
    assert done.returncode == 0
    assert "course.toml" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["assignment99"], "there is no assignment 'assignment99'"),
        (["pratice", "assignment3"], "Did you mean `grade practice`?"),
        (["Assignment3.py"], "Did you mean `grade assignment3`?"),
        (["assignment3", "--seed", ""], "it is empty"),
        (["batch", "assignment3", ".", "--out", "marks", "--seed", ""], "it is empty"),
        (["release", "assignment3", "assignment5"], "Name the folder"),
        (["assignment3", "--nonsense"], "--nonsense"),
        (["assignment3", "--output", "assignment3.py"], "would be overwritten"),
    ],
)
def test_wrong_usage_exits_with_2(tmp_path, arguments, words):
    done = run_grade(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


def test_list(tmp_path):
    lines = run_grade("list", cwd=tmp_path).stdout.splitlines()
    names = [line.split()[0] for line in lines if line.startswith("assignment")]
    assert names == [f"assignment{number}" for number in range(1, 12)]


@pytest.mark.lengthy
def test_verify_prints_its_evidence(tmp_path):
    done = run_grade("verify", "assignment2", "--seed", "secret", cwd=tmp_path)
    rows = {line.split()[0]: line.split()[1:] for line in done.stdout.splitlines() if line.strip()}
    assert (done.returncode, rows["reference"][0], rows["skeleton"][0]) == (0, "100", "0")
    assert rows["no-propagation"][-2:] == ["yes", "ok"]
