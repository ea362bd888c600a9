"""Judging, and building a key, in forks changes nothing but the time."""

import json
import os
import subprocess
import sys

import pytest
from support import ROOT, build_key, grader_for, run_grade

# In a process of its own, since one with threads never forks.
CALL = """
import os, signal
from grader.forks import Fork
def work(receive):
    text = receive()
    {in_the_fork}
    return len(text)
fork = Fork(work)
fork.send("x" * 3_000_000)
print(fork.result())
fork.close()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
@pytest.mark.parametrize(
    ("in_the_fork", "result"),
    [
        ("pass", 3_000_000),
        ("raise ValueError", None),
        ("os.kill(os.getpid(), signal.SIGKILL)", None),
        ("return lambda: 'cannot be pickled'", None),
    ],
)
def test_a_fork_that_fails_says_nothing_and_gives_none(in_the_fork, result):
    command = [sys.executable, "-c", CALL.format(in_the_fork=in_the_fork)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)
    assert (done.stdout, done.stderr) == (f"{result}\n", "")


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("assignment5", "examples/astar_wrong.py"),
        ("assignment10", "assignments/assignment10/solutions/negamax.py"),
    ],
)
def test_the_command_gives_the_same_document(tmp_path, name, file):
    file = ROOT / file
    printed = run_grade(name, file, "--json", cwd=tmp_path).stdout
    assert json.loads(printed) == grader_for(name).grade(file).document


def test_a_key_built_in_forks_is_the_one_built_without(tmp_path):
    keys = os.environ | {"GRADE_CACHE": str(tmp_path)}
    run_grade(
        "assignment10", ROOT / "reference" / "games.py", "--seed", "forks", cwd=tmp_path, env=keys
    )
    stored = json.loads(next(tmp_path.glob("assignment10-*.json")).read_bytes())
    key = build_key(grader_for("assignment10").assignment, "forks", stored["digest"])
    assert stored == json.loads(json.dumps(key.to_json())) | {"read": stored["read"]}
