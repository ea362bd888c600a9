"""Keeps the adjustments file and the ledger in step. An edit of either reaches the other."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from grader.batch import tables
from grader.batch.adjustments import FIELDS, AdjustmentsFile, Cells
from grader.batch.decisions import Decided
from grader.batch.ledger import Entry, Ledger
from grader.batch.marks import digest_of
from grader.batch.record import Record
from grader.batch.store import ADJUSTMENTS, BLANK, BatchFolder
from grader.errors import KitError
from grader.messages import _

Decisions = Mapping[str, Decided]


class Adjustments:
    def __init__(self, folder: BatchFolder, record: Record) -> None:
        self.folder, self.record = folder, record
        self.people = {row.key: row.person for row in record.rows}
        self.path: Path = folder.adjustments() or folder.path / ADJUSTMENTS
        self.is_own = self.path.resolve() == (folder.path / ADJUSTMENTS).resolve()
        self.is_gone = not self.path.exists()
        self.file = self._parse(BLANK if self.is_gone else tables.read_bytes(self.path))

    def _parse(self, data: bytes) -> AdjustmentsFile:
        record = self.record
        about = record.name, record.titles, record.platforms.encoding, record.renamed
        return AdjustmentsFile(self.path.name, data, self.people, *about)

    @property
    def notices(self) -> Sequence[str]:
        if not self.folder.passes_over_own(self.path):
            return self.file.notices
        return [
            *self.file.notices,
            _("adjustments.csv is not read, since {file} is.", file=self.path),
        ]

    def take_edits(self, ledger: Ledger, decide: Callable[[], Decisions]) -> None:
        """`decide` gives what the ledger says now."""
        cells = self.file.cells()
        if self.is_gone:  # Deleting the file undoes what was typed into it, and nothing else.
            by_hand = {
                (key, name): text
                for key, decided in decide().items()
                for name, text in decided.values.items()
                if name in FIELDS and decided.standing[name][-1].who != ADJUSTMENTS
            }
            cells |= by_hand
        note_edits(ledger, self.record, cells, decide, self.path.name)

    def give_edits(self, ledger: Ledger, decisions: Decisions) -> None:
        cells = self.file.cells()
        changes = {
            (key, name): text
            for key, decided in decisions.items()
            for name in FIELDS
            if name in decided.standing and name not in decided.conflicts and key in self.people
            if cells.get((key, name))
            not in (text := decided.values.get(name), text and tables.as_text(text))
        }
        if not self.is_own:
            self._refuse_to_differ([place for place in changes if place in cells])
        elif changes or self.is_gone:
            changed = self._parse(data := self.file.changed(changes))
            self.folder.write(ADJUSTMENTS, data)
            self.file, self.is_gone = changed, False
            ledger.note_adjustments(_with_the_absent(ledger, self.record, changed.cells()))

    def _refuse_to_differ(self, places: Sequence[tuple[str, str]]) -> None:
        """A file of staff's own may serve a whole course, so it is never written."""
        for student, column in places:
            raise KitError(
                _(
                    "{file} gives {student} another {column}. Change it there.",
                    file=self.path,
                    student=student,
                    column=column,
                )
            )


def note_edits(
    ledger: Ledger, record: Record, cells: Cells, decide: Callable[[], Decisions], who: str
) -> None:
    """An entry for each cell that is not as it was when the file was last read."""
    before, cells = _last_read(ledger, record), _with_the_absent(ledger, record, cells)
    edited = sorted(it for it in before.keys() | cells.keys() if before.get(it) != cells.get(it))
    decisions = decide() if edited else {}
    for key, name in edited:
        text, decided = cells.get((key, name)), decisions.get(key, Decided())
        if name in decided.conflicts or decided.values.get(name) != text:
            # Two markers' copies of one line are then one entry.
            same = digest_of([record.name, key, name, repr(text), *sorted(decided.seen(name))])
            ledger.add([Entry(record.name, key, name, text, who, "", decided.seen(name), id=same)])
    ledger.note_adjustments(cells)


def _last_read(ledger: Ledger, record: Record) -> Cells:
    each = ledger.adjustments().items()
    return {(record.renamed.get(key, key), name): text for (key, name), text in each}


def _with_the_absent(ledger: Ledger, record: Record, cells: Cells) -> Cells:
    """The line of a student who is not in this download cannot be read, but is not deleted."""
    keys = {row.key for row in record.rows}
    return {
        it: text for it, text in _last_read(ledger, record).items() if it[0] not in keys
    } | cells
