"""Students' reports. They are gathered apart from the code, so that none can cost a score."""

import base64
import hashlib
import posixpath
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from urllib.parse import unquote

from grader.batch.layouts import Work
from grader.batch.matching import REPORT, Student
from grader.batch.record import GIVEN, Report, Row
from grader.batch.store import BatchFolder
from grader.messages import _
from grader.submission.archives import Refused, gather
from grader.text import decode

# Best first. The desk offers the last few for download only.
REPORTS = (".pdf", ".docx", ".doc", ".wps", ".md", ".markdown", ".odt", ".rtf", ".pages")
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
MOST_REPORTS = 10
MAX_PICTURE_BYTES = 30 * 2**20
_PICTURE = re.compile(
    r"""(!\[[^]\n]{,200}\]\(|<img [^>]{,200}?src=["'])([^)"'\n]{1,300}?\.\w{3,4}>?)(?=[)"' ])"""
)


def is_report(name: str) -> bool:
    return name.lower().endswith(REPORTS) and not PurePosixPath(name).name.startswith("~$")


def with_reports(
    rows: Sequence[Row], students: Sequence[Student], folder: BatchFolder, encoding: str | None
) -> list[Row]:
    """Writes each student's into staff/NAME/reports/."""
    done = []
    for row, student in zip(rows, students, strict=True):
        files, refusal = _latest(student.attempts, encoding)
        reports = []
        for name, data in files.items():
            folder.write(path := f"staff/{row.folder}/reports/{name}", data)
            reports.append(Report(path, hashlib.sha256(data).hexdigest()[:16]))
        done.append(replace(row, reports=tuple(reports), reports_refused=refusal))
    holders = Counter(
        it
        for it, _owner in {(r.digest, row.hand_ins[-1].owner) for row in done for r in row.reports}
    )

    def is_given(report: Report) -> bool:
        return holders[report.digest] > 2 and bool(GIVEN.fullmatch(PurePosixPath(report.path).name))

    folder.remove([folder.path / it.path for row in done for it in row.reports if is_given(it)])
    return [
        replace(row, reports=tuple(it for it in row.reports if not is_given(it))) for row in done
    ]


def _latest(attempts: Sequence[Work], encoding: str | None) -> tuple[dict[str, bytes], str]:
    """A report may have been sent apart from the code. One sent again replaces the first."""
    found: dict[str, bytes] = {}
    refusal = ""
    for work in reversed(attempts):
        try:
            files = gather(work.parts, encoding, is_report)
            own = {name: files[name] for name in sorted(filter(is_report, files), key=_rank)}
            for name, data in own.items():
                if len(found) < MOST_REPORTS:
                    is_markdown = name.lower().endswith((".md", ".markdown"))
                    inlined = _with_pictures(name, data, work, encoding) if is_markdown else data
                    found.setdefault(PurePosixPath(name).name, inlined)
        except Refused as error:
            refusal = refusal or _("No report could be taken out: {why}", why=error)
    return found, refusal


def _rank(path: str) -> tuple[bool, bool, int, str]:
    name = PurePosixPath(path.lower())
    return (
        bool(GIVEN.fullmatch(name.name)),
        not REPORT.search(name.stem),
        REPORTS.index(name.suffix),
        path,
    )


def _with_pictures(name: str, data: bytes, work: Work, encoding: str | None) -> bytes:
    """Markdown's pictures are files beside it. They go into it, so that a report is one file."""
    text = decode(data, code=True)
    if not _PICTURE.search(text):
        return data
    files = gather(work.parts, encoding, lambda it: it.lower().endswith(PICTURES))
    # Editors write absolute paths of the student's own computer, so the file's name must do.
    by_name = {PurePosixPath(it).name.lower(): it for it in files if files[it]}
    room = MAX_PICTURE_BYTES

    def inlined(found: re.Match[str]) -> str:
        nonlocal room
        written = unquote(found[2].strip("<>")).replace("\\", "/")
        path = posixpath.normpath(posixpath.join(posixpath.dirname(name), written))
        path = path if files.get(path) else by_name.get(PurePosixPath(written).name.lower(), "")
        if not path or (room := room - len(files[path])) < 0:
            return found[0]
        kind = PurePosixPath(path).suffix[1:].lower().replace("jpg", "jpeg")
        return f"{found[1]}data:image/{kind};base64,{base64.b64encode(files[path]).decode()}"

    return _PICTURE.sub(inlined, text).encode()
