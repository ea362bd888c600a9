"""Options that several commands share."""

from pathlib import Path

import click

from grader.course import Course

NEW_FILE = click.Path(dir_okay=False, writable=True, path_type=Path)


def _read_course(context: click.Context, option: click.Parameter, folder: Path | None) -> Course:
    if folder and not (folder / "course.toml").is_file():
        raise click.BadParameter(f"{folder} has no course.toml")
    return Course.read(folder or Path.cwd())


course_folder = click.Path(exists=True, file_okay=False, path_type=Path)
COURSE_HELP = "The folder with course.toml.  [default: here, if there is one]"

course_option = click.option(
    "--course", envvar="GRADE_COURSE", type=course_folder, callback=_read_course, help=COURSE_HELP
)
seed_option = click.option(
    "--seed", envvar="GRADE_SEED", help="Generates the hidden cases.  [default: the practice seed]"
)
