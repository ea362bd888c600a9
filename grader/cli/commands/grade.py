"""`grade ASSIGNMENT`: grades one submission."""

from contextlib import ExitStack, closing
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
from grader.forks import Fork
from grader.grading.aside import judge_aside
from grader.messages import _, joined


@click.command()
@click.argument("path", type=click.Path(path_type=Path), default=".")
@click.option("--json", "as_json", is_flag=True, help="Print the score document and nothing else.")
@click.option("--output", type=NEW_FILE, help="Also write the score document to this file.")
@click.option("--html", type=NEW_FILE, help="Also write a page that replays your run.")
@click.option("--watch", is_flag=True, help="Grade again on each save, until Ctrl-C.")
@seed_option
@course_folder_option()
@click.pass_context
def command(
    context: click.Context,
    path: Path,
    as_json: bool,
    output: Path | None,
    html: Path | None,
    watch: bool,
    seed: str | None,
    course: Path | None,
) -> None:
    """Grade a file, folder or archive (default: here). Exits with 0 on full marks, else 1."""
    with ExitStack() as stack:
        aside = None if watch else stack.enter_context(closing(Fork(judge_aside)))
        from grader.cli.marker import Marker  # only now, for the fork loads pytest meanwhile

        of_record = seed not in (None, PRACTICE_SEED)
        assignment = _assignment(_course(context, course, path, of_record), context)
        for file in filter(None, (output, html)):
            check_report_file(file)
        marker = Marker(assignment, seed, as_json, output, html)
        if aside is None:
            from grader.cli.watching import watch_saves

            document = watch_saves(marker, path)
        else:
            document = marker.once(path, aside).document
    failed = document["status"] == "grader_error"
    context.exit(2 if failed else 0 if document["score"] == document["max_score"] else 1)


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
