"""Judging in a fork changes nothing but the time."""

import json
import subprocess
import sys

import pytest
from support import ROOT, grader_for, run_grade

# In a process of its own, since one with threads never forks.
CALL = """
import os, signal
from grader.grading.aside import aside
ours = os.getpid()
def work(text):
    if os.getpid() != ours:
        {in_the_fork}
    return len(text), os.getpid() == ours
with aside(lambda: work) as call:
    print(*call("x" * 1_000_000))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
@pytest.mark.parametrize(
    ("in_the_fork", "made_here"),
    [
        ("pass", False),
        ("raise ValueError", True),
        ("os.kill(os.getpid(), signal.SIGKILL)", True),
        ("return lambda: 'cannot be pickled'", True),
    ],
)
def test_a_fork_that_fails_loses_nothing(in_the_fork, made_here):
    command = [sys.executable, "-c", CALL.format(in_the_fork=in_the_fork)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)
    assert (done.stdout, done.stderr) == (f"1000000 {made_here}\n", "")


def test_the_command_gives_the_same_document(tmp_path):
    file = ROOT / "examples" / "astar_wrong.py"
    printed = run_grade("assignment5", file, "--json", cwd=tmp_path).stdout
    assert json.loads(printed) == grader_for("assignment5").grade(file).document
