"""`grade batch`: grade a class download and write the gradebook."""

import signal
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli.commands.options import any_seed_option, course_option
from grader.course.course import Course
from grader.errors import KitError

if TYPE_CHECKING:
    from grader.batch.pipeline import Outcome

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
MOST_LISTED = 30
PRACTICE = (
    "These marks come from the practice seed, whose answers students have. For marks of record, "
    "grade in the course folder that holds the secret seed, or give --seed."
)


class _Stopped(KeyboardInterrupt):
    """Its argument is the signal's number."""


@contextmanager
def _signals_as_ctrl_c() -> Iterator[None]:
    def stop(number: int, frame: object) -> None:
        raise _Stopped(number)

    known = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    fatal = [it for it in known if signal.getsignal(it) == signal.SIG_DFL]  # not under nohup
    for number in fatal:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


def _encoding(context: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
    try:
        "a".encode(name or "utf-8")
    except LookupError:
        raise click.BadParameter(f"there is no encoding {name!r}; try gbk or cp1252") from None
    return name


@click.command("batch")
@click.argument("name", metavar="ASSIGNMENT")
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="Where the gradebook and feedback go.",
)
@click.option("--roster", type=FILE, help="Who is in the class: CSV or xlsx.")
@click.option(
    "--adjustments",
    type=FILE,
    help="Extensions, overrides and comments.  [default: adjustments.csv in --out]",
)
@click.option("--moodle", type=FILE, help="Moodle's grading worksheet, to fill in as moodle.csv.")
@click.option("--canvas", metavar="COLUMN", help="The assignment's name in Canvas, for canvas.csv.")
@click.option("--pattern", metavar="REGEX", help="Reads other names; groups: id, name, file, time.")
@click.option("--encoding", callback=_encoding, help="Of the CSV files.  [default: detected]")
@click.option("--zip-encoding", callback=_encoding, help="Of names in zips.  [default: detected]")
@click.option("--jobs", type=click.IntRange(1), help="Submissions at a time.  [default: all cores]")
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
@any_seed_option(help="For the hidden cases.  [default: the course's secret seed]")
@course_option
def command(name: str, seed: str | None, course: Course, **options: Any) -> None:
    """Grade a whole class and write its gradebook.

    SOURCE is a folder or zip with one entry per student, or a course platform's bulk download.
    Run the same command again to resume, or to take in new work and adjustments.
    """
    from rich import progress

    from grader.batch.pipeline import Request, grade_class
    from grader.course.seeds import PRACTICE_SEED, secret_seed
    from grader.keys.cache import key_for
    from grader.report.console import console

    assignment, request = course.assignment(name), Request(**options)
    seed = seed or secret_seed(course.folder) or PRACTICE_SEED
    screen = console(stderr=True)
    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    try:
        with (
            _signals_as_ctrl_c(),
            progress.Progress(
                "Grading", *columns, console=screen, transient=True, disable=not screen.is_terminal
            ) as bar,
        ):
            task = bar.add_task("", total=None)
            outcome = grade_class(
                course,
                assignment,
                key_for(assignment, seed),
                request,
                lambda done, total: bar.update(task, completed=done, total=total),
                [PRACTICE] if seed == PRACTICE_SEED else [],
                lambda news: screen.print(news, soft_wrap=True),
            )
    except KeyboardInterrupt as stop:
        with suppress(OSError):  # After SIGHUP there may be no terminal.
            screen.print("Stopped. What was graded is kept, and the same command resumes.")
        number = stop.args[0] if isinstance(stop, _Stopped) else signal.SIGINT
        raise SystemExit(128 + number) from None
    except OSError as error:
        raise KitError(f"{error}. Put that right, and the same command resumes.") from None
    _summarise(outcome, request.out, assignment.title)
    if failed := sum(mark.score is None for mark in outcome.marks):
        raise KitError(f"The grader failed on {failed}, left blank. The same command retries them.")


def _summarise(outcome: "Outcome", out: Path, title: str) -> None:
    from grader.batch.marks import concerned
    from grader.report.console import console

    screen = console()

    def say(line: str = "", style: str = "") -> None:
        screen.print(line.replace("\n", " "), style=style, soft_wrap=True)

    counts = Counter(mark.summary.status for mark in outcome.marks)
    statuses = ", ".join(f"{count} {status}" for status, count in counts.most_common())
    say(f"{title}: {statuses}", "bold")
    say(f"Layout: {outcome.layout}. Different submissions graded in this run: {outcome.graded}.")
    if outcome.ignored:
        say(f"Not taken for a student's work: {_some(list(outcome.ignored))}")
    if missing := [mark.student.key for mark in outcome.marks if not mark.student.attempts]:
        say(f"Handed in nothing: {_some(missing)}")
    concerns = [f"{it.student.key}: {' '.join(it.concerns)}" for it in concerned(outcome.marks)]
    if lines := [*outcome.notices, *concerns]:
        say()
        say("Needs a person", "bold yellow")
        for line in lines[:MOST_LISTED]:
            say(f"  - {line}")
        if lines[MOST_LISTED:]:
            say(f"  and {len(lines) - MOST_LISTED} more, listed in the overview")
    say()
    say(f"Gradebook  {out / 'gradebook.csv'}")
    say(f"Overview   {out / 'index.html'}")
    say(f"Feedback   {out / 'students'}")


def _some(names: list[str]) -> str:
    more = len(names) - MOST_LISTED
    return ", ".join(names[:MOST_LISTED]) + (f" and {more} more" if more > 0 else "")
