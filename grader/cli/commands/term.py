"""`grade term`: several batch folders to one gradebook."""

from collections import Counter
from pathlib import Path

import click

from grader.cli.commands.options import NEW_FILE, course_option
from grader.cli.moves import say_moves
from grader.course.course import Course
from grader.errors import KitError
from grader.messages import _, ngettext

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command("term")
@click.argument("folders", metavar="DIR...", nargs=-1, required=True, type=FOLDER)
@click.option("--out", required=True, type=NEW_FILE, help="The gradebook: a .xlsx or .csv file.")
@click.option("--canvas", is_flag=True, help="Write a file for Canvas's gradebook beside it.")
@click.option("--moodle", is_flag=True, help="Write a file for Moodle's gradebook beside it.")
@click.option(
    "--feedback", is_flag=True, help="Write a zip of each assignment's feedback beside it."
)
@course_option
def command(
    folders: tuple[Path, ...], out: Path, canvas: bool, moodle: bool, feedback: bool, course: Course
) -> None:
    """Add up the term's marks from its batch folders."""
    from grader.batch.notices import some
    from grader.batch.people import plain_id
    from grader.batch.tables import number, typed_csv
    from grader.report.console import console
    from grader.term import workbook
    from grader.term.finding import open_books
    from grader.term.returning import feedback_zip, has_moodle_teams
    from grader.term.totals import Term

    if (kind := out.suffix.lower()) not in (".xlsx", ".csv"):
        raise KitError(_("--out must end in .xlsx or .csv."))
    before, books = workbook.totals_in(out), open_books(folders, course)
    for book in books:
        book.check_published()
        say_moves(book)
    term = Term(books, course)
    files = {
        out: workbook.workbook(term) if kind == ".xlsx" else typed_csv(workbook.term_rows(term))
    }
    notices = list(term.notices())
    for name, count in Counter(it[0] for it in workbook.left_to_do(term)).items():
        said = ngettext(
            "{assignment}: {count} thing to look at; an .xlsx lists it on its last sheet.",
            "{assignment}: {count} things to look at; an .xlsx lists them on its last sheet.",
            count,
            assignment=name,
        )
        notices.append(said)
    if canvas:
        files[out.with_name(f"{out.stem}-canvas.csv")] = workbook.canvas_csv(term)
        if left_out := workbook.left_out_of_canvas(term):
            notices.append(_("Left out of the file for Canvas: {names}", names=some(left_out)))
    if moodle:
        files[out.with_name(f"{out.stem}-moodle.csv")] = workbook.moodle_csv(term)
    for book in books if feedback else ():
        file = out.with_name(f"{out.stem}-{book.name}-feedback.zip")
        files[file], left_out = feedback_zip(book)
        if left_out:
            notices.append(_("Left out of {file}: {names}", file=file.name, names=some(left_out)))
        if has_moodle_teams(book):
            notices.append(_("{file} is of teams' work, so Moodle cannot take it.", file=file.name))
    _write(files)

    screen = console()
    shares = ", ".join(f"{name} {number(share)}%" for name, share in term.shares.items())
    said = ngettext(
        "{count} student: {shares}", "{count} students: {shares}", len(term.students), shares=shares
    )
    screen.print(said, style="bold", soft_wrap=True)
    moved = [
        f"{it.key}: {old} -> {number(it.total) or _('no mark')}"
        for it in term.students
        if (old := before.get(plain_id(it.key))) and old != number(it.total)
    ]
    for title, lines in ((_("Totals that moved"), moved), (_("Needs a person"), notices)):
        if lines:
            screen.print(f"\n{title}", style="bold yellow")
            screen.print(
                "\n".join(f"  - {line}".replace("\n", " ") for line in lines), soft_wrap=True
            )
    screen.print("\n" + "\n".join(map(str, files)), soft_wrap=True)


def _write(files: dict[Path, bytes]) -> None:
    for file, data in files.items():
        draft = file.with_name(f".{file.name}.tmp")
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(data)
            draft.replace(file)
        except OSError as error:
            draft.unlink(missing_ok=True)
            why = error.strerror
            raise KitError(
                _("{file} cannot be written: {why}. Is it open?", file=file, why=why)
            ) from None
