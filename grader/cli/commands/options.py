"""Options that several commands share."""

from functools import partial
from pathlib import Path

import click

from grader.course.course import Course
from grader.errors import KitError
from grader.messages import _

_SCORE_STARTS = [(b'{%b "schema_version"' % it)[:15] for it in (b"\n", b"\r\n")]
NEW_FILE = click.Path(dir_okay=False, writable=True, path_type=Path)


def read_course(named: Path | None) -> Course:
    if named and not (named / "course.toml").is_file():
        raise KitError(_("{folder} has no course.toml", folder=named))
    return Course.read(named or Path.cwd())


course_folder_option = partial(
    click.option,
    "--course",
    envvar="GRADE_COURSE",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder with course.toml.  [default: here, if there is one]",
)
course_option = course_folder_option(callback=lambda context, option, named: read_course(named))


def _not_blank(context: click.Context, option: click.Parameter, seed: str | None) -> str | None:
    """`--seed "$(cat FILE)"` is blank if the file is missing, and must not mean "practice"."""
    if seed is not None and not seed.strip():
        raise click.BadParameter(_("it is empty. If it comes from a file, is that file here?"))
    return seed


any_seed_option = partial(click.option, "--seed", envvar="GRADE_SEED", callback=_not_blank)
seed_option = any_seed_option(help="Generates the hidden cases.  [default: the practice seed]")


def check_report_file(file: Path) -> None:
    """A report may replace an earlier report, but no code, handout or other work."""
    is_work = file.suffix.lower() in (".py", ".ipynb")
    if file.is_file() and file.suffix.lower() not in (".html", ".htm", ".json"):
        with file.open("rb") as old:
            is_work |= old.read(15) not in (b"", b"<!doctype html>", *_SCORE_STARTS)
    if is_work:
        raise KitError(
            _("{file} would be overwritten by the report; choose another name", file=file)
        )
