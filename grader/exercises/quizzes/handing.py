"""A quiz's answers as they are handed in: one line of text, in whatever file it was pasted into."""

import base64
import html
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.exercises.answers import MAX_TYPED, tidy
from grader.text import decode

ENDINGS = (".txt", ".html", ".htm", ".md", ".docx", ".doc", ".quiz")
MAX_BYTES = 5 * 2**20
_START = re.compile(r"QUIZ(\d+):")
_WHOLE = re.compile(r"([0-9a-f]{10}):([A-Za-z0-9+/=]*):([0-9a-f]{8}):END")


class Answers(NamedTuple):
    code: str
    typed: list[list[str]]  # by question


def may_hold_answers(name: str) -> bool:
    """Some browsers save the file without its ending."""
    return PurePosixPath(name).suffix.lower() in ("", *ENDINGS)


def is_question_page(data: bytes) -> bool:
    return b"<article data-code=" in data


def answers_in(data: bytes) -> Iterator[Answers | None]:
    """None for a line that is cut short or changed."""
    if data.startswith(b"PK"):
        with (
            suppress(zipfile.BadZipFile, KeyError, zlib.error),
            zipfile.ZipFile(io.BytesIO(data)) as word,
        ):
            data = word.open("word/document.xml").read(MAX_BYTES)
    # Editors and platforms wrap lines, and put their own markup between the parts.
    text = re.sub(r"<[^<>]*>|&nbsp;|[\s\0\u200b\xad]", "", tidy(decode(data[:MAX_BYTES])))
    for start in _START.finditer(text := html.unescape(text)):
        found = _WHOLE.match(text, start.end()) if start[1] == "1" else None
        yield _read(*found.groups()) if found else None


def _read(code: str, packed: str, check: str) -> Answers | None:
    if zlib.crc32(f"{code}:{packed}".encode()) != int(check, 16):
        return None
    try:
        typed = json.loads(base64.b64decode(packed))
        return Answers(
            code,
            [[it[:MAX_TYPED].encode("utf-8", "replace").decode() for it in each] for each in typed],
        )
    except (ValueError, TypeError, AttributeError, KeyError, RecursionError):
        return None
