"""`grade ci`: what the released workflows and bundles run.

The current folder is the student's, so nothing here takes settings or code from it.
"""

import json
import os
import re
import sys
from pathlib import Path, PurePosixPath

import click

from grader.cli import language
from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.errors import KitError
from grader.execution import policy
from grader.grading.document import Document
from grader.grading.pipeline import Grader, Result
from grader.messages import _
from grader.model.key import Key
from grader.platforms import classroom50, feedback, github, gradescope
from grader.platforms.unprivileged import give_up_root


@click.group()
@click.pass_context
def command(context: click.Context) -> None:
    """Grade on a CI platform. Released workflows and bundles run this."""
    language.follow_course(context, None, default="en")


@command.command("github")
@click.argument("names", metavar="[ASSIGNMENT]...", nargs=-1)
def on_github(names: tuple[str, ...]) -> None:
    """Annotate, write the job summary and grade-report/, and report the points."""
    from grader.report.html import page

    documents, graded = [], []
    for assignment, key in _released(names):
        result = Grader(assignment, key).grade(Path())
        documents.append(document := result.document)
        _write(f"grade-report/{assignment.name}.json", json.dumps(document, indent=2))
        _write(f"grade-report/{assignment.name}.html", page(assignment, key, result))
        _append("GITHUB_STEP_SUMMARY", feedback.markdown(document))
        folder = result.submission.path.parent.as_posix() if result.submission else ""
        graded.append(github.Graded(document, PurePosixPath(folder), _unwritten(key, result)))
    for line in github.annotations(graded):
        click.echo(line.encode("utf-8", "replace"))
    for document in documents:
        _require_a_score(document)
    click.echo("\n".join(github.point_notices(documents)))
    _append("GITHUB_OUTPUT", f"result={github.reporter_input(documents)}\n")
    sys.exit(any(document["score"] < document["max_score"] for document in documents))


@command.command("classroom50")
def on_classroom50() -> None:
    """Write result.json and release-body.md."""
    Path("result.json").unlink(missing_ok=True)
    document = Grader(*_bundled()).grade(Path()).document
    _require_a_score(document)
    _write("result.json", json.dumps(classroom50.result(document, os.environ), indent=2))
    _write("release-body.md", feedback.markdown(document))


@command.command("gradescope")
def on_gradescope() -> None:
    """Grade submission/ and write results/results.json."""
    assignment, key = _bundled()
    submission, results = Path("submission"), Path("results")
    with (results / "results.json").open("w", encoding="utf-8") as file:
        closed = give_up_root(submission, [Path("source"), results, assignment.folder / "key.json"])
        document = Grader(assignment, key).grade(submission).document
        _require_a_score(document)
        json.dump(gradescope.results(document), file, indent=2)
    ran = document["status"] == "graded"
    if ran and not closed and (warning := policy.warning(document["protections"])):
        click.echo(warning)  # only staff see this


def _released(names: tuple[str, ...] = ()) -> list[tuple[Assignment, Key]]:
    """This copy's assignments, each with the key that it was released with."""
    course = Course(Path())  # not Course.read, which would obey a course.toml
    released = []
    for assignment in map(course.assignment, names or course.taught()):
        if not (file := assignment.folder / "key.json").exists():
            raise KitError(_("`grade ci` is for the copies of the kit that `grade release` writes"))
        released.append((assignment, Key.from_json(json.loads(file.read_bytes()))))
    return released


def _bundled() -> tuple[Assignment, Key]:
    only, *others = _released()
    if others:
        raise KitError(_("this platform needs a bundle from `grade release DIR --for PLATFORM`"))
    return only


def _unwritten(key: Key, result: Result) -> list[str]:
    """A function that gets anywhere on even one case has been begun."""
    causes: dict[str, set[str]] = {}
    for case in key.cases:
        if run := result.runs.get(case.name):
            causes.setdefault(case.function, set()).add(run.cause)
    # One with the wrong parameters, or in a cell with a syntax error, is absent too, but begun.
    chunks = result.submission.chunks if result.submission else ()
    defined = {name for it in chunks for name in re.findall(r"(?m)^def +(\w+)", it.source)}
    return [
        function
        for function, seen in causes.items()
        if seen == {"unwritten"} or (seen == {"absent"} and function not in defined)
    ]


def _require_a_score(document: Document) -> None:
    """The grader's own fault must fail the job, and never be recorded as a zero."""
    if document["status"] == "grader_error":
        raise KitError(document["message"])


def _write(name: str, text: str) -> None:
    file = Path(name)
    file.parent.mkdir(exist_ok=True)
    file.unlink(missing_ok=True)  # the student may have committed a link of this name
    file.write_text(text, encoding="utf-8", errors="replace")


def _append(variable: str, text: str) -> None:
    if name := os.environ.get(variable):
        with Path(name).open("a", encoding="utf-8", errors="replace") as file:
            file.write(text)
