"""`grade ASSIGNMENT`: grades one submission."""

import json
import sys
from pathlib import Path

import click

from grader.cli import language
from grader.cli.commands.options import (
    NEW_FILE,
    check_report_file,
    course_folder_option,
    read_course,
    seed_option,
)
from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.course.seeds import PRACTICE_SEED
from grader.errors import KitError
from grader.grading.pipeline import Grader
from grader.keys.cache import key_for
from grader.messages import _, for_programs, joined
from grader.model.case import Case


@click.command()
@click.argument("path", type=click.Path(path_type=Path), default=".")
@click.option("--json", "as_json", is_flag=True, help="Print the score document and nothing else.")
@click.option("--output", type=NEW_FILE, help="Also write the score document to this file.")
@click.option("--html", type=NEW_FILE, help="Also write a page that replays your run.")
@seed_option
@course_folder_option()
@click.pass_context
def command(
    context: click.Context,
    path: Path,
    as_json: bool,
    output: Path | None,
    html: Path | None,
    seed: str | None,
    course: Path | None,
) -> None:
    """Grade a file, folder or archive (default: here). Exits with 0 on full marks, else 1."""
    of_record = seed not in (None, PRACTICE_SEED)
    assignment = _assignment(_course(context, course, path, of_record), context)
    for file in filter(None, (output, html)):
        check_report_file(file)
    key = key_for(assignment, seed)
    reports = ["grader.report.terminal"] * (not as_json) + ["grader.report.html"] * bool(html)
    grader = Grader(assignment, key)
    if sys.stderr.isatty():
        grader.on_hang = _report_hang
    result = grader.grade_only(path, reports)
    document = for_programs(result.document)
    if as_json:
        click.echo(json.dumps(document, indent=1))
    else:
        from grader.report.terminal import print_feedback

        print_feedback(assignment, key, result)
    if output:
        _write(output, json.dumps(document, indent=1) + "\n")
    if html:
        from grader.report.findings import replayed
        from grader.report.html import page

        _write(html, page(assignment, key, result))
        if not as_json and (replayed(key, result) or result.probes):
            click.echo(_("Open {file} in a browser to replay your run.", file=html))
        elif not as_json:
            click.echo(_("Wrote {file}.", file=html))
    if of_record and result.runs:
        from grader.execution.policy import warning

        if text := warning(document["protections"]):
            click.echo(_("Warning: {text}", text=text), err=True)
    failed = document["status"] == "grader_error"
    context.exit(2 if failed else 0 if document["score"] == document["max_score"] else 1)


def _report_hang(case: Case) -> None:
    """Each hang takes its whole time limit, so a silent wait could be long."""
    click.echo(
        _("{function} did not finish {case}.", function=case.function, case=case.name), err=True
    )


def _assignment(course: Course, context: click.Context) -> Assignment:
    """Every word that is no command comes here, so it may be a misspelt command too."""
    word, names = context.info_name or "", list(course.folders())
    if word not in names:
        from difflib import get_close_matches

        group = context.find_root().command
        commands = group.list_commands(context) if isinstance(group, click.Group) else []
        close = get_close_matches(Path(word).stem.lower(), [*commands, *names], n=1)
        sentences = [
            _("there is no assignment {name}.", name=repr(word)),
            _("Did you mean `grade {word}`?", word=close[0]) if close else "",
            _("`grade list` shows the assignments, and `grade --help` the commands."),
        ]
        raise KitError(joined(sentences))
    return course.assignment(word)


def _course(
    context: click.Context, named: Path | None, submission: Path, of_record: bool
) -> Course:
    here, submission = Path.cwd(), submission.resolve()
    inside = here.is_relative_to(submission if submission.is_dir() else submission.parent)
    if not named and of_record and inside and (here / "course.toml").exists():
        # Staff who step into a student's folder must not take their rules from it.
        language.follow_course(context, None)
        text = _(
            "course.toml lies with the submission, so it is ignored. "
            "If it is yours, pass --course ."
        )
        click.echo(_("Warning: {text}", text=text), err=True)
        return Course(here)
    return read_course(named)


def _write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")
