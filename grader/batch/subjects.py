"""What a class is marked on. The pipeline is the same for code and for a quiz."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from grader.batch import job, pools, similar
from grader.batch.grading import Graded, Grading
from grader.batch.people import Person
from grader.batch.record import Row, Test
from grader.batch.store import BatchFolder
from grader.copies.pairs import Pair
from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.course.rubric import Rubric
from grader.model.case import name_of_test
from grader.model.key import Key, Lesson

Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class About:
    name: str
    title: str
    stem: str  # of the file that students hand in
    digest: str  # changes with what is right
    seed: str  # its fingerprint
    tests: list[Test]
    lessons: dict[str, dict[str, Lesson]]
    rubric: Rubric = ()
    people: Sequence[Person] = ()  # who is in the class, if no roster says


class Subject(Protocol):
    about: About

    def grade(
        self, grading: Grading, folder: BatchFolder, source: Path
    ) -> tuple[list[list[Graded]], int]:
        """Saves a result for each attempt that could count. Says how many were new."""

    def pairs(self, rows: Sequence[Row], folder: BatchFolder) -> list[Pair]: ...


class Code:
    def __init__(
        self,
        course: Course,
        assignment: Assignment,
        key: Key,
        jobs: int | None = None,
        scheduler: str | None = None,
        progress: Progress = lambda done, total: None,
        say: Callable[[str], None] = lambda news: None,
    ) -> None:
        self.course, self.assignment, self.key = course, assignment, key
        self.jobs, self.scheduler, self.progress, self.say = jobs, scheduler, progress, say
        tests = [
            Test(name_of_test(case, aspect), case.function, case.kind, points)
            for case in key.cases
            for aspect, points in case.points.items()
        ]
        names = assignment.name, assignment.written_title, assignment.name
        self.about = About(
            *names, key.digest, key.seed_fingerprint, tests, key.lessons, assignment.rubric
        )

    def grade(
        self, grading: Grading, folder: BatchFolder, source: Path
    ) -> tuple[list[list[Graded]], int]:
        checked = job.kit_version() if self.scheduler else None
        kit = job.pack_kit(self.course, self.assignment, self.key, [source, folder.path], checked)
        with (
            pools.cluster_pool(kit, self.jobs, self.scheduler, self.say)
            if self.scheduler
            else pools.local_pool(kit, self.jobs)
        ) as pool:
            return grading.run(self.assignment, pool, kit, folder, self.progress)

    def pairs(self, rows: Sequence[Row], folder: BatchFolder) -> list[Pair]:
        return similar.compare(rows, folder, self.assignment)
