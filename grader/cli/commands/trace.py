"""`grade trace`: the right run on a public case or on a problem of one's own, step by step."""

from pathlib import Path

import click
import rich.table

from grader.cli.commands.options import NEW_FILE, check_report_file, course_option
from grader.cli.progress import key_with_progress
from grader.course.course import Course
from grader.errors import KitError
from grader.exercises.lecture import own_run, public_run, result_line
from grader.messages import N_, _
from grader.model.table import Table
from grader.report.console import console, printable
from grader.report.table import latex, markdown, pointers_for, table_of

_FORMATS = click.Choice(["text", "markdown", "latex"], case_sensitive=False)
_TIES = click.Choice(["older", "newer"], case_sensitive=False)


@click.command(context_settings={"show_default": True})
@click.argument("name", metavar="ASSIGNMENT")
@click.argument("source", metavar="[CASE | FILE]", required=False)
@click.option("--format", "style", type=_FORMATS, default="text", help="Of the table.")
@click.option("--html", type=NEW_FILE, help="Also write a page that replays the run.")
@click.option("--ties", type=_TIES, default="older", help="Which of two equal nodes goes first.")
@click.option("--function", help="The search to run on FILE.  [default: the assignment's first]")
@course_option
def command(
    name: str,
    source: str | None,
    style: str,
    html: Path | None,
    ties: str,
    function: str | None,
    course: Course,
) -> None:
    """Show the right run on a public case or on a graph in FILE, or list the cases.

    \b
    A FILE looks like this:
      start: S
      goal: G
      S -> A 2
      A -- G 3      # both ways
      h: S 4, A 2
    """
    assignment = course.assignment(name)
    key = key_with_progress(assignment)
    public = {case.name: case for case in key.cases if not case.hidden}
    if source is None:
        if html:
            raise KitError(
                _("--html needs a case or a file; `grade trace {name}` lists the cases", name=name)
            )
        rows = [[case.name, case.function, _(case.kind)] for case in public.values()]
        _print(Table([_("Case"), _("Function"), _("Shows")], rows))
        return
    if html:
        check_report_file(html)
        if html.resolve() == Path(source).resolve():
            raise KitError(
                _("{file} would be overwritten by the report; choose another name", file=html)
            )
    if case := public.get(source):
        if function not in (None, case.function):
            message = N_("{case} is a case of {own}, not of {function}")
            raise KitError(_(message, case=source, own=case.function, function=function))
        run = public_run(assignment, case, ties)
    elif Path(source).is_file():
        case, run, warnings = own_run(assignment, key, Path(source), function, ties)
        for warning in warnings:
            console(stderr=True).print(_("Warning: {text}", text=warning), soft_wrap=True)
    else:
        message = N_("{source} is no file and no public case; {name} has {cases}")
        raise KitError(_(message, source=repr(source), name=name, cases=", ".join(public)))
    pointers = pointers_for(assignment, case)
    table, result = table_of(case, run, pointers), result_line(case, run, pointers)
    if style == "text":
        console().print(f"{case.name}: {_(case.kind)}", style="bold")
        console().print("\n".join(case.describe()), end="\n\n")
        _print(table)
        console().print(f"\n{result}", soft_wrap=True)
    else:
        # For a document, so UTF-8 whatever the console's code page.
        click.echo(printable((markdown if style == "markdown" else latex)(table, result)).encode())
    if html:
        from grader.report.html import lecture_page

        html.parent.mkdir(parents=True, exist_ok=True)
        html.write_text(lecture_page(assignment, key, case, run), encoding="utf-8")


def _print(table: Table) -> None:
    columns = (rich.table.Column(heading, overflow="fold") for heading in table.headings)
    shown = rich.table.Table(*columns, box=None, pad_edge=False)
    for row in table.rows:
        shown.add_row(*row)
    if table.rows:
        console().print(shown)
