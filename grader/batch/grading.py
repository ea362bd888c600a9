"""See that the batch folder has a result for every attempt that could count."""

import hashlib
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.batch import attempts, job
from grader.batch.adjustments import Adjustment
from grader.batch.attempts import Attempt
from grader.batch.directory import SHORTEST_ID, Directory
from grader.batch.layouts import EXTENSION, Work
from grader.batch.matching import Student
from grader.batch.people import Person
from grader.batch.policy import LatePolicy
from grader.batch.pools import Pool
from grader.batch.store import BatchFolder
from grader.course.assignment import Assignment
from grader.messages import Message, _

NOTHING = Message("batch.nothing", "Nothing was handed in.")


@dataclass(frozen=True, slots=True)
class Graded:
    work: Work | None
    digest: str


class Grading:
    def __init__(
        self,
        students: Sequence[Student],
        policy: LatePolicy,
        adjusted: Mapping[str, Adjustment],
        encoding: str | None,
    ) -> None:
        """Times that cannot be compared are refused here, before anything is graded."""
        self.students = students
        self.rule, self.encoding = policy.attempt, encoding
        self._terms = {
            (student.key, id(work)): policy.terms(work, adjusted.get(student.key, Adjustment()))
            for student in students
            for work in (None, *student.attempts)
        }
        self._directory = Directory([student.person for student in students])
        self._has_absentees = not all(student.attempts for student in students)

    def run(
        self,
        assignment: Assignment,
        pool: Pool,
        kit: bytes,
        folder: BatchFolder,
        progress: Callable[[int, int], None],
    ) -> tuple[list[list[Graded]], int]:
        """Each student's results, and how many were new. Identical work is graded once."""
        graded: list[list[Graded]] = []
        seen: set[str] = set()
        waiting = submissions = 0

        def jobs() -> Iterator[tuple[str, bytes]]:
            nonlocal waiting, submissions
            for student in self.students:
                graded.append([])
                for work, packed in self._candidates(student, assignment):
                    digest = hashlib.sha256(packed).hexdigest()[:32]
                    graded[-1].append(Graded(work, digest))
                    if digest not in seen:
                        seen.add(digest)
                        saved = folder.load(digest)
                        if not saved or saved[0].status == "grader_error":
                            waiting += 1
                            submissions += bool(work)
                            yield digest, packed
                progress(max(len(graded) - waiting, 0), len(self.students))

        for digest, result in pool.run(jobs()):
            folder.save(digest, result if isinstance(result, bytes) else _lost(kit, result))
            waiting -= 1
            progress(max(len(graded) - waiting, 0), len(self.students))
        return graded, submissions

    def _candidates(
        self, student: Student, assignment: Assignment
    ) -> Sequence[tuple[Work | None, bytes]]:
        if not student.attempts:
            return [(None, job.not_graded("missing", NOTHING))]
        functions = assignment.functions
        chosen, concerns = attempts.candidates(
            [attempts.read(work, functions, self.encoding) for work in student.attempts],
            student.person,
            self.rule,
            lambda work: self._terms[student.key, id(work)].days_late,
        )
        student.concerns += concerns
        student.doubts += chosen[-1].unopened
        if self._has_absentees and not student.unmatched:
            self._look_for_absentees(chosen[-1])
        return [(attempt.work, attempt.packed) for attempt in chosen]

    def _look_for_absentees(self, attempt: Attempt) -> None:
        """A class monitor may hand in everybody's work as their own."""
        parts = {EXTENSION.sub("", part) for path in attempt.files for part in path.split("/")}
        for label in sorted(parts):
            if label.isascii() and len(label) < SHORTEST_ID:
                continue
            match = self._directory.find(Person(label=label), groups=False)
            for student in (self.students[position] for position in match.found):
                if not (student.attempts or student.concerns or match.is_group):
                    student.may_have_work = True
                    student.concerns.append(
                        _(
                            "{work} holds {file}, which may be theirs, so no 0 is exported. "
                            "If it is, move it beside the others' work.",
                            work=attempt.work.entry,
                            file=label,
                        )
                    )


def _lost(kit: bytes, error: Exception) -> bytes:
    message = Message(
        "batch.lost",
        "The grader failed: {why}. The next run tries again.",
        why=str(error).rstrip("."),
    )
    with tempfile.TemporaryDirectory() as scratch:
        return job.Job(kit, Path(scratch))(job.not_graded("grader_error", message))
