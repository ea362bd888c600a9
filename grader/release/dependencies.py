"""Which of the kit's libraries students get, and what to say when one is missing."""

import re
import tomllib
from importlib import metadata

from grader.errors import KitError
from grader.messages import _, joined
from grader.paths import ROOT

DISTRIBUTION = "search-grader"
STAFF = "staff"  # a released kit's extra, which has every dependency that is not listed below
# Each needs a wheel for every common platform: tests/test_dependencies.py checks.
FOR_STUDENTS = {
    "chardet",
    "click",
    "fastjsonschema",
    "jinja2",
    "nbformat",
    "packaging",
    "platformdirs",
    "psutil",
    "pytest",
    "pytest-json-report",
    "rich",
    "seccompy",
}
_FOR_STAFF = re.compile(rf"""\s*(;|and)\s*extra == ['"]{STAFF}['"]""")


def declared() -> tuple[str, list[str]]:
    """The version, and all that staff need. An editable install's metadata can be out of date."""
    if (file := ROOT / "pyproject.toml").is_file():
        project = tomllib.loads(file.read_text(encoding="utf-8")).get("project", {})
        if project.get("name") == DISTRIBUTION:
            extras = project.get("optional-dependencies", {})
            return project["version"], project["dependencies"] + extras.get(STAFF, [])
    installed = metadata.distribution(DISTRIBUTION)
    lines = (_FOR_STAFF.sub("", it) for it in installed.requires or [])
    return installed.version, [it for it in lines if "extra ==" not in it]


def split(requirements: list[str]) -> tuple[list[str], list[str]]:
    """The students', and the rest."""
    students = [it for it in requirements if _name(it) in FOR_STUDENTS]
    return students, [it for it in requirements if it not in students]


def require(*, staff: bool) -> None:
    """Raises KitError, with the command to run, if a library is missing or too old."""
    own, others = ([it for it in part if not _is_met(it)] for part in split(declared()[1]))
    if not (missing := own + others * staff):
        return
    names = ", ".join(map(_name, missing))
    if own:
        why = _("the kit needs libraries that are missing or too old: {names}.", names=names)
    else:
        why = _("this needs libraries that only staff get: {names}.", names=names)
    # Double quotes work in every shell.
    quoted = " ".join(f'"{it.partition(";")[0].strip()}"' for it in missing)
    advice = _("Install them with: {command}", command=f"python -m pip install {quoted}")
    raise KitError(joined([why, advice], "\n"))


def _name(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement)[0].lower().replace("_", "-")


def _is_met(line: str) -> bool:
    from packaging.requirements import Requirement

    wanted = Requirement(line)
    if wanted.marker and not wanted.marker.evaluate():
        return True
    try:
        return wanted.specifier.contains(metadata.version(wanted.name), prereleases=True)
    except metadata.PackageNotFoundError:
        return False
