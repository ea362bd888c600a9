"""`grade new`: a small working assignment in the course folder, to be edited into one's own."""

import re
import sys
from pathlib import Path

import click

from grader.cli.commands.options import course_folder_option
from grader.course.own_problem import SEARCHES
from grader.errors import KitError
from grader.messages import _
from grader.paths import PACKAGE, SHIPPED
from grader.report.console import console

SCAFFOLD = PACKAGE / "scaffold"
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,39}")
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


@click.command()
@click.argument("name")
@click.option(
    "--search",
    type=click.Choice(list(SEARCHES)),
    help="Set this search on a problem of your own, which takes only two files.",
)
@course_folder_option(
    default=".", help="The course folder. It gets a course.toml if it has none.  [default: here]"
)
def command(name: str, search: str | None, course: Path) -> None:
    """Staff: start an assignment of your own, in assignments/NAME."""
    _check(name)
    folder = course / "assignments" / name
    for other in folder.parent.glob("*"):
        if other.name.lower() == name.lower():  # many file systems ignore case
            raise KitError(
                _("{other} exists already, and was left as it is; choose another name", other=other)
            )
    folder.mkdir(parents=True)
    scaffold = SCAFFOLD / "problem" if search else SCAFFOLD
    files = sorted(file for file in scaffold.iterdir() if file.is_file())
    for file in files:
        (folder / file.name).write_bytes(
            file.read_bytes().replace(b'["bfs"]', f'["{search}"]'.encode())
        )
    if not (settings := course / "course.toml").exists():
        settings.write_text("version = 1\n", encoding="utf-8")
        console().print(_("Wrote {file}.", file=settings))
    console().print(
        _("Wrote {folder}: {names}.", folder=folder, names=", ".join(file.name for file in files))
    )
    console().print(
        _("Edit them, and check with `grade verify {name}` in the course folder.", name=name)
    )


def _check(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise KitError(_("a name is a letter, then up to 39 English letters, digits, - or _"))
    lower = name.lower()
    taken = {
        _("a command of grade"): (Path(__file__).parent / f"{lower}.py").exists(),
        _("a part of the kit"): (SHIPPED / lower).exists(),
        # Students save NAME.py, which would hide the module from their own imports.
        _("a Python module"): lower in {*sys.stdlib_module_names, "grader"},
        _("a device on Windows"): _DEVICE.fullmatch(lower),
    }
    for what, clashes in taken.items():
        if clashes:
            raise KitError(_("{name} is the name of {what}; choose another", name=name, what=what))
