"""`grade desk`: the staff's local web app."""

import sys
from contextlib import suppress
from pathlib import Path

import click

from grader.cli.commands.options import course_option
from grader.cli.commands.term import FOLDER
from grader.cli.moves import say_moves
from grader.course.course import Course
from grader.errors import KitError
from grader.messages import _


@click.command("desk")
@click.argument("folders", metavar="[DIR]...", nargs=-1, type=FOLDER)
@click.option("--name", help="Who you are, for the marks' history.  [default: your login]")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, help="[default: any that is free]"
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--sample",
    type=click.Path(file_okay=False, path_type=Path),
    help="Build a made-up term in this new folder, and open that.",
)
@course_option
def command(
    folders: tuple[Path, ...],
    name: str | None,
    port: int,
    no_browser: bool,
    sample: Path | None,
    course: Course,
) -> None:
    """Look over the term, mark reports and regrade, in your browser.

    Each DIR is a folder that `grade batch` wrote, or holds some. The default is this folder.
    """
    import getpass
    import webbrowser

    from grader.desk.server import listen
    from grader.desk.state import Desk
    from grader.term.finding import open_books

    if sample:
        from grader.desk.sample import build_sample

        if folders:
            raise KitError(_("Give DIR or --sample, not both."))
        course, folders = build_sample(sample, click.echo), (sample,)
    books = open_books(paths := folders or [Path()], course)
    for book in books:
        say_moves(book)
    server, address = listen(Desk(books, course, name or getpass.getuser(), paths), port)
    click.echo(_("The desk is at this address, for this computer only. Ctrl-C closes it."))
    click.echo(address)
    if sys.stdout.isatty() and not no_browser:
        webbrowser.open(address)
    with suppress(KeyboardInterrupt):
        server.run()
