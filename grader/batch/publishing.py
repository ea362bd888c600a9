"""Writes the class's marks into its folder: each student's pages, then the exports."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from grader.batch import exports, similar
from grader.batch.gradesheet import GradeSheet
from grader.batch.ledger import Move
from grader.batch.marking import Marking
from grader.batch.marks import Mark, digest_of
from grader.batch.moodle import Worksheet
from grader.batch.overview import lessons_of, overview
from grader.batch.pages import render
from grader.batch.record import Record
from grader.batch.roster import parse_roster
from grader.batch.stamps import stamped
from grader.batch.store import BatchFolder, Published
from grader.batch.tables import number, typed_csv, xlsx_bytes
from grader.errors import KitError
from grader.messages import _


class Uploads:
    """Staff's own sheets from a platform, with the marks filled in."""

    def __init__(self, record: Record) -> None:
        self.record, self.given = record, record.platforms

    @cached_property
    def _worksheet(self) -> Worksheet | None:
        if not (file := self.given.moodle):
            return None
        worksheet = Worksheet(file.name, file.data, self.given.encoding)
        worksheet.learn(self.given.moodle_columns)
        return worksheet

    @cached_property
    def _sheet(self) -> GradeSheet | None:
        file = self.given.roster
        return GradeSheet.of(
            parse_roster(file.name, file.data, self.given.encoding) if file else None
        )

    def filled(self, marks: Sequence[Mark]) -> tuple[dict[str, bytes], list[str]]:
        """The files by name, and a notice for each row that has no student."""
        files, notices = {}, list[str]()
        if self._worksheet:
            files["moodle.csv"], notices = self._worksheet.filled(marks)
        if self._sheet:
            files[self._sheet.name] = self._sheet.filled(marks, self._findings)
        return files, notices

    def _findings(self, mark: Mark) -> str:
        """For the student, unless a person has set the mark."""
        if mark.is_overridden:
            return ""
        if mark.summary.status != "graded":
            return mark.summary.message
        titles = [lesson.title for lesson in lessons_of(self.record, mark).values()]
        return _("What to mend: {findings}.", findings="; ".join(titles)) if titles else ""


def publish_pages(
    folder: BatchFolder, marking: Marking, before: Mapping[str, Published], *, every: bool
) -> dict[str, Published]:
    """Those that have changed, or `every` one."""
    marks, rules = marking.marks, marking.record.rules
    if every or before.keys() != {mark.student.key for mark in marks}:
        folder.withdraw_all_but([mark.student.folder for mark in marks])
    done = {}
    for mark in marks:
        row, digest = mark.student, mark.hand_in.digest
        stamp = digest_of([row.person.name, row.person.section, *mark.steps])
        done[row.key] = Published(
            row.folder, digest, stamp, number(mark.score), number(mark.raw), rules
        )
        if every or done[row.key] != before.get(row.key):
            folder.publish(row.folder, stamped(_result(folder, mark, before), mark))
    return done


def _result(folder: BatchFolder, mark: Mark, before: Mapping[str, Published]) -> dict[str, bytes]:
    if saved := folder.load(digest := mark.hand_in.digest):
        return saved[1]
    if (own := before.get(mark.student.key)) and own.result == digest:
        return folder.recover(digest, mark.summary, own.folder)
    raise KitError(
        _("A result has gone from {folder}. Run `grade batch` again.", folder=folder.path)
    )


def export_files(
    marking: Marking, uploads: Mapping[str, bytes], notices: Sequence[str], moves: Sequence[Move]
) -> dict[str, bytes]:
    record, marks = marking.record, marking.marks
    rows = list(exports.gradebook(marks, record.rubric))
    files = {
        "gradebook.csv": typed_csv(rows),
        "gradebook.xlsx": xlsx_bytes({"Gradebook": rows}),
        "canvas.csv": exports.canvas_csv(marks, record.platforms.canvas),
        "similar.csv": typed_csv(similar.table(marking.flags)),
    }
    if moves:
        files["moved.csv"] = typed_csv([Move._fields, *reversed(moves)])
    links = ["gradebook.csv", "gradebook.xlsx", *uploads, "similar.csv"]
    page = render("index.html", **overview(record, marks), notices=notices, files=links)
    return files | {"index.html": page.encode()} | dict(uploads)
