"""What many tests need: grading a piece of source, and running the command as a user would."""

import subprocess
import sys
import tempfile
import tomllib
from functools import cache
from pathlib import Path
from textwrap import dedent

from grader.course.course import Course
from grader.grading.pipeline import Grader
from grader.keys.build import Builder
from grader.keys.cache import key_for

ROOT = Path(__file__).parents[1]
SECRET = "open sesame"  # every other seed costs the tests another key


@cache
def grader_for(name, seed=None, **switches):
    assignment = Course(ROOT).assignment(name).adjusted(switches, {})
    return Grader(assignment, key_for(assignment, seed))


def grade_source(name, source, seed=None, **switches):
    """The Result of grading this source as `name`.py."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, f"{name}.py")
        file.write_text(dedent(source), encoding="utf-8")
        return grader_for(name, seed, **switches).grade(file)


def reference_source(module):
    return (ROOT / "reference" / f"{module}.py").read_text(encoding="utf-8")


def diagnosed(document):
    return [diagnosis["id"] for diagnosis in document["diagnoses"]]


def run_grade(*arguments, cwd, **options):
    command = [sys.executable, "-m", "grader", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", **options)


def wrong_solutions(corpus, name):
    """Each entry of a corpus, with its source."""
    folder = ROOT / "tests" / "corpus" / corpus
    styles = folder / name if corpus != "first" else ROOT / "assignments" / name / "solutions"
    for entry in tomllib.loads((folder / f"{name}.toml").read_text(encoding="utf-8"))["wrong"]:
        source = (styles / f"{entry['style']}.py").read_text(encoding="utf-8")
        yield entry, edited(source, entry.get("edits", []))


def edited(source, edits):
    for old, new in edits:
        assert source.count(old) == 1
        source = source.replace(old, new)
    return source


def build_key(assignment, seed, digest=""):
    """Afresh, and in this process."""
    builder = Builder(assignment, seed, digest)
    return builder.joined([builder.part(name, lambda share: None) for name in assignment.functions])
