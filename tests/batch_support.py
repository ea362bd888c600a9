"""Builds class downloads for the tests of `grade batch`, and reads what it writes."""

import csv
import io
import zipfile
from pathlib import Path

from click.testing import CliRunner

EXAMPLE = Path(__file__).parents[1] / "examples" / "class"
RIGHT = (EXAMPLE / "submissions/20260001_Student One/assignment3.py").read_text(encoding="utf-8")
STACK = RIGHT.replace("popleft", "pop")
NOTHING = "def bfs(problem, trace):\n    return None\n"


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def zipped(files, encoding=None):
    """With an `encoding`, names are written as Windows writes them: with no mark of it."""
    file = io.BytesIO()
    stand_ins = {}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, (name, content) in enumerate(files.items()):
            if encoding:
                raw = name.encode(encoding)
                name = f"{number}~".ljust(len(raw), "~")
                stand_ins[name.encode()] = raw
            archive.writestr(name, as_bytes(content))
    data = file.getvalue()
    for stand_in, raw in stand_ins.items():
        data = data.replace(stand_in, raw)
    return data


def write(path, content):
    """A file, or from a dict a folder of files."""
    if isinstance(content, dict):
        for name, inner in content.items():
            write(path / name, inner)
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_bytes(content))
    return path


def rows(file):
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def gradebook(out):
    return {row["student"]: row for row in rows(out / "gradebook.csv")}


def scores(out):
    return {student: row["score"] for student, row in gradebook(out).items()}


def batch(source, out, *options, exit_code=0):
    from grader.cli.commands.batch import command

    arguments = ["assignment3", source, "--out", out, *options]
    result = CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result.output
