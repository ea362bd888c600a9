"""The kit works when it is installed outside the checkout."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from support import ROOT

from grader.cli import cli

pytestmark = pytest.mark.lengthy


def outside():
    return {name: it for name, it in os.environ.items() if name != "PYTHONPATH"}


def run(*command, cwd, status=0):
    env = outside()
    done = subprocess.run(
        command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", input="quit\n"
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def wheel(source):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", "dist", ".", cwd=source)
    return next((source / "dist").glob("*.whl"))


def git_url(source):
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Kit"]):
        run("git", *arguments, cwd=source)
    return f"git+{source.as_uri()}"


def environment(folder):
    """Borrows our libraries to save a download. Their .pth files, so our checkout, stay out."""
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    return Path(paths["scripts"]), Path(paths["purelib"], "libraries.pth")


@pytest.fixture(scope="module", params=[wheel, git_url])
def grade(request, tmp_path_factory):
    tmp_path, package = tmp_path_factory.mktemp("installed"), request.param
    source, work = tmp_path / "source", tmp_path / "work"
    for name in ("grader", "assignments", "reference"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, source)
    scripts, libraries = environment(tmp_path / "venv")
    python, grade = (shutil.which("python", path=scripts), scripts / "grade")
    install = ["--python", python, "install", "--no-deps", "--no-compile", package(source)]
    run(sys.executable, "-m", "pip", *install, cwd=tmp_path)
    libraries.write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    source.rename(tmp_path / "gone")
    work.mkdir()
    found = run(python, "-c", "import assignments; print(assignments.__file__)", cwd=work)
    assert Path(found.strip()).is_relative_to(tmp_path / "venv")
    return grade


def test_a_student_starts_and_grades(grade, tmp_path):
    work = tmp_path
    run(grade, "start", "assignment3", cwd=work)
    assert "宽度优先搜索" in (work / "assignment3.md").read_text(encoding="utf-8")
    skeleton = json.loads(run(grade, "assignment3", "--json", cwd=work, status=1))
    assert (skeleton["status"], skeleton["score"]) == ("graded", 0)
    shutil.copy(ROOT / "examples" / "bfs_right.py", work / "assignment3.py")
    assert "Score: 100 / 100" in run(grade, "assignment3", "--html", "page.html", cwd=work)
    assert b"<html" in (work / "page.html").read_bytes()


# Each with its exit status. Those that go on until they are stopped have none.
TERM = {
    "list": 0,
    "new crossing --search bfs": 0,
    "start assignment1": 0,
    "trace assignment3 tree": 0,
    "practice assignment3": 1,
    "assignment3 --html page.html": 1,
    "assignment3 --watch": None,
    "lab astar.py --seconds 0.2": 0,
    "ci --help": 0,  # the rest of it needs a released kit, which test_journey.py installs
    "verify assignment3": 0,
    "batch assignment3 class/submissions --roster class/roster.csv --out marks": 0,
    "worksheet assignment3 --out sheets": 0,
    "quiz assignment3 --out quiz": 0,
    "oral marks --out oral.html": 0,
    "desk marks --no-browser": None,
    "term marks --out term.xlsx": 0,
    "site www assignment3": 0,
    "release ../students assignment3": 0,
}


@pytest.mark.parametrize("language", ["zh", pytest.param("en", marks=pytest.mark.slow)])
def test_every_command_runs(grade, tmp_path, language):
    assert {line.split()[0] for line in TERM} == {*cli.list_commands(None), "assignment3"}
    work = tmp_path / "course"
    shutil.copytree(ROOT / "examples" / "class", work / "class")
    shutil.copy(ROOT / "examples" / "bfs_wrong.py", work / "assignment3.py")
    shutil.copy(ROOT / "assignments/assignment5/solutions/heap_of_paths.py", work / "astar.py")
    for line, status in TERM.items():
        command = [grade, *shlex.split(line), "--lang", language]
        said = (
            first_line(command, work) if status is None else run(*command, cwd=work, status=status)
        )
        assert said and (language == "en" or re.search("[一-龥]", said)), line


def first_line(command, cwd):
    env = outside()
    with subprocess.Popen(
        command, cwd=cwd, env=env, stdout=subprocess.PIPE, encoding="utf-8"
    ) as it:
        line = it.stdout.readline()
        it.kill()
    return line
