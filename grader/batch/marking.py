"""From what grading found and what people decided, to the class's marks. It touches no file."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from statistics import mean
from typing import NamedTuple

from grader.batch import similar
from grader.batch.decisions import OWNER, PAIR, PART, Decided
from grader.batch.ledger import Entry, standing
from grader.batch.marks import Mark, counted_scores, mark_of
from grader.batch.notices import class_notices, some
from grader.batch.record import Record, Row
from grader.messages import _, ngettext

_NOTHING = Decided()


class Tally(NamedTuple):
    mean: Decimal | None
    unmarked: int
    concerned: int
    conflicts: int
    pairs: int


class Marking:
    def __init__(self, record: Record, entries: Sequence[Entry]) -> None:
        self.record = record
        rows = {row.key: row for row in record.rows}
        self.history = _by_student(entries, record.renamed)
        # By the key of unmatched work, the student whose it was said to be.
        self.owners = {
            key: record.renamed.get(owner, owner)
            for key, row in rows.items()
            if row.unmatched and (owner := self._decided(key).values.get(OWNER))
            if record.renamed.get(owner, owner) in rows
        }
        given = {rows[key].hand_ins[-1].entry for key in self.owners}
        for key, owner in self.owners.items():
            rows[owner] = _with_work(rows[owner], rows[key])
            marked = [it for it in self.history[key] if it.field.startswith(PART)]
            self.history[owner] = [*self.history[owner], *marked]
        self.decisions = {key: self._decided(key) for key in rows}
        self.marks = [
            mark_of(
                replace(row, suspected="") if row.suspected in given else row,
                self.decisions[key],
                record.policy,
                record.rubric,
            )
            for key, row in rows.items()
            if key not in self.owners
        ]
        self.by_key = {mark.student.key: mark for mark in self.marks}
        owned = {key: self.by_key[owner] for key, owner in self.owners.items()}
        self.flags = similar.flags(record.pairs, self.by_key | owned)

    def _decided(self, key: str) -> Decided:
        return Decided.of(standing(entries)) if (entries := self.history.get(key)) else _NOTHING

    @cached_property
    def tally(self) -> Tally:
        scores = counted_scores(self.marks)
        return Tally(
            mean(scores) if scores else None,
            sum(bool(mark.unmarked) for mark in self.marks),
            sum(bool(mark.concerns) for mark in self.marks),
            sum(bool(mark.decided.conflicts) for mark in self.marks),
            sum(flag.is_open for flag in self.flags),
        )

    def group_of(self, mark: Mark) -> list[Mark]:
        """The others who handed in this work."""
        owner = mark.hand_in.owner
        return [it for it in self.marks if owner and it.hand_in.owner == owner and it is not mark]

    def notices(self) -> Iterator[str]:
        yield from self.record.notices
        yield from class_notices(self.marks, self.record.name, self.record.policy)
        gone = (key for key in self.history if key not in self.decisions)
        if gone_with_marks := [key for key in gone if _has_marks(self._decided(key))]:
            yield _(
                "Marks are kept for {students}, who are not in the last download or roster.",
                students=some(gone_with_marks),
            )
        if count := self.tally.pairs:
            yield ngettext(
                "{count} pair of submissions is much alike; similar.csv lists it.",
                "{count} pairs of submissions are much alike; similar.csv lists them.",
                count,
            )


def _has_marks(decided: Decided) -> bool:
    return bool(decided.parts or decided.adjustment.texts())


def _by_student(entries: Sequence[Entry], renamed: Mapping[str, str]) -> dict[str, list[Entry]]:
    found = defaultdict(list)
    for entry in entries:
        if entry.field.startswith(PAIR) and (other := renamed.get(entry.field.removeprefix(PAIR))):
            entry = replace(entry, field=PAIR + other)
        found[renamed.get(entry.student, entry.student)].append(entry)
    return found


def _with_work(row: Row, work: Row) -> Row:
    """Its code counts in place of the student's own. A report alone is added to theirs."""
    own, other = row.person, work.person
    counts = work.hand_ins[-1].summary.found_code or not row.attempts
    return replace(
        row,
        person=replace(own, canvas=own.canvas or other.canvas, moodle=own.moodle or other.moodle),
        hand_ins=work.hand_ins if counts else row.hand_ins,
        attempts=row.attempts + work.attempts,
        concerns=() if counts else row.concerns,
        doubts=work.doubts if counts else row.doubts,
        reports=work.reports + row.reports,
    )
