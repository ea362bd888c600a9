"""What the desk shows in frames, and what it gives for download."""

import io
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from flask import Response, abort, request, send_file
from markupsafe import Markup

from grader.batch import ledger
from grader.batch.pages import render
from grader.batch.record import Report
from grader.batch.stamps import unstamped
from grader.desk.previews import preview
from grader.desk.state import book_named, desk, mark_in
from grader.messages import _
from grader.submission.archives import long_path
from grader.term import workbook
from grader.term.returning import feedback_zip

# The kit's own pages have scripts, and run apart from the desk.
REPLAY = "sandbox allow-scripts allow-downloads; frame-ancestors 'self'"
# A report has none. The desk may then scroll it for the marker.
REPORT = (
    "sandbox allow-same-origin; default-src 'none'; img-src data:; "
    "style-src 'unsafe-inline'; frame-ancestors 'self'"
)
FOR_A_LECTURE = "<style>main > :not(#replay), #code, #remark { display: none; }</style>"
IN_A_FRAME = "<style>header, #advice, .warning:first-of-type { display: none; }</style>"
ASSETS = {
    "staff.css": "text/css",
    "desk.css": "text/css",
    "table.js": "text/javascript",
    "desk.js": "text/javascript",
}
TERM_FILES = {
    "term.xlsx": workbook.workbook,
    "term-canvas.csv": workbook.canvas_csv,
    "term-moodle.csv": workbook.moodle_csv,
}


def asset(file: str) -> Response:
    kind = ASSETS.get(file) or abort(404)
    return Response(
        render(file),
        mimetype=kind,
        headers={"Cache-Control": "max-age=86400"},
    )


def term_file(file: str) -> Response:
    return _download(file, (TERM_FILES.get(file) or abort(404))(desk().term()))


def export(name: str, file: str) -> Response:
    book = book_named(name)
    if file == "feedback.zip":
        return _download(f"{name}-{file}", feedback_zip(book)[0])
    if file not in book.folder.exports:
        abort(404)
    book.check_published()
    return _download(f"{name}-{file}", (book.path / file).read_bytes())


def marks() -> Response:
    """Every entry of the term, for another marker to merge."""
    with tempfile.TemporaryDirectory() as scratch:
        with ledger.transaction(file := Path(scratch, ledger.FILE)) as whole:
            for book in desk().books.values():
                whole.add(book.entries())
        return _download(f"marks-{desk().marker}.sqlite", file.read_bytes())


def replay(name: str) -> Response:
    mark = mark_in(book := book_named(name), request.args["key"])
    folder = mark.student.folder
    pages = (
        book.path / "staff" / folder / "replay.html",
        book.path / "students" / folder / "feedback.html",
    )
    return _kits_page(next(filter(Path.exists, pages), None) or abort(404), IN_A_FRAME)


def lecture(name: str, misconception: str) -> Response:
    """From the student who has the least else wrong. Their own page has no hidden case."""
    book = book_named(name)
    found = [(mark, [it for _function, it in mark.summary.diagnoses]) for mark in book.marks]
    holders = [
        (ids.index(misconception), len(ids), n)
        for n, (_mark, ids) in enumerate(found)
        if misconception in ids
    ]
    if not holders:
        abort(404)
    folder = found[min(holders)[2]][0].student.folder
    return _kits_page(book.path / "students" / folder / "feedback.html", FOR_A_LECTURE)


def report(name: str, number: int) -> Callable[[], Response]:
    file = _report_file(name, number)
    words = {
        "partly": _("Formulas and drawings are not shown here. Download it to see them."),
        "cut": _("Only its first pages are shown here. Download it to see the rest."),
        "failed": _("This file cannot be shown here. Download it, and open it with care."),
    }
    head, tail = render("report.html", title=file.name).split("<!--report-->")
    return partial(_previewed, file, words, head, tail)


def _previewed(file: Path, words: dict[str, str], head: str, tail: str) -> Response:
    html, flaw = preview(file.name, file.read_bytes())
    warning = Markup('<p class="warning">{}</p>').format(words[flaw]) if flaw else ""
    return Response(f"{head}{warning}{html}{tail}", headers={"Content-Security-Policy": REPORT})


def original(name: str, number: int) -> Response:
    file = _report_file(name, number)
    return _download(file.name, file.read_bytes())


def _report_file(name: str, number: int) -> Path:
    reports = mark_in(book := book_named(name), request.args["key"]).student.reports
    found: Report = reports[number] if number < len(reports) else abort(404)
    if not (book.path / found.path).resolve().is_relative_to(book.path.resolve()):
        abort(404)
    return long_path(book.path / found.path)


def _kits_page(file: Path, style: str) -> Response:
    page = unstamped(file.read_text(encoding="utf-8")).replace("</head>", f"{style}</head>", 1)
    return Response(page, headers={"Content-Security-Policy": REPLAY})


def _download(name: str, data: bytes) -> Response:
    return send_file(io.BytesIO(data), "application/octet-stream", True, name)


ROUTES: dict[str, Callable[..., Any]] = {
    "/assets/<file>": asset,
    "/term/<file>": term_file,
    "/marks": marks,
    "/a/<name>/export/<file>": export,
    "/a/<name>/replay": replay,
    "/a/<name>/lecture/<misconception>": lecture,
    "/a/<name>/report/<int:number>": report,
    "/a/<name>/original/<int:number>": original,
}
