"""A course: the shipped assignments and the course folder's own, as its course.toml sets them."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time
from pathlib import Path
from typing import Any

from grader.course import own_problem
from grader.course.assignment import Assignment
from grader.course.settings import known_language, read_toml, released_settings
from grader.errors import KitError
from grader.messages import _
from grader.paths import SHIPPED
from grader.text import use_encodings

_MARKS = ("assignment.toml", own_problem.FILE)  # of an assignment's folder
QUIZ = "-quiz"  # after an assignment's name, in its quiz's batch folder and weight
# These hold for every assignment. Other conventions are an assignment's own switches.
CONVENTIONS = {"textbook": ["nilsson", "aima", "cs188", "any"], "tables": ["required", "optional"]}


@dataclass(frozen=True)
class Course:
    folder: Path
    settings: dict[str, Any] = field(default_factory=dict)
    # A folder is a course folder only if it has a course.toml. Otherwise nothing in it is read.
    configured: bool = False

    def __post_init__(self) -> None:
        """A process serves one course at a time, be it a command or a batch's worker."""
        try:
            use_encodings(self.setting("encodings") or ())
        except KitError as error:
            raise KitError(f"{self.folder / 'course.toml'}: encodings: {error}") from None

    @classmethod
    def read(cls, folder: Path) -> "Course":
        folder = folder.resolve()
        if not (folder / "course.toml").is_file():
            return cls(folder)
        course = cls(folder, read_toml(folder / "course.toml", "course"), configured=True)
        course._check()
        return course

    def setting(self, name: str) -> Any:
        """The course's own, or else the one that this copy of the kit was released with."""
        return self.settings.get(name) or released_settings().get(name)

    def folders(self) -> dict[str, Path]:
        roots = [SHIPPED, self.folder / "assignments"] if self.configured else [SHIPPED]
        files = (it for root in roots for name in _MARKS for it in root.glob(f"*/{name}"))
        found = {it.parent.name: it.parent for it in files}
        return {name: found[name] for name in sorted(found, key=natural_order)}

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
            raise KitError(_no_assignment(name, folders))
        own, switches = (
            self.settings.get("assignments", {}).get(name, {}),
            self.settings.get("conventions", {}),
        )
        assignment = own_problem.read_folder(folders[name]).adjusted(switches, own)
        extra = self.folder / "cases" / f"{name}.py"
        return replace(
            assignment,
            extra_cases=extra if self.configured and extra.exists() else None,
            due=self._due(name),
            late=self.settings.get("late", {}) | own.get("late", {}),
        )

    def _due(self, name: str) -> str:
        """As a handout gives it, in a form that every language reads alike."""
        due = self.settings.get("assignments", {}).get(name, {}).get("due", "")
        due = due or released_settings().get("due", {}).get(name, "")
        if isinstance(due, date) and not isinstance(due, datetime):
            due = datetime.combine(due, time(23, 59))
        if not isinstance(due, datetime):
            return str(due)
        zone = due.tzname() or self.settings.get("timezone")
        return f"{due:%Y-%m-%d %H:%M}" + (f" ({zone})" if zone else "")

    def _check(self) -> None:
        file, assignments = self.folder / "course.toml", self.assignments()
        for name in self.settings.get("assignments", {}):
            if name not in assignments:
                raise KitError(f"{file}: {_no_assignment(name, assignments)}")
        weights = self.settings.get("term", {}).get("weights", {})
        for name, weight in weights.items():
            if name.removesuffix(QUIZ) not in assignments:
                raise KitError(f"{file}: [term] weights: {_no_assignment(name, assignments)}")
            if not math.isfinite(weight):
                raise KitError(f"{file}: [term] weights: {name} = {weight}")
        try:
            known_language(self.settings.get("language", "en"))
        except KitError as error:
            raise KitError(f"{file}: {error}") from None
        for cases in (self.folder / "cases").glob("*.py"):
            meant = re.sub(r"[\W_]", "", cases.stem).lower()
            if cases.stem not in assignments and meant in assignments:
                raise KitError(
                    _("{file} would be ignored; rename it {name}.py", file=cases, name=meant)
                )
        choices = {s: it for each in assignments.values() for s, it in each.choices.items()}
        choices |= CONVENTIONS
        for switch, value in self.settings.get("conventions", {}).items():
            if switch not in choices:
                known = ", ".join(choices)
                raise KitError(
                    _(
                        "{file}: unknown convention {name}; there are {known}",
                        file=file,
                        name=repr(switch),
                        known=known,
                    )
                )
            if value not in choices[switch]:
                known = ", ".join(map(repr, choices[switch]))
                raise KitError(
                    _(
                        "{file}: {switch} cannot be {value}; it is one of {known}",
                        file=file,
                        switch=switch,
                        value=repr(value),
                        known=known,
                    )
                )


def _no_assignment(name: str, known: Iterable[str]) -> str:
    return _(
        "there is no assignment {name}; there are {known}", name=repr(name), known=", ".join(known)
    )


def natural_order(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name)
