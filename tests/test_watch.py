"""`grade ASSIGNMENT --watch`, as a student uses it."""

import json
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import pytest
from support import ROOT, edited, grade_source, grader_for, run_grade

from grader.report.changes import changes

RIGHT, WRONG = (
    (ROOT / "examples" / f"bfs_{it}.py").read_text("utf-8") for it in ("right", "wrong")
)
posix = pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")


@contextmanager
def watching(folder, *options):
    process = subprocess.Popen(
        [sys.executable, "-m", "grader", "assignment3", "--watch", *options],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )

    def feedback():
        said = ""
        while "Save to grade again" not in said and (line := process.stdout.readline()):
            said += line
        return " ".join(said.split())

    (limit := threading.Timer(120, process.kill)).start()
    with process:
        try:
            yield process, feedback
        finally:
            limit.cancel()
            process.kill()


def save(file, text):
    """As many editors do: a new file takes the old one's place."""
    (draft := file.with_suffix(".tmp")).write_text(text, encoding="utf-8")
    draft.replace(file)


@posix
def test_each_save_is_graded_and_compared_with_the_last_that_ran(tmp_path):
    file = tmp_path / "assignment3.py"
    with watching(tmp_path, "--output", "score.json") as (process, feedback):
        assert "Found no assignment3.py" in feedback()
        save(file, WRONG)
        assert "Since your last try" not in feedback()
        once = json.loads(run_grade("assignment3", "--json", cwd=tmp_path).stdout)
        assert json.loads((tmp_path / "score.json").read_bytes()) == once
        save(file, "def bfs(:")
        assert "Since your last try" not in feedback()
        save(file, RIGHT)
        said, failed = feedback(), sum(it["outcome"] != "passed" for it in once["tests"])
        assert f"from {once['score']} to 100 points. {failed} tests now pass." in said
        assert f"Mended: {once['diagnoses'][0]['title']}" in said
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stdout.read()) == (0, "")


@posix
def test_saving_a_module_that_the_work_imports_grades_it_again(tmp_path):
    save(tmp_path / "mine.py", RIGHT)
    save(tmp_path / "assignment3.py", "from mine import bfs\n")
    with watching(tmp_path, "assignment3.py") as (process, feedback):
        assert "Score: 100 / 100" in feedback()
        save(tmp_path / "mine.py", WRONG)
        assert "tests that passed now fail. Newly seen: " in feedback()
        process.send_signal(signal.SIGINT)
        assert process.wait() == 1


@posix
def test_a_save_cuts_short_the_grading_of_code_that_hangs(tmp_path):
    save(file := tmp_path / "assignment3.py", WRONG)
    with watching(tmp_path) as (_process, feedback):
        feedback()
        save(file, "def bfs(problem, trace):\n    while True:\n        pass\n")
        time.sleep(1)  # If that has not been noticed yet, the test only proves less.
        save(file, RIGHT)
        assert "Score: 100 / 100" in feedback()


def test_a_mistake_that_a_crash_hides_is_not_called_mended():
    crashing = edited(WRONG, [("def bfs(problem, trace):", "def bfs(problem, trace):\n    1 / 0")])
    results = [grade_source("assignment3", it) for it in (WRONG, crashing)]
    said = " ".join(line for line, _style in changes(grader_for("assignment3").key, *results))
    assert "Mended" not in said
    assert "ZeroDivisionError" in said.partition("Newly seen: ")[2]
