"""`grade verify`."""

import click
from rich.table import Table

from grader.cli.commands.options import course_option, seed_option
from grader.course.course import Course
from grader.errors import KitError
from grader.grading.verify import verify
from grader.messages import _
from grader.report.console import console

_SEVERITIES = {"central": _("central"), "ordinary": _("ordinary"), "corner": _("corner")}


@click.command()
@click.argument("names", metavar="[ASSIGNMENT]...", nargs=-1)
@seed_option
@course_option
def command(names: tuple[str, ...], seed: str | None, course: Course) -> None:
    """Staff: prove that the suites are fair and sharp.

    A misconception's row shows the form of it that scored highest.
    """
    screen, faulty = console(), []
    for assignment in [course.assignment(name) for name in names or course.folders()]:
        if not (assignment.folder / "cases.py").exists():
            raise KitError(
                _(
                    "{folder} has no cases.py; verifying needs the staff's copy",
                    folder=assignment.folder,
                )
            )
        table = Table(
            _("Solution"),
            _("Severity"),
            _("Score"),
            _("Hidden cases\nfailed"),
            _("Named"),
            "",
            box=None,
        )
        table.columns[0].overflow = "fold"
        for column in table.columns[1:4]:
            column.no_wrap = True
        for row in verify(assignment, seed):
            named = (
                _("yes") if row.diagnoses == [row.solution.split()[-1]] else " ".join(row.diagnoses)
            )
            figures = (
                _SEVERITIES.get(row.severity, ""),
                f"{row.score:g}",
                str(row.hidden_cases_failed),
                named or "-",
            )
            verdict = row.fault or (_("ok, but costs little") if row.is_cheap else _("ok"))
            table.add_row(row.solution, *figures, verdict, style="red" if row.fault else "")
            if row.fault:
                faulty.append(f"{assignment.name} ({row.solution})")
        screen.print(f"{assignment.name}: {assignment.title}", style="bold")
        screen.print(table)
    if faulty:
        raise KitError(_("not fair and sharp: {names}", names=", ".join(faulty)))
    screen.print(_("Fair and sharp."), style="bold green")
