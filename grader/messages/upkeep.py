"""`python dev.py messages [LANGUAGE]`: brings each catalogue up to date, or starts a new one.

With --check it writes nothing. Either way it lists what a translator still has to do.
"""

import hashlib
import io
import json
import re
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from gettext import GNUTranslations
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from grader.messages import DOMAIN
from grader.messages.extraction import collect
from grader.paths import ROOT

MOST_LISTED = 40
# Whole files that have a translation beside them, as NAME.zh.md has beside NAME.md.
DOCUMENTS = (
    "README.md",
    "docs/students.md",
    "docs/teaching-assistants.md",
    "assignments/*/*.md",
    "assignments/*/skeleton.py",
    "grader/release/templates/README.md.j2",
)
_FIELD = re.compile(r"\{\w+(?:!r)?\}|%\(\w+\)s")


def main(arguments: list[str], root: Path = ROOT) -> int:
    writes, folder = "--check" not in arguments, root / "grader" / "messages"
    present = {it.parent.name for it in folder.glob("*/LC_MESSAGES")}
    template, faults = collect(root), list[str]()
    for language in sorted(present | set(arguments) - {"--check"}):
        faults += _catalogue(template, folder / language, writes)
        faults += _documents(root, folder / language, writes)
    for fault in faults[:MOST_LISTED]:
        print(fault)
    if faults:
        print(f"{len(faults)} to do. Translate them, then run `python dev.py messages`.")
    return bool(faults)


def _catalogue(template: Catalog, folder: Path, writes: bool) -> Iterator[str]:
    source = folder / "LC_MESSAGES" / f"{DOMAIN}.po"
    compiled = source.with_suffix(".mo")
    stored = read_po(io.BytesIO(source.read_bytes() if source.exists() else b""))
    epoch = datetime(2000, 1, 1, tzinfo=UTC)  # so that only the text changes the files
    current = Catalog(
        locale=folder.name,
        project="search-grader",
        header_comment="# Keep each {field} as it is. The terms are in docs/glossary.md.",
        creation_date=epoch,
        revision_date=epoch,
        fuzzy=False,
    )
    for wanted in filter(lambda it: it.id, template):
        known = stored.get(wanted.id, wanted.context)
        text = known.string if known and known.id == wanted.id and not known.fuzzy else ""
        if wanted.pluralizable and not text:
            text = ("",) * current.num_plurals
        entry = current.add(wanted.id, text, wanted.locations[:1], context=wanted.context)
        entry.flags.clear()  # a % is only ever a per cent sign
        if fault := _fault(entry):
            yield f"{folder.name}: {fault}: {entry.id!r}"
    binary = io.BytesIO()
    write_mo(binary, current)
    if writes:
        source.parent.mkdir(parents=True, exist_ok=True)
        with source.open("wb") as file:
            write_po(file, current, width=100, sort_by_file=True, include_lineno=False)
        compiled.write_bytes(binary.getvalue())
    elif not compiled.exists() or _texts(compiled.read_bytes()) != _texts(binary.getvalue()):
        yield f"{folder.name}: {compiled.name} is out of date"


def _fault(entry: Message) -> str:
    forms = [entry.id] if isinstance(entry.id, str) else entry.id
    texts = [entry.string] if isinstance(entry.string, str) else entry.string or [""]
    if not all(texts):
        return "not translated"
    allowed = [set(_FIELD.findall(it)) for it in forms]
    return "other fields" if any(set(_FIELD.findall(it)) not in allowed for it in texts) else ""


def _texts(compiled: bytes) -> dict[object, str]:
    """What is compared, since the header changes with Babel's version."""
    texts: dict[object, str] = vars(GNUTranslations(io.BytesIO(compiled)))["_catalog"]
    return texts | {"": ""}


def _documents(root: Path, folder: Path, writes: bool) -> Iterator[str]:
    """A translation is outdated if the English has changed since the translation last did."""
    record = folder / "documents.json"
    stored = json.loads(record.read_bytes()) if record.exists() else {}
    current = {}
    for english in sorted(file for pattern in DOCUMENTS for file in root.glob(pattern)):
        stem, ending = english.name.split(".", 1)
        if re.match(r"\w+\.(md|py)$", ending):
            continue  # a translation itself
        translated = english.with_name(f"{stem}.{folder.name}.{ending}")
        name = translated.relative_to(root).as_posix()
        if not translated.exists():
            yield f"{name} is missing"
            continue
        now = f"{_digest(english)} {_digest(translated)}"
        before = stored.get(name, "")
        is_outdated = before != now and before.endswith(now.split()[1])
        current[name] = before if is_outdated else now
        if is_outdated:
            yield f"{name} is older than its English. If it holds, delete its line in {record.name}"
        elif before != now and not writes:
            yield f"{name} has changed, and {record.name} has not"
    if writes:
        record.write_text(json.dumps(current, indent=1) + "\n", encoding="utf-8")


def _digest(file: Path) -> str:
    return hashlib.sha256(file.read_text(encoding="utf-8").encode()).hexdigest()[:10]


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
