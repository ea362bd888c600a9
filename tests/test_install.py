"""The kit works when it is installed outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from support import ROOT


def run(*command, cwd, status=0):
    env = {name: it for name, it in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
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


@pytest.mark.lengthy
@pytest.mark.parametrize("package", [wheel, git_url])
def test_a_student_starts_and_grades(tmp_path, package):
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

    run(grade, "start", "assignment3", cwd=work)
    assert "宽度优先搜索" in (work / "assignment3.md").read_text(encoding="utf-8")
    skeleton = json.loads(run(grade, "assignment3", "--json", cwd=work, status=1))
    assert (skeleton["status"], skeleton["score"]) == ("graded", 0)
    shutil.copy(ROOT / "examples" / "bfs_right.py", work / "assignment3.py")
    assert "Score: 100 / 100" in run(grade, "assignment3", "--html", "page.html", cwd=work)
    assert b"<html" in (work / "page.html").read_bytes()
