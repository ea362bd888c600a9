"""`grade start`: the skeleton and the handout, written here."""

from pathlib import Path

import click

from grader.cli.commands.options import course_option
from grader.course.course import Course
from grader.errors import KitError
from grader.release.starter import starter_files


@click.command()
@click.argument("assignment")
@click.option("--notebook", is_flag=True, help="Write a Jupyter notebook instead of a script.")
@course_option
def command(assignment: str, notebook: bool, course: Course) -> None:
    """Write an assignment's skeleton and handout here."""
    for name, text in starter_files(course.assignment(assignment), notebook).items():
        try:
            with Path(name).open("x", encoding="utf-8") as file:
                file.write(text)
        except FileExistsError:
            click.echo(f"Kept {name}, which already exists.")
        except OSError as error:
            raise KitError(f"cannot write {name}: {error.strerror}") from None
        else:
            click.echo(f"Wrote {name}")
    click.echo(f"Read {assignment}.md, write your solution, then run: grade {assignment}")
