"""The four things that can be released. Each returns the edited files that it left alone."""

import shlex
import zipfile
from collections.abc import Sequence
from pathlib import Path

import jinja2

from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.course.seeds import PRACTICE_SEED, SEED_FILE, ensure_secret_seed, secret_seed
from grader.errors import KitError
from grader.messages import _, language
from grader.paths import ROOT
from grader.release.folder import Record, write
from grader.release.kit import Files, released_kit, whole_kit
from grader.release.starter import starter_files

_FOLDER = Path(__file__).parent / "templates"
# GitHub's workflows use Jinja's usual braces themselves.
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_FOLDER),
    variable_start_string="<<",
    variable_end_string=">>",
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)


def students(course: Course, folder: Path, names: Sequence[str], notebook: bool) -> list[Path]:
    """Named assignments are added to those that the folder already has."""
    check_public(course, folder)
    earlier = _earlier(course, folder, "students") or Record("students", every_assignment=True)
    every = earlier.every_assignment and not names
    assignments = _chosen(course, [] if every else [*earlier.assignments, *names])
    notebook = notebook or earlier.notebook
    readme = f"README.{language()}.md"
    files = _rendered(
        {
            "README.md": readme if (_FOLDER / f"{readme}.j2").exists() else "README.md",
            "requirements.txt": "requirements.txt",
            ".gitignore": "gitignore",
            ".github/workflows/classroom.yml": "classroom.yml",
            ".github/workflows/pages.yml": "pages.yml",
        },
        assignments=assignments,
    )
    for assignment in assignments:
        # An assignment that is out keeps its form, or students would have two files for it.
        has = {form: (folder / f"{assignment.stem}.{form}").exists() for form in ("py", "ipynb")}
        as_notebook = has["ipynb"] or (notebook and not has["py"])
        files |= {n: text.encode() for n, text in starter_files(assignment, as_notebook).items()}
    kit = released_kit(course, assignments, PRACTICE_SEED)
    ensure_secret_seed(course.folder)
    record = Record("students", [it.name for it in assignments], every, notebook)
    return write(folder, record, files, kit)


def classroom50(course: Course, folder: Path, names: Sequence[str]) -> list[Path]:
    """Anyone can download a bundle, so it holds only what the students' repository does."""
    check_public(course, folder)
    kept = []
    for assignment in _chosen(course, names):
        _earlier(course, folder / assignment.name, "classroom50")
        kept += write(
            folder / assignment.name,
            Record("classroom50", [assignment.name]),
            _rendered({"autograder.py": "autograder.py"}),
            released_kit(course, [assignment], PRACTICE_SEED),
        )
    ensure_secret_seed(course.folder)
    return kept


def gradescope(course: Course, folder: Path, names: Sequence[str]) -> list[Path]:
    """Only staff can read an autograder, so it holds the answer key for the secret seed."""
    _check_private(folder)
    for assignment in _chosen(course, names):
        kit = released_kit(course, [assignment], ensure_secret_seed(course.folder))
        files = _rendered({"setup.sh": "setup.sh", "run_autograder": "run_autograder"})
        files |= {f"kit/{name}": data for name, data in kit.items()}
        folder.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(folder / f"{assignment.name}-gradescope.zip", "w") as archive:
            for name, data in files.items():
                entry = zipfile.ZipInfo(name)
                entry.create_system = 3  # Unix, or the mode is ignored
                entry.external_attr = (0o100644 if name.startswith("kit/") else 0o100755) << 16
                archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return []


def staff(course: Course, folder: Path, names: Sequence[str]) -> list[Path]:
    """The kit is on no package index, so a course folder that is not a copy of it gets one."""
    if folder.resolve() != course.folder:
        raise KitError(
            _(
                "the staff's workflow belongs in the course folder, {folder}; "
                "run `grade release . --for staff` there",
                folder=course.folder,
            )
        )
    _check_private(folder)
    has_kit = (folder / "grader").is_dir() and (folder / "reference").is_dir()
    kit = {} if has_kit or course.folder / "kit" == ROOT else whole_kit()
    assignments = _chosen(course, names)
    files = _rendered(
        {".github/workflows/grade-class.yml": "grade-class.yml"},
        assignments=assignments,
        install=shlex.join(["." if has_kit else "./kit", *_packages(course)]),
    )
    ensure_secret_seed(course.folder)
    return write(folder, Record("staff", [it.name for it in assignments]), files, kit)


def _chosen(course: Course, names: Sequence[str]) -> list[Assignment]:
    named = {course.assignment(name).name for name in names}
    chosen = [it for name, it in course.assignments().items() if name in (named or course.taught())]
    for assignment in chosen:
        if not (assignment.folder / "cases.py").exists():
            raise KitError(
                _("{name} has no cases.py; only the staff's kit can release", name=assignment.name)
            )
    return chosen


def _packages(course: Course) -> list[str]:
    return list(course.settings.get("packages", []))


def _rendered(templates: dict[str, str], **values: object) -> Files:
    return {
        path: _TEMPLATES.get_template(f"{name}.j2").render(values).encode()
        for path, name in templates.items()
    }


def _earlier(course: Course, folder: Path, audience: str) -> Record | None:
    record = Record.read(folder)
    if record and record.audience != audience:
        raise KitError(
            _(
                "{folder} holds a release for {audience}; choose another folder",
                folder=folder,
                audience=record.audience,
            )
        )
    # Releasing made a seed. Going on without it would change the rules and make a second one.
    if record and not secret_seed(course.folder):
        raise KitError(
            _(
                "{folder} was released from a course folder, and {course} has no "
                "{file}. Run this in the course folder, or put the seed back. "
                "If it is lost, write a new long, random text into that file",
                folder=folder,
                course=course.folder,
                file=SEED_FILE.as_posix(),
            )
        )
    return record


def check_public(course: Course, folder: Path) -> None:
    """Students will see all of this folder."""
    if course.folder.is_relative_to(folder.resolve()):
        raise KitError(
            _(
                "students will see all of {folder}, and the course folder, where the secret "
                "seed is kept, is in it; run `grade release DIR` from outside DIR",
                folder=folder.resolve(),
            )
        )
    secrets = [folder / SEED_FILE, folder / "reference" / "__init__.py"]
    if secret := next(filter(Path.exists, [*secrets, *folder.glob("*-gradescope.zip")]), None):
        raise KitError(_("students must not see {file}; choose another folder", file=secret))


def _check_private(folder: Path) -> None:
    for place in (folder.resolve(), *folder.resolve().parents):
        if (record := Record.read(place)) and record.audience != "staff":
            raise KitError(
                _(
                    "students can read {folder}, and this is secret; choose another folder",
                    folder=place,
                )
            )
