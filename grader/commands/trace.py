"""`grade trace`: the expected run on a public case, step by step."""

import click
from rich.table import Table

from grader.commands.options import course_option
from grader.course import Course
from grader.keys.store import key_for
from grader.report.console import console
from grader.report.rows import cells, headings
from grader.steps import steps_of


@click.command()
@click.argument("name", metavar="ASSIGNMENT")
@click.argument("case_name", metavar="[CASE]", required=False)
@course_option
def command(name: str, case_name: str | None, course: Course) -> None:
    """Show the expected run on a public case, or list the cases."""
    assignment, screen = course.assignment(name), console()
    key = key_for(assignment)
    if case_name is None:
        listing = Table("Case", "Function", "Shows", box=None, pad_edge=False)
        for case in key.cases:
            if not case.hidden:
                listing.add_row(case.name, case.function, case.kind)
        screen.print(listing)
        return
    case = key.public_case(case_name)
    run, pointers = next(iter(case.expected.values())), assignment.functions[case.function].pointers
    screen.print(f"{case.name}: {case.kind}", style="bold")
    screen.print("\n".join(case.describe()), end="\n\n")
    if steps := steps_of(run, case.problem, pointers):
        names = headings(steps, pointers)
        table = Table("Pass", *names, "Expands", box=None, pad_edge=False)
        for number, step in enumerate(steps, 1):
            table.add_row(str(number), *cells(step, len(names), pointers))
        screen.print(table)
    screen.print(f"\nResult: {run.result!r}")
