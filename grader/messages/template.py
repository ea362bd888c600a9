"""Writes the template for translators, or with --check says whether it is current."""

import ast
import io
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Any

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_mapping_cfg
from babel.messages.pofile import read_po, write_po

from grader.messages import DOMAIN
from grader.paths import ROOT

TEMPLATE = Path("grader", "messages", f"{DOMAIN}.pot")
# Babel's name for each of our marks, and how many arguments are text. An id is a context.
_MARKS = {
    "_": ("gettext", 1),
    "N_": ("gettext", 1),
    "ngettext": ("ngettext", 2),
    "Message": ("pgettext", 2),
}


def extract(
    file: IO[bytes], *unused: Any, options: Any
) -> Iterator[tuple[int, str, tuple[str, ...], list[str]]]:
    """Babel's own misses a mark in an f-string on 3.11, and takes `_(it["key"])` for text."""
    for node in ast.walk(ast.parse(file.read())):
        match node:
            case ast.Call(ast.Name(mark) | ast.Attribute(attr=mark), given) if mark in _MARKS:
                name, count = _MARKS[mark]
                values = (it.value for it in given[:count] if isinstance(it, ast.Constant))
                texts = tuple(it for it in values if isinstance(it, str) and it)
                if len(texts) == count:
                    yield node.lineno, name, texts, []


def collect(root: Path = ROOT) -> Catalog:
    with (ROOT / "babel.cfg").open(encoding="utf-8") as config:
        methods, options = parse_mapping_cfg(config)  # type: ignore[no-untyped-call]
    catalogue = Catalog(
        project="search-grader",
        header_comment="# Written by `python dev.py messages`. Keep each {field} as it is.",
        creation_date=datetime(2000, 1, 1, tzinfo=UTC),  # so that only the text changes the file
    )
    for file, _line, text, _comments, context in extract_from_dir(root, methods, options):
        message = catalogue.add(text, locations=[(file, 0)], context=context)
        message.flags.discard("python-format")  # a % is only ever a per cent sign
    return catalogue


def main(arguments: list[str], root: Path = ROOT) -> int:
    catalogue, file = collect(root), root / TEMPLATE
    if arguments != ["--check"]:
        with file.open("wb") as stream:
            write_po(stream, catalogue, width=100, sort_output=True, include_lineno=False)
        return 0
    stored = read_po(io.BytesIO(file.read_bytes() if file.exists() else b""))
    if changed := _texts(catalogue) ^ _texts(stored):
        print(f"{TEMPLATE} is out of date; run `python dev.py messages`. It differs in:")
        print(*sorted(changed)[:10], sep="\n")
    return bool(changed)


def _texts(catalogue: Catalog) -> set[str]:
    """What is compared, since the layout of the file changes with Babel's version."""
    return {repr((it.context or "", it.id)) for it in catalogue if it.id}


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
