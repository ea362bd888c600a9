"""Options that several commands share."""

from functools import partial
from pathlib import Path

import click

from grader.course import Course
from grader.errors import KitError

NEW_FILE = click.Path(dir_okay=False, writable=True, path_type=Path)


def read_course(named: Path | None) -> Course:
    if named and not (named / "course.toml").is_file():
        raise KitError(f"{named} has no course.toml")
    return Course.read(named or Path.cwd())


course_folder_option = partial(
    click.option,
    "--course",
    envvar="GRADE_COURSE",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder with course.toml.  [default: here, if there is one]",
)
course_option = course_folder_option(callback=lambda context, option, named: read_course(named))
seed_option = click.option(
    "--seed", envvar="GRADE_SEED", help="Generates the hidden cases.  [default: the practice seed]"
)
