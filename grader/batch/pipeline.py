"""A class, step by step: find the work, give it to students, grade it, write the marks."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.batch import exports, job, pools
from grader.batch.adjustments import Adjustment, read_adjustments
from grader.batch.download import open_download
from grader.batch.gradesheet import GradeSheet
from grader.batch.grading import Graded, Grading
from grader.batch.marks import Mark, best, number
from grader.batch.matching import enrol, unique
from grader.batch.moodle import Worksheet
from grader.batch.notices import class_notices, some
from grader.batch.overview import lessons_of, overview
from grader.batch.policy import LatePolicy
from grader.batch.roster import read_roster
from grader.batch.store import FOLDERS, BatchFolder, is_batch_folder
from grader.course.assignment import MAX_SCORE, Assignment
from grader.course.course import Course
from grader.course.seeds import PRACTICE_SEED, fingerprint
from grader.errors import KitError
from grader.messages import _, language_choice
from grader.model.key import Key
from grader.submission.archives import portable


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
    # How the download and the roster were understood, where that needs no action.
    remarks: list[str] = field(default_factory=list)
    # The filled-in files to upload to a platform.
    uploads: list[str] = field(default_factory=list)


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
    version, (language, is_chosen) = job.kit_version(), language_choice()
    # JSON is in English unless another language was chosen.
    wording = f"{language}-{language if is_chosen else 'en'}"
    folder = BatchFolder(request.out, assignment.name, f"{key.digest}-{version}-{wording}")
    folder.note_seed(key.seed_fingerprint != fingerprint(PRACTICE_SEED))
    adjustments = folder.adjustments(request.adjustments)
    own = [p for p in (request.out, request.roster, request.moodle, adjustments) if p]
    policy = LatePolicy.read(course.settings, assignment.name)
    worksheet = Worksheet(request.moodle, request.encoding) if request.moodle else None
    roster = read_roster(request.roster, request.encoding) if request.roster else None
    if sheet := GradeSheet.of(roster):
        folder.claim(sheet.name)
    _check_places(request, own, folder.exports)
    canvas = exports.canvas_column(request.canvas, roster, assignment)

    earlier = [it for it in request.source.glob("*/") if is_batch_folder(it)]
    people = roster.people if roster else None
    with open_download(
        request.source,
        assignment.name,
        request.pattern,
        request.zip_encoding,
        own + earlier,
        people or (),
    ) as download:
        if not download.works:
            raise KitError(_("There are no submissions in {folder}.", folder=request.source))
        others = [it.name for it in earlier if it.resolve() != request.out.resolve()]
        outcome = Outcome(download.layout, notices=[*notices], ignored=download.ignored + others)
        outcome.remarks += roster.remarks if roster else []
        if download.sections:
            outcome.remarks.append(_("Sections: {names}", names=some(download.sections)))
        if worksheet:
            worksheet.identify(download.works)
            people = people or worksheet.people
        students = enrol(download.works, people)
        if sheet and sheet.give_times(students):
            outcome.remarks.append(_("Times of submission are from {file}.", file=sheet.table.name))
        adjusted: dict[str, Adjustment] = {}
        if adjustments:
            adjusted, unused = read_adjustments(
                adjustments, students, assignment.name, lambda: _titles(course), request.encoding
            )
            outcome.notices += unused
            if folder.passes_over_own(adjustments):
                notice = _("adjustments.csv is not read, since {file} is.", file=adjustments)
                outcome.notices.append(notice)
        grading = Grading(assignment, students, policy, adjusted, request.zip_encoding)
        folder.create()
        checked = version if request.scheduler else None
        kit = job.pack_kit(course, assignment, key, [request.source, request.out], checked)
        with (
            pools.cluster_pool(kit, request.jobs, request.scheduler, say)
            if request.scheduler
            else pools.local_pool(kit, request.jobs)
        ) as pool:
            graded, outcome.graded = grading.run(pool, kit, folder, progress)

    outcome.marks = marks = list(_publish(graded, folder))
    outcome.notices += class_notices(marks, assignment.name, policy)
    files = {}
    if worksheet:
        files["moodle.csv"], left_out = worksheet.filled(marks)
        outcome.notices += left_out
    if sheet:
        files[sheet.name] = sheet.filled(marks, lambda mark: _findings(key, mark))
    outcome.uploads = list(files)
    files |= {
        "gradebook.csv": exports.gradebook_csv(marks),
        "gradebook.xlsx": exports.gradebook_xlsx(marks),
        "canvas.csv": exports.canvas_csv(marks, canvas),
        "index.html": overview(assignment, key, marks, outcome.notices, outcome.uploads).encode(),
    }
    folder.write_exports(files)
    folder.tidy()
    return outcome


def _titles(course: Course) -> dict[str, list[str]]:
    return {name: [it.written_title, it.title] for name, it in course.assignments().items()}


def _findings(key: Key, mark: Mark) -> str:
    """For the student, unless a person has set the mark."""
    if mark.is_overridden:
        return ""
    if mark.summary.status != "graded":
        return mark.summary.message
    titles = [lesson.title for lesson in lessons_of(key, mark).values()]
    return _("What to mend: {findings}.", findings="; ".join(titles)) if titles else ""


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


def _publish(graded: Sequence[Sequence[Graded]], folder: BatchFolder) -> Iterator[Mark]:
    taken: set[str] = set()
    for attempts in graded:
        marks, results = [], {}
        for it in attempts:
            if not (saved := folder.load(it.digest)):
                raise KitError(
                    _(
                        "A result has gone from {folder}. The same command resumes.",
                        folder=folder.path,
                    )
                )
            marks.append(mark := Mark(it.student, "", saved[0], it.terms, it.work))
            results[id(mark)] = saved[1]
        files = results[id(mark := best(marks))]
        mark = replace(mark, folder=unique(portable(mark.student.key, 60), taken))
        if mark.explanation and mark.score is not None:
            total = _("Mark: {score} of {maximum}", score=number(mark.score), maximum=MAX_SCORE)
            files["mark.txt"] = f"{total}\n{mark.explanation}\n".encode()
        folder.publish(mark.folder, files)
        yield mark
