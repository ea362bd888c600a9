"""A course: the shipped assignments and the course folder's own, as its course.toml sets them."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from grader.course.assignment import Assignment
from grader.course.settings import read_toml
from grader.errors import KitError
from grader.paths import SHIPPED

# These hold for every assignment. Other conventions are an assignment's own switches.
CONVENTIONS = {"textbook": ["nilsson", "aima", "cs188", "any"], "tables": ["required", "optional"]}


@dataclass(frozen=True)
class Course:
    folder: Path
    settings: dict[str, Any] = field(default_factory=dict)
    # A folder is a course folder only if it has a course.toml. Otherwise nothing in it is read.
    configured: bool = False

    @classmethod
    def read(cls, folder: Path) -> "Course":
        folder = folder.resolve()
        if not (folder / "course.toml").is_file():
            return cls(folder)
        course = cls(folder, read_toml(folder / "course.toml", "course"), configured=True)
        course._check()
        return course

    def folders(self) -> dict[str, Path]:
        roots = [SHIPPED, self.folder / "assignments"] if self.configured else [SHIPPED]
        found = {f.parent.name: f.parent for root in roots for f in root.glob("*/assignment.toml")}
        return {name: found[name] for name in sorted(found, key=_natural_order)}

    def assignments(self) -> dict[str, Assignment]:
        return {name: self.assignment(name) for name in self.folders()}

    def taught(self) -> list[str]:
        """The names that a command means when it is given none."""
        listed = self.settings.get("assignments", {})
        each = self.assignments().items()
        return [name for name, it in each if not it.on_request or name in listed]

    def assignment(self, name: str) -> Assignment:
        folders = self.folders()
        if name not in folders:
            raise KitError(f"there is no assignment {name!r}; there are {', '.join(folders)}")
        assignment = Assignment.read(folders[name]).adjusted(
            self.settings.get("conventions", {}), self.settings.get("assignments", {}).get(name, {})
        )
        extra = self.folder / "cases" / f"{name}.py"
        return replace(
            assignment, extra_cases=extra if self.configured and extra.exists() else None
        )

    def _check(self) -> None:
        file, assignments = self.folder / "course.toml", self.assignments()
        for name in self.settings.get("assignments", {}):
            if name not in assignments:
                known = ", ".join(assignments)
                raise KitError(f"{file}: there is no assignment {name!r}; there are {known}")
        for cases in (self.folder / "cases").glob("*.py"):
            meant = re.sub(r"[\W_]", "", cases.stem).lower()
            if cases.stem not in assignments and meant in assignments:
                raise KitError(f"{cases} would be ignored; rename it {meant}.py")
        choices = {s: it for each in assignments.values() for s, it in each.choices.items()}
        choices |= CONVENTIONS
        for switch, value in self.settings.get("conventions", {}).items():
            if switch not in choices:
                known = ", ".join(choices)
                raise KitError(f"{file}: unknown convention {switch!r}; there are {known}")
            if value not in choices[switch]:
                known = ", ".join(map(repr, choices[switch]))
                raise KitError(f"{file}: {switch} cannot be {value!r}; it is one of {known}")


def _natural_order(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name)
