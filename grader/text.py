"""Users' bytes as text. Code, tables, settings and the names in archives all come through here."""

import re
from collections.abc import Sequence
from pathlib import Path

from grader.errors import KitError
from grader.messages import _, language

# These name themselves, by a mark at the start or by having nothing that could be misread.
_EVIDENT = ("ascii", "utf-8-sig", "utf-16", "utf-32")
_LIKELY = ("utf-8", "gb18030", "cp1252")
# Amid much English, as in code, a few Chinese words would be taken for cp1252.
_CHINESE = ("utf-8", "gb18030")
# Python's `coding` line: all that comes before the encoding's name, and the name.
DECLARATION = re.compile(r"\A((?:.*+\n)??[ \t\f]*+#.*?coding[:=][ \t]*+)([-\w.]+)", re.ASCII)
_chosen: Sequence[str] = ()


def use_encodings(names: Sequence[str]) -> None:
    """The course's list, from now on. With none, the kit's own."""
    global _chosen
    for name in names:
        _check(name)
    _chosen = names


def decode(
    data: bytes, encoding: str | None = None, *, code: bool = False, errors: str = "replace"
) -> str:
    """`encoding` is one that the user gave, and `errors` is as for `bytes.decode`."""
    import chardet

    if encoding:
        _check(encoding)
    listed = _chosen or (_CHINESE if code or language() == "zh" else _LIKELY)
    likely = [encoding] if encoding else ["utf-8", *listed]
    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=[*_EVIDENT, *likely],
        no_match_encoding=likely[0],
        empty_input_encoding=likely[0],
        compat_names=False,
    )
    return data.decode(found["encoding"] or likely[0], errors)


def read_text(file: Path) -> str:
    """A course's settings, handout or skeleton."""
    return plain_lines(decode(file.read_bytes(), code=True))


def plain_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _check(name: str) -> None:
    from chardet.registry import lookup_encoding

    if not lookup_encoding(name):
        raise KitError(
            _(
                "{name} is not a known encoding; some are gbk, big5, shift_jis and cp1252",
                name=repr(name),
            )
        )
