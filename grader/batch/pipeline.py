"""A class, step by step: find the work, give it to students, grade it, write the marks."""

import hashlib
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.batch import exports, job, pools
from grader.batch.download import Download, open_download
from grader.batch.layouts import Work
from grader.batch.marks import Mark, number
from grader.batch.matching import Student, enrol, unique
from grader.batch.moodle import Worksheet
from grader.batch.overview import overview
from grader.batch.people import Roster, read_roster
from grader.batch.policy import Adjustment, LatePolicy, Terms, read_adjustments
from grader.batch.store import FILES, FOLDERS, BatchFolder, is_batch_folder
from grader.course.assignment import MAX_SCORE, Assignment
from grader.course.course import Course
from grader.course.seeds import PRACTICE_SEED, fingerprint
from grader.errors import KitError
from grader.execution.policy import warning as sandbox_warning
from grader.messages import language_choice
from grader.model.key import Key
from grader.submission.archives import Refused, gather, is_code, portable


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
    jobs: int | None = None
    scheduler: str | None = None


@dataclass
class Outcome:
    layout: str
    marks: list[Mark] = field(default_factory=list)
    # What staff should know that concerns no one student.
    notices: list[str] = field(default_factory=list)
    ignored: Sequence[str] = ()
    # How many different submissions this run had to grade.
    graded: int = 0


Progress = Callable[[int, int], None]


def grade_class(
    course: Course,
    assignment: Assignment,
    key: Key,
    request: Request,
    progress: Progress = lambda done, total: None,
    notices: Sequence[str] = (),
    say: Callable[[str], None] = lambda news: None,
) -> Outcome:
    """Staff's files are all read before any grading starts, so a fault in one costs no time."""
    version, wording = job.kit_version(), "{}{:d}".format(*language_choice())
    folder = BatchFolder(request.out, assignment.name, f"{key.digest}-{version}-{wording}")
    folder.note_seed(key.seed_fingerprint != fingerprint(PRACTICE_SEED))
    adjustments = folder.adjustments(request.adjustments)
    own = [p for p in (request.out, request.roster, request.moodle, adjustments) if p]
    _check_places(request, own)
    policy = LatePolicy.read(course.settings, assignment.name)
    worksheet = Worksheet(request.moodle, request.encoding) if request.moodle else None
    roster = read_roster(request.roster, request.encoding) if request.roster else None
    if worksheet and not roster:
        roster = Roster(worksheet.people)
    canvas = exports.canvas_column(request.canvas, roster, assignment.title)

    earlier = [it for it in request.source.glob("*/") if is_batch_folder(it)]
    with open_download(
        request.source, assignment.name, request.pattern, request.zip_encoding, own + earlier
    ) as download:
        others = [it.name for it in earlier if it.resolve() != request.out.resolve()]
        outcome = Outcome(download.layout, notices=[*notices], ignored=download.ignored + others)
        students = _enrol(download, roster, worksheet, request)
        adjusted: dict[str, Adjustment] = {}
        if adjustments:
            adjusted, unused = read_adjustments(
                adjustments, students, assignment.name, request.encoding
            )
            outcome.notices += unused
            if folder.passes_over_own(adjustments):
                outcome.notices.append(f"adjustments.csv is not read, since {adjustments} is.")
        terms = [policy.terms(it, adjusted.get(it.key, Adjustment())) for it in students]
        folder.create()
        checked = version if request.scheduler else None
        kit = job.pack_kit(course, assignment, key, [request.source, request.out], checked)
        digests, outcome.graded = _grade(students, kit, folder, request, progress, say)

    outcome.marks = list(_publish(students, terms, digests, folder))
    outcome.notices += _class_notices(outcome.marks, assignment.name)
    files = {
        "gradebook.csv": exports.gradebook_csv(outcome.marks),
        "gradebook.xlsx": exports.gradebook_xlsx(outcome.marks),
        "canvas.csv": exports.canvas_csv(outcome.marks, canvas),
    }
    if worksheet:
        files["moodle.csv"], left_out = worksheet.filled(outcome.marks)
        outcome.notices += left_out
    files["index.html"] = overview(assignment, key, outcome.marks, outcome.notices).encode()
    folder.write_exports(files)
    folder.tidy()
    return outcome


def _check_places(request: Request, own: Sequence[Path]) -> None:
    source, out = request.source.resolve(), request.out.resolve()
    if out.is_relative_to(source) and out.parent != source:
        raise KitError("--out would mix results with the submissions. Choose a folder beside them.")
    for path in (source, *own):
        if any(path.resolve().is_relative_to(out / name) for name in (*FOLDERS, *FILES)):
            raise KitError(f"{path} would be written over. Move it out of {request.out}.")


def _enrol(
    download: Download, roster: Roster | None, worksheet: Worksheet | None, request: Request
) -> list[Student]:
    if not download.works:
        raise KitError(f"There are no submissions in {request.source}.")
    if worksheet:
        worksheet.identify(download.works)
    return enrol(download.works, roster.people if roster else None)


def _packed(work: Work | None, encoding: str | None) -> bytes:
    if work is None:
        return job.not_graded("missing", "Nothing was handed in.")
    try:
        files = gather(work.parts, encoding)
    except Refused as refusal:
        return job.not_graded("load_error", str(refusal))
    if code := {name: data for name, data in files.items() if is_code(name)}:
        return job.pack(code)
    only = f", only {', '.join(list(files)[:5])}" if files else ""
    return job.not_graded("missing", f"There is no .py or .ipynb file{only}.")


def _grade(
    students: Sequence[Student],
    kit: bytes,
    folder: BatchFolder,
    request: Request,
    progress: Progress,
    say: Callable[[str], None],
) -> tuple[list[str], int]:
    """Sees that the folder has a result for each student. Identical work is graded once."""
    digests: list[str] = []
    seen: set[str] = set()
    started = finished = submissions = 0

    def jobs() -> Iterator[tuple[str, bytes]]:
        nonlocal started, submissions
        for student in students:
            work = _packed(student.attempts[-1] if student.attempts else None, request.zip_encoding)
            digests.append(digest := hashlib.sha256(work).hexdigest()[:32])
            if digest not in seen:
                seen.add(digest)
                saved = folder.load(digest)
                if not saved or saved[0].status == "grader_error":
                    started += 1
                    submissions += bool(student.attempts)
                    yield digest, work
            progress(len(digests) - started + finished, len(students))

    with (
        pools.cluster_pool(kit, request.jobs, request.scheduler, say)
        if request.scheduler
        else pools.local_pool(kit, request.jobs)
    ) as pool:
        for digest, result in pool.run(jobs()):
            folder.save(digest, result if isinstance(result, bytes) else _lost(kit, result))
            finished += 1
            progress(len(digests) - started + finished, len(students))
    return digests, submissions


def _lost(kit: bytes, error: Exception) -> bytes:
    message = f"The grader failed: {str(error).rstrip('.')}. The next run tries again."
    with tempfile.TemporaryDirectory() as scratch:
        return job.Job(kit, Path(scratch))(job.not_graded("grader_error", message))


def _publish(
    students: Sequence[Student], terms: Sequence[Terms], digests: Sequence[str], folder: BatchFolder
) -> Iterator[Mark]:
    taken: set[str] = set()
    for student, its_terms, digest in zip(students, terms, digests, strict=True):
        if not (saved := folder.load(digest)):
            raise KitError(f"A result has gone from {folder.path}. The same command resumes.")
        summary, files = saved
        mark = Mark(student, unique(portable(student.key, 60), taken), summary, its_terms)
        if mark.explanation and mark.score is not None:
            text = f"Mark: {number(mark.score)} of {MAX_SCORE}\n{mark.explanation}\n"
            files["mark.txt"] = text.encode()
        folder.publish(mark.folder, files)
        yield mark


def _class_notices(marks: Sequence[Mark], assignment: str) -> Iterator[str]:
    if {mark.summary.status for mark in marks} <= {"missing", "load_error"}:
        yield f"No submission could be graded as {assignment}. Is this the download for it?"
    if untimed := sum(mark.terms.time_unknown for mark in marks):
        yield (
            f"The download has no usable time for {untimed} of the submissions, so they have no "
            "late penalty. Give times under `submitted` in the adjustments."
        )
    ran = {mark.summary.protections for mark in marks if mark.summary.status == "graded"}
    if ran and (warning := sandbox_warning(set.intersection(*map(set, ran)))):
        yield warning
