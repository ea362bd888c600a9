"""`grade release`: the students' repository, and what each CI platform needs."""

from pathlib import Path

import click

from grader.cli.commands.options import course_option
from grader.course.course import Course
from grader.course.seeds import SEED_FILE
from grader.errors import KitError
from grader.report.console import console

_DONE = {
    "students": "Wrote the students' repository to {}. Push it as a template repository.",
    "classroom50": "Wrote a bundle per assignment to {}. Each goes in CLASSROOM/autograders/.",
    "gradescope": "Wrote an autograder zip per assignment to {}. They hold secret answers.",
    "staff": "Wrote the workflow to {}. Keep this repository private, and give it the seed:\n"
    f"  gh secret set GRADE_SEED < {SEED_FILE.as_posix()}",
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
        raise click.UsageError("--notebook is for the students' repository; all graders take both.")
    if str(folder) in course.folders() and not folder.exists():
        raise click.UsageError(f"{folder} is an assignment. Name the folder to write to first.")
    had_seed = (course.folder / SEED_FILE).exists()
    try:
        with console(stderr=True).status("Building answer keys, a few seconds each"):
            if audience == "students":
                kept = targets.students(course, folder, names, notebook)
            else:
                kept = getattr(targets, audience)(course, folder, names)
    except OSError as error:
        raise KitError(f"cannot release to {folder}: {error}") from None
    lines = [f"Kept {file}, which has been edited." for file in kept]
    if audience == "students" and (record := Record.read(folder)):
        lines += [
            f"{name} is out as a script already. For a notebook, delete {name}.py there first."
            for name in names or record.assignments
            if notebook and not (folder / f"{name}.ipynb").exists()
        ]
        lines.append(f"Assignments: {', '.join(record.assignments)}")
    rules = course.folder / "course.toml" if course.configured else "the defaults (no course.toml)"
    lines += [f"Rules: {rules}", _DONE[audience].format(folder.resolve())]
    if not had_seed:
        lines.append(f"Created the secret seed for marks, {course.folder / SEED_FILE}. Back it up.")
    console().print("\n".join(lines), soft_wrap=True)
