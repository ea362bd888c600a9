"""`grade list`."""

import click
from rich.table import Table

from grader.cli.commands.options import course_option
from grader.course.course import Course
from grader.messages import _
from grader.report.console import console


@click.command()
@course_option
def command(course: Course) -> None:
    """List the assignments."""
    table = Table(_("Assignment"), _("Title"), _("You write"), box=None, pad_edge=False)
    table.columns[0].no_wrap = True
    for name, assignment in course.assignments().items():
        table.add_row(name, assignment.title, ", ".join(assignment.functions))
    console().print(table)
