"""The record of a class that has just been graded."""

from collections import Counter
from collections.abc import Iterator, Sequence

from grader.batch.directory import Directory
from grader.batch.grading import Graded
from grader.batch.job import SUMMARY
from grader.batch.matching import Student, unique
from grader.batch.record import HandIn, Record, Row
from grader.batch.store import BatchFolder
from grader.errors import KitError
from grader.messages import _
from grader.submission.archives import portable


def rows_of(
    students: Sequence[Student], graded: Sequence[Sequence[Graded]], folder: BatchFolder
) -> Iterator[Row]:
    taken: set[str] = set()
    for student, attempts in zip(students, graded, strict=True):
        yield Row(
            student.key,
            student.person,
            unique(portable(student.key, 60), taken),
            tuple(_hand_in(it, folder) for it in attempts),
            len(student.attempts),
            student.unmatched,
            tuple(student.concerns),
            tuple(student.doubts),
            student.may_have_work,
            student.unlisted_group,
            student.suspected,
        )


def _hand_in(graded: Graded, folder: BatchFolder) -> HandIn:
    if not (saved := folder.load(graded.digest, SUMMARY)):
        raise KitError(
            _("A result has gone from {folder}. Run `grade batch` again.", folder=folder.path)
        )
    if not (work := graded.work):
        return HandIn(graded.digest, saved[0])
    return HandIn(graded.digest, saved[0], work.entry, work.submitted, work.late, work.owner)


def renamed(before: Record | None, rows: Sequence[Row]) -> dict[str, str]:
    """A roster gives students other keys than a download alone did. Their marks must follow."""
    if not before:
        return {}
    keys, found = {row.key for row in rows}, dict(before.renamed)
    if gone := [row for row in before.rows if row.key not in keys]:
        directory = Directory([row.person for row in rows])
        holders = Counter(row.hand_ins[-1].owner for row in rows)
        by_work = {it: row.key for row in rows if holders[it := row.hand_ins[-1].owner] == 1 and it}
        sharers = Counter(row.hand_ins[-1].owner for row in before.rows)
        for row in gone:
            work, match = row.hand_ins[-1].owner, directory.find(row.person, groups=False)
            if match.certain and len(match.found) == 1:
                found[row.key] = rows[match.found[0]].key
            elif work in by_work and sharers[work] == 1:
                found[row.key] = by_work[work]
    followed = {old: new if new in keys else found.get(new, new) for old, new in found.items()}
    return {old: new for old, new in followed.items() if old not in keys}
