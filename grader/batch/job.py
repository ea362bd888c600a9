"""Grading one submission, from bytes to bytes, so that a worker needs no shared disk."""

import hashlib
import html
import io
import json
import sys
import traceback
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from grader import messages
from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.errors import KitError
from grader.messages import N_, Text, _, for_programs, language_choice, use_language
from grader.model.key import Key
from grader.paths import PACKAGE, SHIPPED
from grader.submission.archives import Gathered

if TYPE_CHECKING:
    from grader.grading.pipeline import Result

# Only files that are code are packed, so no student's file can have this name.
NOT_GRADED = "not-graded"
MOST_DOUBTS = 5
SUMMARY = "summary.json"
PLAIN_PAGE = N_("The score stands, but its page could not be drawn: see fault.txt under staff/.")


@dataclass(frozen=True, slots=True)
class Summary:
    """All that the main process keeps of a result."""

    status: str
    score: float
    # Empty unless something went wrong.
    message: str
    protections: tuple[str, ...]
    found_code: bool
    # One character for each of the key's tests: 1 if it passed.
    passed: str
    # Each one's function and id.
    diagnoses: tuple[tuple[str, str], ...]
    # Equal for submissions that fail the same tests in the same way.
    behaviour: str
    first_failure: str
    # Why a low score may not be the student's fault, such as a package that is not installed.
    doubts: tuple[str, ...] = ()
    # What the class is ranked by, lowest first, if a test gave one. It changes no mark.
    figure: int = 0

    @property
    def has_replay(self) -> bool:
        """A pass needs no staff replay, which saves time and disk."""
        return self.status == "graded" and "0" in self.passed

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Summary":
        shared = {name: sys.intern(it) for name, it in data.items() if isinstance(it, str)}
        return cls(
            **shared,
            score=data["score"],
            doubts=tuple(data["doubts"]),
            figure=data.get("figure", 0),
            found_code=data["found_code"],
            protections=tuple(map(sys.intern, data["protections"])),
            diagnoses=tuple((function, name) for function, name in data["diagnoses"]),
        )


def pack(files: Mapping[str, bytes], compression: int = zipfile.ZIP_STORED) -> bytes:
    """The same files always give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], compression, 1)
    return packed.getvalue()


def unpack(packed: bytes, starts: str | tuple[str, ...] = "") -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name.startswith(starts)}


def not_graded(status: str, message: Text) -> bytes:
    """Stands in for a submission, where there is none to run."""
    return pack({NOT_GRADED: json.dumps([status, messages.to_json(message)]).encode()})


def kit_version() -> str:
    """Changes with the kit's code and templates, and is the same on every system."""
    digest = hashlib.sha256()
    for folder in (PACKAGE, SHIPPED):
        for file in sorted(folder.rglob("*.*"), key=Path.as_posix):
            if file.suffix in (".py", ".toml", ".json", ".html", ".css", ".js", ".mo"):
                digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]


def pack_kit(
    course: Course, assignment: Assignment, key: Key, private: Sequence[Path], version: str | None
) -> bytes:
    """What a worker needs besides the installed kit. With a `version`, it checks that one too."""
    plan = {
        "settings": course.settings,
        "key": key.to_json(),
        "private": [str(path.resolve()) for path in (course.folder, *private)],
        "version": version,
        "language": language_choice(),
    }
    files = {"plan.json": json.dumps(plan, default=str).encode()}
    if assignment.home.parent != SHIPPED:
        for file in assignment.home.rglob("*"):
            relative = file.relative_to(assignment.home)
            if file.is_file() and not {"solutions", "__pycache__"} & set(relative.parts):
                files[f"assignments/{assignment.name}/{relative.as_posix()}"] = file.read_bytes()
    return pack(files, zipfile.ZIP_DEFLATED)


class Job:
    """Holds one warm Grader. Called with a packed submission, it returns a packed result."""

    def __init__(self, kit: bytes, folder: Path) -> None:
        from grader.grading.pipeline import Grader

        files = unpack(kit)
        plan = json.loads(files.pop("plan.json"))
        use_language(*plan["language"])
        if plan["version"] and plan["version"] != kit_version():
            raise KitError(
                _("it has another version of search-grader; install the same everywhere")
            )
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        self.key = Key.from_json(plan["key"])
        course = Course(folder, plan["settings"], configured=True)
        self.assignment = course.assignment(self.key.assignment)
        self.grader = Grader(self.assignment, self.key, [Path(path) for path in plan["private"]])

    def __call__(self, work: bytes) -> bytes:
        files = unpack(work)
        try:
            if NOT_GRADED in files:
                status, why = json.loads(files[NOT_GRADED])
                return self._pack(self.grader.unsubmitted(status, str(messages.from_json(why))))
            with Gathered(files).on_disk() as folder:
                return self._pack(self.grader.grade(folder))
        except Exception as error:
            message = _("The grader failed: {why}", why=f"{type(error).__name__}: {error}")
            failed = self.grader.unsubmitted("grader_error", message)
            return self._pack(failed, traceback.format_exc())

    def _pack(self, result: "Result", fault: str = "") -> bytes:
        from grader.report.html import page

        document, summary = result.document, self._summarise(result)
        # Asked to indent, the standard library is ten times as slow.
        texts = {
            "score.json": msgspec.json.format(json.dumps(for_programs(document)), indent=1) + "\n"
        }
        pages = {"feedback.html": False} | ({"replay.html": True} if summary.has_replay else {})
        for name, staff in pages.items():
            try:
                texts[name] = page(self.assignment, self.key, result, staff=staff)
            except Exception:  # A page that cannot be drawn must not cost the score.
                fault += traceback.format_exc()
                texts[name] = f"<!doctype html><pre>{html.escape(texts['score.json'])}</pre>"
                summary = replace(summary, message=summary.message or _(PLAIN_PAGE))
        texts[SUMMARY] = json.dumps(asdict(summary))
        if fault:
            texts["fault.txt"] = fault
        files = {name: text.encode("utf-8", "replace") for name, text in texts.items()}
        if submission := result.submission:
            code = "\n\n".join(chunk.source for chunk in submission.chunks)
            files |= {f"source/{name}": data for name, data in submission.helpers.items()}
            files[f"source/{self.assignment.stem}.py"] = code.encode("utf-8", "replace")
        return pack(files, zipfile.ZIP_DEFLATED)

    def _summarise(self, result: "Result") -> Summary:
        document = result.document
        failed = [test for test in document["tests"] if test["outcome"] != "passed"]
        signs = [(name, verdict.sign) for name, verdict in result.verdicts.items()]
        # The staff's verdict, since the document leaves out what happened on a hidden case.
        verdict = result.verdicts.get(failed[0]["name"]) if failed else None
        return Summary(
            document["status"],
            document["score"],
            document["message"][:600],
            tuple(document["protections"]),
            result.submission is not None,
            "".join("01"[test["outcome"] == "passed"] for test in document["tests"]),
            tuple((found["function"], found["id"]) for found in document["diagnoses"]),
            hashlib.sha256(ascii(signs).encode()).hexdigest()[:16],
            f"{failed[0]['name']}. {verdict.message[:300]}" if verdict else "",
            tuple(it["message"][:600] for it in document["concerns"][:MOST_DOUBTS]),
            max((it.figure for it in result.verdicts.values()), default=0),
        )
