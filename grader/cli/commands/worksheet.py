"""`grade worksheet`: printable exercises and their answer key."""

from pathlib import Path

import click

from grader.cli.commands.options import any_seed_option, course_option
from grader.cli.progress import tracked
from grader.course.course import Course
from grader.course.seeds import PRACTICE_SEED, secret_seed
from grader.errors import KitError
from grader.exercises.worksheets.making import Maker, choose_sheet
from grader.messages import _, ngettext
from grader.report.console import console
from grader.report.pages import render, svg

MAX_SHEETS = 2000


@click.command()
@click.argument("name", metavar="ASSIGNMENT")
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the sheets and the key.",
)
@any_seed_option(
    help="Generates the problems.  [default: the course's secret seed, or the practice seed]"
)
@click.option("--function", help="The search to set.  [default: the assignment's first sheet]")
@click.option("--count", type=click.IntRange(1, MAX_SHEETS), help="So many different sheets.")
@click.option(
    "--roster",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A different sheet for each student, with their name on it.",
)
@click.option("--force", is_flag=True, help="Replace other sheets that the folder holds.")
@course_option
def command(
    name: str,
    out: Path,
    seed: str | None,
    function: str | None,
    count: int | None,
    roster: Path | None,
    force: bool,
    course: Course,
) -> None:
    """Write a search to trace by hand, and its answer key, as pages to print."""
    assignment = course.assignment(name)
    sheet = choose_sheet(assignment, function)
    maker = Maker(assignment, sheet, seed or secret_seed(course.folder) or PRACTICE_SEED)
    pages = []
    each = owners(count, roster)
    for number, (owner, key, called) in enumerate(tracked(each, len(each), _("Drawing")), 1):
        student = ", ".join(dict.fromkeys(filter(None, (called, key))))
        exercise = maker.make(owner)
        pages.append((f"{number}-{exercise.code}", student, exercise, svg(exercise.drawing)))
    files = {
        out / f"{assignment.name}-{sheet.function}-{part}.html": render(
            "sheets.html", sheet=sheet, pages=pages, is_key=part == "key"
        ).encode()
        for part in ("sheet", "key")
    }
    for file, data in files.items():
        if file.exists() and file.read_bytes() != data and not force:
            raise KitError(
                _("{file} holds other sheets. Choose another folder, or add --force.", file=file)
            )
    out.mkdir(parents=True, exist_ok=True)
    for file, data in files.items():
        file.write_bytes(data)
        console().print(
            ngettext("{file} ({count} page)", "{file} ({count} pages)", len(pages), file=file),
            soft_wrap=True,
        )


def owners(count: int | None, roster: Path | None) -> list[tuple[str, str, str]]:
    """What each sheet is generated from, and its student's key and name."""
    if roster is None:
        return [(str(number), "", "") for number in range(1, (count or 1) + 1)]
    if count:
        raise KitError(_("give --roster or --count, not both"))
    from grader.batch.matching import unique
    from grader.batch.roster import read_roster

    people = read_roster(roster).people
    if len(people) > MAX_SHEETS:
        raise KitError(
            _(
                "{file} lists {count} students; the most is {most}",
                file=roster,
                count=len(people),
                most=MAX_SHEETS,
            )
        )
    taken: set[str] = set()
    keys = [unique(it.key, taken) for it in people]
    return [(f"student {key}", key, it.name) for key, it in zip(keys, people, strict=True)]
