"""`grade start`: the skeleton and the handout, written here."""

from pathlib import Path

import click

from grader.cli.commands.options import course_option
from grader.course.course import Course
from grader.errors import KitError
from grader.messages import _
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
            click.echo(_("Kept {name}, which already exists.", name=name))
        except OSError as error:
            raise KitError(_("cannot write {name}: {why}", name=name, why=error.strerror)) from None
        else:
            click.echo(_("Wrote {name}", name=name))
    click.echo(
        _(
            "Read {assignment}.md, write your solution, then run: grade {assignment}",
            assignment=assignment,
        )
    )
