"""A batch folder, open. Every change of a mark goes through here, into the ledger and out again."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from grader.batch import ledger
from grader.batch.adjustments import FIELDS
from grader.batch.earlier import EARLIER, adopt
from grader.batch.ledger import Entry, Ledger, Move
from grader.batch.marking import Marking
from grader.batch.marks import Mark, digest_of
from grader.batch.policy import LatePolicy
from grader.batch.publishing import Uploads, export_files, publish_pages
from grader.batch.record import Record
from grader.batch.store import RECORD, BatchFolder, Published, encoded
from grader.batch.syncing import Adjustments
from grader.course.course import Course
from grader.errors import KitError
from grader.messages import N_, _, speaking

CAUSES = {
    "work": N_("other work counts now"),
    "kit": N_("the kit, the seed or the grading settings changed"),
    "rules": N_("the late policy or the rubric changed"),
    "adjustments": N_("an adjustment or a time changed"),
}


class Book:
    def __init__(self, path: Path, course: Course) -> None:
        """Nothing is read until `refresh` or `regraded`."""
        self.path, self.course = path, course
        self.marking: Marking
        # What kept the adjustments from being read, or the exports from being written.
        self.faults: list[str] = []
        # Marks that changed since this was opened, other than by `decide`.
        self.moved: list[Move] = []
        self.uploads: list[str] = []
        self._state: object = None
        self._record_state: object = None
        self._file_notices: Sequence[str] = ()

    @property
    def name(self) -> str:
        return self.record.name

    @property
    def title(self) -> str:
        return _(self.record.title)

    @property
    def marks(self) -> list[Mark]:
        return self.marking.marks

    def notices(self) -> list[str]:
        found = [*self.faults, *self._file_notices, *self.marking.notices()]
        settings = self.course.settings
        if self._is_of_course and LatePolicy.read(settings, self.name) != self.record.policy:
            found.append(
                _("The late policy has changed since this was graded. Run `grade batch` again.")
            )
        return found

    def refresh(self) -> None:
        """Takes in what has changed on the disk. If nothing has, this costs next to nothing."""
        if not self.faults and self._state and self._state == (self.folder.state(), self.course):
            return
        BatchFolder(self.path)  # No ledger is made in a folder that is not ours.
        self._update(lambda marking: ())

    def decide(self, entries: Callable[[Marking], Sequence[Entry]]) -> None:
        """When this returns, they are on the disk. If it raises KitError, none of them is."""
        self._update(entries)

    def regraded(self, folder: BatchFolder, record: Record) -> None:
        """For `grade batch`. A fault is raised, and the same command then resumes."""
        with self._transaction() as kept:
            folder.create()
            folder.write_record(record)
            self._take(folder, record)
            self._settle(kept, Adjustments(folder, record), lambda marking: ())
        with self._transaction() as kept:
            self._publish(kept, every=True)
            folder.tidy()

    def check_published(self) -> None:
        """Before the folder's files are given out."""
        self.refresh()
        if self.faults:
            raise KitError(f"{self.path}: {self.faults[0]}")

    def entries(self) -> list[Entry]:
        with self._transaction() as kept:
            return kept.entries()

    def moves(self) -> list[Move]:
        with self._transaction() as kept:
            return kept.moves()

    @contextmanager
    def _transaction(self) -> Iterator[Ledger]:
        with ledger.transaction(self.path / ledger.FILE) as kept:
            yield kept

    def _update(self, entries: Callable[[Marking], Sequence[Entry]]) -> None:
        self._state, faults = None, []
        with self._transaction() as kept:
            self._load(kept)
            try:
                file = Adjustments(self.folder, self.record)
            except KitError as error:
                file, faults = None, [_("The adjustments were not read. {why}", why=error)]
            is_asked = self._settle(kept, file, entries, faults)
        try:
            with self._transaction() as kept, speaking(*self.record.language):
                self._load(kept)
                self._publish(kept, is_asked=is_asked)
                state = self.folder.state()
            self._state = state, self.course
        except (KitError, OSError) as error:
            faults.append(
                _("The marks are saved, but the folder's files are out of date. {why}", why=error)
            )
        self.faults = faults

    def _load(self, kept: Ledger) -> None:
        folder = BatchFolder(self.path)
        if (self.path / RECORD).exists() and self._record_state == folder.state()[:2]:
            record = self.record
        else:
            record = folder.read_record() or adopt(folder, self.course, kept)
            self._take(folder, record)
        if (
            self._is_of_course
            and (rubric := self.course.assignment(self.name).rubric) != record.rubric
        ):
            self.folder.write_record(changed := replace(record, rubric=rubric))
            self._take(self.folder, changed)

    @property
    def _is_of_course(self) -> bool:
        return self.name in self.course.settings.get("assignments", {})

    def _take(self, folder: BatchFolder, record: Record) -> None:
        folder.edition = record.edition
        self.folder, self.record, self._uploads = folder, record, Uploads(record)
        self._record_state, self._stamp = folder.state()[:2], digest_of([encoded(record).decode()])
        self._entries = -1

    def _mark(self, kept: Ledger) -> Marking:
        if len(kept) != self._entries:
            entries = kept.entries()
            self.marking, self._entries = Marking(self.record, entries), len(entries)
        return self.marking

    def _settle(
        self,
        kept: Ledger,
        file: Adjustments | None,
        entries: Callable[[Marking], Sequence[Entry]],
        faults: Sequence[str] = (),
    ) -> bool:
        """Says whether there were any `entries`."""
        try:
            if file:
                file.take_edits(kept, lambda: self._mark(kept).decisions)
                self._file_notices = file.notices
            new = entries(self._mark(kept))
            if faults and any(entry.field in FIELDS for entry in new):
                raise KitError(faults[0])
            kept.add(new)
            marking = self._mark(kept)
            if file:
                file.give_edits(kept, marking.decisions)
        except BaseException:
            self._entries = -1  # They are rolled back.
            raise
        return bool(new)

    def _publish(self, kept: Ledger, *, every: bool = False, is_asked: bool = False) -> None:
        """Marks that have moved are noted, unless a person has just asked for that."""
        folder, marking = self.folder, self._mark(kept)
        stamp, pages = folder.published()
        uploads, left_out = self._uploads.filled(marking.marks)
        self.uploads, self._file_notices = (
            list(uploads),
            [*dict.fromkeys([*self._file_notices, *left_out])],
        )
        present = digest_of([self._stamp, str(self._entries), *self._file_notices])
        if stamp == present and not every:
            return
        published = publish_pages(folder, marking, pages, every=every)
        moved = [] if is_asked else list(_moves(marking, pages, published))
        kept.note_moves(moved)
        for name in ("similar.csv", "moved.csv"):
            folder.claim_aside(name)
        folder.create()
        notices = [*self._file_notices, *marking.notices()]
        folder.write_exports(export_files(marking, uploads, notices, kept.moves()))
        folder.note_published(present, published)
        self.moved += moved
        self._record_state = folder.state()[:2]


def _moves(
    marking: Marking, old: Mapping[str, Published], new: Mapping[str, Published]
) -> Iterator[Move]:
    """A mark that was not known before has not moved."""
    at = ledger.now()
    for was, then in old.items():
        present = new.get(key := marking.record.renamed.get(was, was))
        score = present.score if present else ""
        if not then.score or then.score == score or key in marking.owners:
            continue
        if not present or (present.result != then.result and not then.result.startswith(EARLIER)):
            cause = "work"
        elif present.raw != then.raw:
            cause = "kit"
        else:
            cause = "adjustments" if present.rules == then.rules else "rules"
        yield Move(key, then.score, score, cause, at)
