"""`grade batch`: grade a class download and write the gradebook."""

import signal
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli.commands.options import any_seed_option, course_option
from grader.cli.moves import say_moves
from grader.course.course import Course
from grader.errors import KitError
from grader.messages import N_, _

if TYPE_CHECKING:
    from grader.batch.pipeline import Outcome
    from grader.batch.quizzes import Quizzes

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
PRACTICE = N_(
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
        raise click.BadParameter(
            _("there is no encoding {name}; try gbk or cp1252", name=repr(name))
        ) from None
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
@click.option("--roster", type=FILE, help="Who is in the class: CSV, xlsx or xls.")
@click.option(
    "--adjustments",
    type=FILE,
    help="Extensions, overrides and comments.  [default: adjustments.csv in --out]",
)
@click.option("--moodle", type=FILE, help="Moodle's grading worksheet, to fill in as moodle.csv.")
@click.option("--canvas", metavar="COLUMN", help="The assignment's name in Canvas, for canvas.csv.")
@click.option("--pattern", metavar="REGEX", help="Reads other names; groups: id, name, file, time.")
@click.option("--encoding", callback=_encoding, help="Of the CSV files.  [default: detected]")
@click.option(
    "--zip-encoding", callback=_encoding, help="Of names in archives.  [default: detected]"
)
@click.option("--forget", is_flag=True, help="Drop the options above that --out remembers.")
@click.option(
    "--quiz",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Mark answers to the quizzes in this folder, and not code.",
)
@click.option("--jobs", type=click.IntRange(1), help="Submissions at a time.  [default: all cores]")
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
@any_seed_option(help="For the hidden cases.  [default: the course's secret seed]")
@course_option
def command(
    name: str,
    seed: str | None,
    quiz: Path | None,
    jobs: int | None,
    scheduler: str | None,
    course: Course,
    **options: Any,
) -> None:
    """Grade a whole class and write its gradebook.

    SOURCE is a folder or archive with one entry per student or section, or a course platform's
    bulk download. Run the same command again to resume, or to take in new work and adjustments.
    """
    from rich import progress

    from grader.batch.pipeline import Request, grade_class
    from grader.batch.subjects import Code, Subject
    from grader.cli.progress import key_with_progress
    from grader.course.seeds import PRACTICE_SEED, fingerprint, secret_seed
    from grader.report.console import console

    assignment, request = course.assignment(name), Request(**options)
    seed = seed or secret_seed(course.folder) or PRACTICE_SEED
    screen = console(stderr=True)
    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    try:
        with _signals_as_ctrl_c():
            bar = progress.Progress(
                _("Grading"),
                *columns,
                console=screen,
                transient=True,
                disable=not screen.is_terminal,
            )
            task = bar.add_task("", total=None)

            def advance(done: int, total: int) -> None:
                bar.update(task, completed=done, total=total)

            subject: Subject
            if quiz:
                subject = _quizzes(quiz, name)
            else:
                key = key_with_progress(assignment, seed)
                say = partial(screen.print, soft_wrap=True)
                subject = Code(course, assignment, key, jobs, scheduler, advance, say)
            is_practice = subject.about.seed == fingerprint(PRACTICE_SEED)
            with bar:
                outcome = grade_class(course, subject, request, [_(PRACTICE)] * is_practice)
    except KeyboardInterrupt as stop:
        with suppress(OSError):  # After SIGHUP there may be no terminal.
            screen.print(_("Stopped. What was graded is kept, and the same command resumes."))
        number = stop.args[0] if isinstance(stop, _Stopped) else signal.SIGINT
        raise SystemExit(128 + number) from None
    except OSError as error:
        raise KitError(
            _("{why}. Put that right, and the same command resumes.", why=error)
        ) from None
    _summarise(outcome, request.out, outcome.book.title)
    if failed := sum(it.raw is None and not it.is_overridden for it in outcome.book.marks):
        raise KitError(
            _(
                "The grader failed on {count}, left blank. The same command retries them.",
                count=failed,
            )
        )


def _quizzes(folder: Path, name: str) -> "Quizzes":
    from grader.batch.quizzes import Quizzes
    from grader.exercises.quizzes.key import read_key

    if (key := read_key(folder)).assignment != name:
        raise KitError(
            _("{folder} holds quizzes on {assignment}.", folder=folder, assignment=key.assignment)
        )
    return Quizzes(key)


def _summarise(outcome: "Outcome", out: Path, title: str) -> None:
    from rich.cells import cell_len, set_cell_size

    from grader.batch.marks import STATUSES, concerned, sentences
    from grader.batch.notices import MOST_LISTED, some
    from grader.report.console import console

    screen, book = console(), outcome.book

    def say(line: str = "", style: str = "") -> None:
        screen.print(line.replace("\n", " "), style=style, soft_wrap=True)

    counts = Counter(mark.summary.status for mark in book.marks)
    tally = (
        _("{count} {status}", count=count, status=_(STATUSES[status]))
        for status, count in counts.most_common()
    )
    say(f"{title}: {', '.join(tally)}", "bold")
    say(
        _(
            "Layout: {layout}. Different submissions graded in this run: {count}.",
            layout=_(outcome.layout),
            count=outcome.graded,
        )
    )
    for remark in outcome.remarks:
        say(remark)
    if outcome.ignored:
        say(_("Not taken for a student's work: {names}", names=some(outcome.ignored)))
    if missing := [mark.student.key for mark in book.marks if not mark.work]:
        say(_("Handed in nothing: {names}", names=some(missing)))
    say_moves(book)
    concerns = [f"{it.student.key}: {sentences(it.concerns)}" for it in concerned(book.marks)]
    if lines := [*book.notices(), *concerns]:
        say()
        say(_("Needs a person"), "bold yellow")
        for line in lines[:MOST_LISTED]:
            say(f"  - {line}")
        if more := len(lines[MOST_LISTED:]):
            say("  " + _("and {count} more, listed in the overview", count=more))
    say()
    places = [
        (_("Gradebook"), "gradebook.csv"),
        *((_("To upload"), name) for name in book.uploads),
        (_("Overview"), "index.html"),
        (_("Feedback"), "students"),
    ]
    width = max(cell_len(label) for label, _name in places)
    for label, name in places:
        say(f"{set_cell_size(label, width)}  {out / name}")
    say(_("To mark reports and regrade: grade desk {folder}", folder=out))
