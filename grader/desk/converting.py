"""PDF, Word and Markdown to HTML. This runs in a process of its own: see `previews`."""

import base64
import html
import io
import json
import re
import sys
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

MOST_PAGES = 60
PAGE_WIDTH = 1400
MAX_MEMORY = 2 * 2**30
# Formulas, charts, shapes, embedded objects, and pictures that no browser draws.
_NOT_SHOWN = re.compile(rb"<(m:oMath|c:chart|wps:wsp|w:object)\b")


def main() -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows and macOS have no such limit.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    print(json.dumps(converted(sys.argv[1], sys.stdin.buffer.read())))


def converted(suffix: str, data: bytes) -> tuple[str, str]:
    """The contents decide the format, since students rename files."""
    if b"%PDF-" in data[:1024] and suffix != ".md":
        return _pdf(data)
    if data.startswith(b"PK"):
        return _docx(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return _doc(data)
    if suffix != ".md":
        return "", "failed"
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(data.decode()), ""


def _pdf(data: bytes) -> tuple[str, str]:
    """As pictures: a browser's own viewer would run the PDF's scripts, and take the keyboard."""
    import pypdfium2

    document, pages = pypdfium2.PdfDocument(data), []
    for number in range(min(len(document), MOST_PAGES)):
        page, file = document[number], io.BytesIO()
        width, height = page.get_size()
        page.render(scale=PAGE_WIDTH / max(width, height / 3)).to_pil().save(
            file, "JPEG", quality=80
        )
        text = html.escape(page.get_textpage().get_text_bounded()[:5000])
        source = f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"
        pages.append(f'<figure><img src="{source}" alt="{text}"></figure>')
    return "".join(pages), "cut" if len(document) > MOST_PAGES else ""


def _docx(data: bytes) -> tuple[str, str]:
    import mammoth

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        bodies = (archive.read(it) for it in names if re.fullmatch(r"word/document\d*\.xml", it))
        has_more = any(map(_NOT_SHOWN.search, bodies)) or any(
            it.endswith((".emf", ".wmf")) for it in names
        )
    found: str = mammoth.convert_to_html(io.BytesIO(data), include_embedded_style_map=False).value
    return found, "partly" if has_more else ""


def _doc(data: bytes) -> tuple[str, str]:
    """Word 97 and WPS. What is lost on the way cannot be told, so the marker is always warned."""
    from office_oxide import Document

    with tempfile.TemporaryDirectory() as scratch:
        Document.from_bytes(data, "doc").save_as(file := Path(scratch, "report.docx"))
        return _docx(file.read_bytes())[0], "partly"
