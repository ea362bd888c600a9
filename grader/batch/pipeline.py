"""A class, step by step: find the work, give it to students, grade it, write the marks."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from grader.batch import exports, job, ledger, tables
from grader.batch.adjustments import AdjustmentsFile
from grader.batch.book import Book
from grader.batch.download import Download, UnfitPattern, open_download
from grader.batch.earlier import adopt
from grader.batch.gradesheet import GradeSheet
from grader.batch.grading import Grading
from grader.batch.matching import enrol
from grader.batch.moodle import Worksheet
from grader.batch.notices import some
from grader.batch.policy import LatePolicy
from grader.batch.record import Platforms, Record, StaffFile
from grader.batch.recording import renamed, rows_of
from grader.batch.reports import with_reports
from grader.batch.roster import CanvasColumn, parse_roster
from grader.batch.store import FOLDERS, OPTIONS, RECORD, BatchFolder, is_batch_folder
from grader.batch.subjects import Subject
from grader.course.course import Course
from grader.course.seeds import PRACTICE_SEED, fingerprint
from grader.errors import KitError
from grader.messages import _, language_choice

FILES = ("roster", "adjustments", "moodle")


@dataclass(frozen=True)
class Request:
    source: Path
    out: Path
    roster: Path | None = None
    adjustments: Path | None = None
    moodle: Path | None = None
    canvas: str | None = None
    pattern: str | None = None
    encoding: str | None = None
    zip_encoding: str | None = None
    forget: bool = False


@dataclass
class Outcome:
    book: Book
    layout: str = ""
    ignored: Sequence[str] = ()
    # How many different submissions this run had to grade.
    graded: int = 0
    # How the download and the roster were understood, where that needs no action.
    remarks: list[str] = field(default_factory=list)


def grade_class(
    course: Course, subject: Subject, request: Request, notices: Sequence[str] = ()
) -> Outcome:
    """Staff's files are all read before any grading starts, so a fault in one costs no time."""
    version, (language, is_chosen) = job.kit_version(), language_choice()
    about = subject.about
    # JSON is in English unless another language was chosen.
    wording = f"{language}-{language if is_chosen else 'en'}"
    folder = BatchFolder(request.out, about.name, f"{about.digest}-{version}-{wording}")
    folder.note_seed(about.seed != fingerprint(PRACTICE_SEED))
    before, outcome = _record_before(request.out, course), Outcome(Book(request.out, course))
    is_pattern_given, request = (
        bool(request.pattern),
        _remembering(request, folder, outcome.remarks),
    )
    adjustments, policy = folder.adjustments(), LatePolicy.read(course.settings, about.name)
    own = [p for p in (request.out, request.roster, request.moodle, adjustments) if p]
    kept = before.platforms if before else Platforms(CanvasColumn("", 0))
    moodle = _staff_file(request.moodle, kept.moodle, outcome.remarks)
    listed = _staff_file(request.roster, kept.roster, outcome.remarks)
    worksheet = Worksheet(moodle.name, moodle.data, request.encoding) if moodle else None
    roster = parse_roster(listed.name, listed.data, request.encoding) if listed else None
    if sheet := GradeSheet.of(roster):
        folder.claim(sheet.name)
    _check_places(request, own, folder.exports)
    canvas = exports.canvas_column(request.canvas, roster, about.title)
    titles = {name: [it.written_title, it.title] for name, it in course.assignments().items()}

    earlier = [it for it in request.source.glob("*/") if is_batch_folder(it)]
    people = roster.people if roster else None
    with ExitStack() as opened:
        reading = request.zip_encoding, own + earlier, people or about.people
        find = partial(open_download, request.source, about.stem)
        try:
            download = opened.enter_context(find(request.pattern, *reading))
        except UnfitPattern:
            if is_pattern_given:
                raise
            download = opened.enter_context(find(None, *reading))
        outcome.remarks += roster.remarks if roster else []
        _describe(download, request, earlier, outcome)
        if worksheet:
            worksheet.identify(download.works)
            people = people or worksheet.people
        students = enrol(download.works, people or about.people or None)
        if sheet and sheet.give_times(students):
            outcome.remarks.append(_("Times of submission are from {file}.", file=sheet.table.name))
        adjusted = {}
        if adjustments:
            data, by_key = tables.read_bytes(adjustments), {it.key: it.person for it in students}
            file = AdjustmentsFile(
                adjustments.name, data, by_key, about.name, titles, request.encoding
            )
            adjusted = file.by_student
        grading = Grading(students, policy, adjusted, request.zip_encoding)
        folder.create()
        graded, outcome.graded = subject.grade(grading, folder, request.source)
        rows = list(rows_of(students, graded, folder))
        rows = with_reports(rows, students, folder, request.zip_encoding)

    record = Record(
        about.name,
        about.title,
        rows,
        about.tests,
        about.lessons,
        Platforms(canvas, listed, moodle, worksheet.columns if worksheet else {}, request.encoding),
        policy,
        about.rubric,
        about.seed,
        folder.edition,
        (language, is_chosen),
        notices,
        subject.pairs(rows, folder),
        renamed(before, rows),
        titles,
        course.settings.get("term", {}).get("weights", {}),
        ledger.now(),
    )
    outcome.book.regraded(folder, record)
    present = {it.path.casefold() for row in rows for it in row.reports}
    stale = (it.path for row in (before.rows if before else ()) for it in row.reports)
    folder.remove([folder.path / path for path in stale if path.casefold() not in present])
    return outcome


def _record_before(out: Path, course: Course) -> Record | None:
    if (out / RECORD).exists():
        return BatchFolder(out).read_record()
    if not is_batch_folder(out):
        return None
    with suppress(KitError), ledger.transaction(out / ledger.FILE) as kept:
        return adopt(BatchFolder(out), course, kept)
    return None  # What cannot be read of an earlier run is made afresh.


def _remembering(request: Request, folder: BatchFolder, remarks: list[str]) -> Request:
    given = {name: value for name in OPTIONS if (value := getattr(request, name))}
    kept = (
        {}
        if request.forget
        else {it: text for it, text in folder.options.items() if it not in given}
    )
    folder.remember(kept | {it: str(v.resolve() if it in FILES else v) for it, v in given.items()})
    if kept:
        options = " ".join(f"--{name.replace('_', '-')} {text}" for name, text in kept.items())
        remarks.append(_("As before, unless you add --forget: {options}", options=options))
    values: dict[str, Any] = {it: Path(text) if it in FILES else text for it, text in kept.items()}
    return replace(request, **values)


def _staff_file(path: Path | None, kept: StaffFile | None, remarks: list[str]) -> StaffFile | None:
    """The folder may have gone to another computer, where the path leads nowhere."""
    if path and kept and not path.exists():
        remarks.append(_("{file} is gone, so the folder's copy of it was used.", file=path))
        return kept
    return StaffFile(path.name, tables.read_bytes(path)) if path else None


def _describe(download: Download, request: Request, earlier: list[Path], outcome: Outcome) -> None:
    if not download.works:
        raise KitError(_("There are no submissions in {folder}.", folder=request.source))
    others = [it.name for it in earlier if it.resolve() != request.out.resolve()]
    outcome.layout, outcome.ignored = download.layout, download.ignored + others
    if download.sections:
        outcome.remarks.append(_("Sections: {names}", names=some(download.sections)))


def _check_places(request: Request, own: Sequence[Path], files: Sequence[str]) -> None:
    source, out = request.source.resolve(), request.out.resolve()
    if out.is_relative_to(source) and out.parent != source:
        raise KitError(
            _("--out would mix results with the submissions. Choose a folder beside them.")
        )
    for path in (source, *own):
        if any(path.resolve().is_relative_to(out / name) for name in (*FOLDERS, *files)):
            raise KitError(
                _(
                    "{file} would be written over. Move it out of {folder}.",
                    file=path,
                    folder=request.out,
                )
            )
