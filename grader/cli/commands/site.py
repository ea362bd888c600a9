"""`grade site`: the students' course as a static website."""

from contextlib import suppress
from pathlib import Path

import click

from grader.cli.commands.options import course_option
from grader.course.course import Course
from grader.errors import KitError
from grader.messages import _

FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command("site")
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.argument("names", metavar="[ASSIGNMENT]...", nargs=-1)
@click.option(
    "--assets", type=FOLDER, help="Keep Pyodide and the rest here, in place of the cache."
)
@click.option("--serve", is_flag=True, help="Then show it on this computer, until Ctrl-C.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, help="For --serve.  [default: 8000]"
)
@course_option
def command(
    folder: Path,
    names: tuple[str, ...],
    assets: Path | None,
    serve: bool,
    port: int,
    course: Course,
) -> None:
    """Write the course as a website that grades in the browser, for any plain web host."""
    from grader.cli.progress import key_with_progress
    from grader.release.targets import check_public
    from grader.site import assets as pinned
    from grader.site.building import site_files, write_site

    check_public(course, folder)
    assignments = [course.assignment(name) for name in dict.fromkeys(names or course.taught())]
    fetched = pinned.assets(assets, click.echo)
    for assignment in assignments:
        key_with_progress(assignment)
    write_site(folder, site_files(course, assignments, fetched))
    click.echo(_("Wrote {file}.", file=folder / "index.html"))
    if packages := course.setting("packages"):
        said = _(
            "Code that imports {packages} will not run on the site.", packages=", ".join(packages)
        )
        click.echo(_("Warning: {text}", text=said), err=True)
    if serve:
        _serve(folder, port)


def _serve(folder: Path, port: int) -> None:
    from functools import partial
    from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

    class Files(SimpleHTTPRequestHandler):
        extensions_map = {".js": "text/javascript"}  # noqa: RUF012 (Windows may call it plain text)

        def log_message(self, *unused: object) -> None:
            pass

    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(Files, directory=str(folder)))
    except OSError as error:
        raise KitError(
            _("Port {port} cannot be used: {why}.", port=port, why=error.strerror)
        ) from None
    click.echo(f"http://127.0.0.1:{server.server_port}/")
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()
