"""`grade release`: the students' repository, and what each CI platform needs."""

from pathlib import Path

import click

from grader.cli.commands.options import course_option
from grader.course.course import Course
from grader.course.seeds import SEED_FILE
from grader.errors import KitError
from grader.messages import N_, _
from grader.report.console import console

_DONE = {
    "students": N_("Wrote the students' repository to {folder}. Push it as a template repository."),
    "classroom50": N_(
        "Wrote a bundle per assignment to {folder}. Each goes in CLASSROOM/autograders/."
    ),
    "gradescope": N_(
        "Wrote an autograder zip per assignment to {folder}. They hold secret answers."
    ),
    "staff": N_(
        "Wrote the workflow to {folder}. Keep this repository private, and give it the seed:\n"
        "  gh secret set GRADE_SEED < {seed}"
    ),
}


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.argument("names", metavar="[ASSIGNMENT]...", nargs=-1)
@click.option(
    "--for",
    "audience",
    type=click.Choice(list(_DONE)),
    default="students",
    show_default=True,
    help="Write a platform's bundles, or the staff's grading workflow, instead.",
)
@click.option("--notebook", is_flag=True, help="Give students notebooks instead of scripts.")
@course_option
def command(
    folder: Path, names: tuple[str, ...], audience: str, notebook: bool, course: Course
) -> None:
    """Staff: write the students' repository.

    Without names, a new DIR gets every assignment. Releasing again updates the kit, adds the
    named assignments, and keeps any file that has been edited.
    """
    from grader.release import targets
    from grader.release.folder import Record

    if notebook and audience != "students":
        raise click.UsageError(
            _("--notebook is for the students' repository; all graders take both.")
        )
    if str(folder) in course.folders() and not folder.exists():
        raise click.UsageError(
            _("{name} is an assignment. Name the folder to write to first.", name=folder)
        )
    had_seed = (course.folder / SEED_FILE).exists()
    try:
        with console(stderr=True).status(_("Building answer keys, a few seconds each")):
            if audience == "students":
                kept = targets.students(course, folder, names, notebook)
            else:
                kept = getattr(targets, audience)(course, folder, names)
    except OSError as error:
        raise KitError(
            _("cannot release to {folder}: {error}", folder=folder, error=error)
        ) from None
    lines = [_("Kept {file}, which has been edited.", file=file) for file in kept]
    if audience == "students" and (record := Record.read(folder)):
        lines += [
            _(
                "{name} is out as a script already. For a notebook, delete {name}.py there first.",
                name=name,
            )
            for name in names or record.assignments
            if notebook and not (folder / f"{name}.ipynb").exists()
        ]
        lines.append(_("Assignments: {names}", names=", ".join(record.assignments)))
    if course.configured:
        lines.append(_("Rules: {file}", file=course.folder / "course.toml"))
    else:
        lines.append(_("Rules: the defaults (no course.toml)"))
    lines.append(_(_DONE[audience], folder=folder.resolve(), seed=SEED_FILE.as_posix()))
    if not had_seed:
        lines.append(
            _(
                "Created the secret seed for marks, {file}. Back it up.",
                file=course.folder / SEED_FILE,
            )
        )
    console().print("\n".join(lines), soft_wrap=True)
