"""What grading found out about a class. With the ledger, it is all that marks are made from."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass, field
from datetime import datetime
from decimal import Decimal

from grader.batch.job import Summary
from grader.batch.people import Person
from grader.batch.policy import LatePolicy
from grader.batch.roster import CanvasColumn
from grader.copies.pairs import Pair
from grader.course.rubric import Rubric
from grader.model.key import Lesson

VERSION = 1
# A released repository has files of these names in it.
GIVEN = re.compile(r"(readme|assignment\d+|cs188)(\.\w+)?\.md", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Charged:
    """What a folder with no record took off for lateness. It holds until a time is changed."""

    due: datetime | None
    days_late: int | None
    percent_off: Decimal
    time_unknown: bool


@dataclass(frozen=True, slots=True)
class HandIn:
    """An attempt that could count. A student with no work has one too, with no entry."""

    digest: str
    summary: Summary
    entry: str = ""
    submitted: datetime | None = None
    late: bool | None = None
    # Equal for a group's members, who share the work.
    owner: str = ""
    charged: Charged | None = None


@dataclass(frozen=True, slots=True)
class Report:
    path: str  # in the batch folder
    digest: str


@dataclass(frozen=True, slots=True)
class Row:
    """A student, or work that matched none. The fields are as in `matching.Student`."""

    key: str
    person: Person
    folder: str
    hand_ins: tuple[HandIn, ...]
    attempts: int = 0
    unmatched: bool = False
    concerns: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    may_have_work: bool = False
    unlisted_group: str = ""
    suspected: str = ""
    reports: tuple[Report, ...] = ()
    # Why a report that they may have handed in is not among these.
    reports_refused: str = ""


@dataclass(frozen=True, slots=True)
class Test:
    name: str
    function: str
    kind: str
    points: float


@dataclass(frozen=True)
class StaffFile:
    name: str
    data: bytes


@dataclass(frozen=True)
class Platforms:
    """What it takes to send marks back."""

    canvas: CanvasColumn
    roster: StaffFile | None = None
    moodle: StaffFile | None = None
    moodle_columns: dict[str, int] = field(default_factory=dict)
    encoding: str | None = None


@dataclass(frozen=True)
class Record:
    name: str
    title: str
    rows: list[Row]
    tests: list[Test]
    lessons: dict[str, dict[str, Lesson]]  # by function, then by id
    platforms: Platforms
    policy: LatePolicy
    rubric: Rubric = ()
    seed: str = ""  # its fingerprint
    edition: str = ""
    language: tuple[str, bool] = ("en", False)
    notices: Sequence[str] = ()
    pairs: Sequence[Pair] = ()
    # Students' earlier keys, as before a roster was given, and their present ones.
    renamed: dict[str, str] = field(default_factory=dict)
    # Every assignment of the course, with what else it is called.
    titles: dict[str, list[str]] = field(default_factory=dict)
    weights: dict[str, float] = field(default_factory=dict)
    graded_at: str = ""
    version: int = VERSION

    @property
    def rules(self) -> str:
        """Changes with whatever stands between a score and a mark, for the whole class."""
        weights = [(part.name, float(part.weight)) for part in self.rubric]
        late = [
            str(it if isinstance(it, datetime | str | None) else float(it))
            for it in astuple(self.policy)
        ]
        return hashlib.sha256(repr((weights, late)).encode()).hexdigest()[:8]
