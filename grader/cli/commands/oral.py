"""`grade oral`: half a page for each student, on their own code."""

from pathlib import Path

import click

from grader.cli.commands.options import NEW_FILE, any_seed_option, check_report_file, course_option
from grader.cli.commands.term import FOLDER
from grader.cli.progress import tracked
from grader.course.course import Course
from grader.course.seeds import PRACTICE_SEED, secret_seed
from grader.errors import KitError
from grader.messages import _


@click.command("oral")
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option(
    "--out", required=True, type=NEW_FILE, help="The page to print. Its key goes beside it."
)
@click.option("--student", "students", multiple=True, help="Only this one. It can be repeated.")
@click.option("--function", help="The search to set.  [default: the assignment's first sheet]")
@any_seed_option(
    help="Generates the problems.  [default: the course's secret seed, or the practice seed]"
)
@course_option
def command(
    folder: Path,
    out: Path,
    students: tuple[str, ...],
    function: str | None,
    seed: str | None,
    course: Course,
) -> None:
    """Prepare oral checks from a batch folder: three questions on each student's own code."""
    from grader.batch.book import Book
    from grader.batch.notices import some
    from grader.execution.supervisor import Sandbox
    from grader.exercises.oral import Examiner
    from grader.keys.cache import cache_folder
    from grader.report.console import console
    from grader.report.pages import render

    files = {False: out, True: out.with_stem(f"{out.stem}-key")}
    for file in files.values():
        check_report_file(file)
    (book := Book(folder, course)).refresh()
    assignment = course.assignment(book.name)
    if unknown := [it for it in students if it not in book.marking.by_key]:
        raise KitError(_("{text} is not exactly one student.", text=repr(unknown[0])))
    rows = [
        it.student for it in book.marks if it.student.key in students or (it.work and not students)
    ]
    sandbox = Sandbox((course.folder, folder.resolve(), assignment.folder, cache_folder()))
    examiner = Examiner(
        assignment, seed or secret_seed(course.folder) or PRACTICE_SEED, sandbox, function
    )
    checks, left_out = [], []
    for row in tracked(rows, len(rows), _("Running their code")):
        if check := examiner.check(row.key, folder / "source" / row.folder):
            checks.append((" ".join(dict.fromkeys([row.key, row.person.name])), check))
        else:
            left_out.append(row.key)
    out.parent.mkdir(parents=True, exist_ok=True)
    for is_key, file in files.items():
        file.write_text(
            render("oral.html", title=book.title, checks=checks, is_key=is_key), "utf-8", "replace"
        )
        said = (
            _("Answers, for staff only: {file}", file=file)
            if is_key
            else _("Wrote {file}.", file=file)
        )
        console().print(said, soft_wrap=True)
    if left_out:
        console().print(
            _("No check, since their code does not run: {names}", names=some(left_out)),
            soft_wrap=True,
        )
