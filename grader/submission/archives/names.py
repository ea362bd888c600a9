"""File names: what they say a file is, and how every system can be made to take them."""

import os
import re
import sys
import unicodedata
from pathlib import Path

from grader.submission.reading import ARCHIVES

CODE = (".py", ".ipynb", ".py.txt", ".ipynb.txt", ".ipynb.json")


def is_code(name: str) -> bool:
    return name.lower().endswith(CODE)


def without_suffix(name: str) -> str:
    """`ann.tar.gz` becomes `ann`. The name of anything but an archive stays."""
    suffixes = [suffix for suffix in ARCHIVES if name.lower().endswith(suffix)]
    return name[: len(name) - max(map(len, suffixes), default=0)]


def clean(name: str) -> str:
    """macOS decomposes accents, and names on disk may hold bytes that are no text."""
    return unicodedata.normalize("NFC", re.sub("[\x00-\x1f\x7f\ud800-\udfff]", "\ufffd", name))


def portable(name: str, length: int = 100) -> str:
    """One path component that every system accepts, with its extension kept."""
    name = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", name).strip(" .") or "_"
    if len(name.encode()) > length:
        start, end = name.encode()[: length - 12], name.encode()[-12:]
        name = start.decode(errors="ignore") + end.decode(errors="ignore")
    reserved = re.match(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", name, re.IGNORECASE)
    return f"_{name}" if reserved else name


def long_path(path: str | Path) -> Path:
    """Windows takes a path of over 260 characters only in this form."""
    if sys.platform != "win32" or str(path).startswith("\\\\?\\"):
        return Path(path)
    whole = os.path.abspath(path)  # noqa: PTH100 (resolve() would follow links)
    return Path(f"\\\\?\\UNC{whole[1:]}" if whole.startswith("\\\\") else f"\\\\?\\{whole}")
