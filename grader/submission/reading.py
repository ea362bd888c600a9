"""Read one script or notebook, within limits."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from grader.messages import _, joined, reworked
from grader.submission.cells import clean, installs, without_magics
from grader.submission.lexer import definitions
from grader.submission.model import Chunk, Concern, Submission, SubmissionError
from grader.text import DECLARATION, decode, plain_lines

MB = 2**20
MAX_CODE_BYTES = 1 * MB  # a script, or a notebook's code cells together
MAX_NOTEBOOK_BYTES = 50 * MB  # with its outputs and pictures
MAX_NOTEBOOK_BRACKETS = 3_000_000  # each can cost a hundred bytes of memory once parsed
MAX_WARNINGS = 5
ARCHIVES = (
    *(".zip", ".zipx", ".rar", ".7z", ".tar", ".tgz"),
    *(".tar.gz", ".tar.bz2", ".tar.xz", ".gz", ".bz2", ".xz"),
)


def is_notebook(path: Path) -> bool:
    """Browsers save notebooks as .ipynb.json and .ipynb.txt too."""
    return path.name.lower().endswith((".ipynb", ".ipynb.json", ".ipynb.txt"))


def read(path: Path, name: str, functions: Sequence[str]) -> Submission:
    if is_notebook(path):
        return _notebook(path, name, functions)
    source = source_of(read_bytes(path, MAX_CODE_BYTES))
    return Submission(path, (Chunk(without_magics(source)),), warnings=_uninstalled([source]))


def _uninstalled(texts: Iterable[str]) -> tuple[str, ...]:
    lines = dict.fromkeys(line for text in texts for line in installs(text))
    return tuple(
        _("Nothing is installed while grading, so this line was skipped: {line}", line=line)
        for line in list(lines)[:MAX_WARNINGS]
    )


def read_bytes(path: Path, limit: int) -> bytes:
    if path.stat().st_size > limit:
        advice = (
            _("Clear its outputs and save it again.") if is_notebook(path) else _("Shorten it.")
        )
        fact = _("{file} is larger than the limit of {size} MB.", file=path.name, size=limit // MB)
        raise SubmissionError("load_error", str(joined([fact, advice])))
    return path.read_bytes()


def source_of(data: bytes) -> str:
    """Once it is text, it is kept as UTF-8, so it must not go on declaring another encoding."""
    return DECLARATION.sub(r"\1utf-8", plain_lines(decode(data, code=True)))


def _notebook(path: Path, name: str, functions: Sequence[str]) -> Submission:
    texts = _code_cells(path)
    cells = {number: clean(text) for number, text in texts.items()}
    run = {n: Chunk(cell.source, n) for n, cell in cells.items() if cell.writes is None}
    undefined = set(functions) - {f for f, written in definitions(run.values()).items() if written}

    files: dict[str, list[Chunk]] = {}
    for number, cell in cells.items():
        if cell.writes is not None and cell.writes.endswith(".py"):
            if not cell.appends:
                files.pop(cell.writes, None)
            files.setdefault(cell.writes, []).append(Chunk(cell.source, number))
    for file, chunks in files.items():
        # Some students keep the answer itself in a %%writefile cell.
        if file == f"{name}.py" or undefined & definitions(chunks).keys():
            run.update((chunk.cell or 0, chunk) for chunk in chunks)
    helpers = {
        file: "\n".join(chunk.source for chunk in chunks).encode("utf-8", "replace")
        for file, chunks in files.items()
    }
    skipped = [
        _skipped(number, cell.skipped_for, lost)
        for number, cell in cells.items()
        if cell.skipped_for and (lost := undefined & definitions([Chunk(texts[number])]).keys())
    ]
    kept = tuple(run[number] for number in sorted(run))
    submission = Submission(path, kept, helpers, _uninstalled(texts.values()))
    return submission.given(*skipped[:MAX_WARNINGS])


def _skipped(cell: int, magic: str, functions: Iterable[str]) -> Concern:
    message = _(
        "Cell {cell} defines {functions}, but was skipped: it begins with {magic}, which cannot "
        "be run while grading. Take that line out.",
        cell=cell,
        functions=", ".join(sorted(functions)),
        magic=magic[:50],
    )
    return Concern("skipped-cell", str(cell), message)


def _code_cells(path: Path) -> dict[int, str]:
    """The code cells by number, counting cells of every kind from 1 as editors do."""
    import nbformat

    data = read_bytes(path, MAX_NOTEBOOK_BYTES)
    if data.count(b"[") + data.count(b"{") > MAX_NOTEBOOK_BRACKETS:
        message = _(
            "{file} holds too much output. Clear its outputs and save it again.", file=path.name
        )
        raise SubmissionError("load_error", message)
    try:
        parsed = json.loads(decode(data, code=True), object_hook=_essentials)
        essentials = json.dumps(parsed, ensure_ascii=False)
        if len(essentials) > MAX_CODE_BYTES:
            size = MAX_CODE_BYTES // MB
            raise ValueError(_("its cells are over the limit of {size} MB of code", size=size))
        # Not nbformat.reads, which validates: real editors break the schema in harmless ways.
        notebook = nbformat.reader.reads(essentials)  # type: ignore[no-untyped-call]
        sheets = notebook.get("worksheets", [notebook])
        return {
            number: "".join(cell.get("source") or cell.get("input") or "")
            for number, cell in enumerate((c for sheet in sheets for c in sheet.cells), start=1)
            if cell.get("cell_type") == "code"
        }
    except (ValueError, RecursionError) as error:
        cause = reworked(str(error), lambda it: it[:200])
        if b"\n<<<<<<< " in data:
            cause = _("it holds an unresolved git merge conflict")
    except (AttributeError, LookupError, TypeError, nbformat.ValidationError):
        cause = _("it has no list of cells")
    message = _(
        "{file} cannot be read as a notebook: {cause}. Save it again from your editor.",
        file=path.name,
        cause=cause,
    )
    raise SubmissionError("load_error", message)


def _essentials(node: dict[str, Any]) -> dict[str, Any]:
    """Drop outputs, prose and metadata: they are most of a notebook's size and all its faults."""
    if "cell_type" in node:
        code = {key: node.get(key) or "" for key in ("source", "input")}
        kept = code if node["cell_type"] == "code" else {}
        return {"cell_type": node["cell_type"], "metadata": {}, "outputs": [], **kept}
    if "worksheets" in node:
        return {"nbformat": 3, "metadata": {}, "worksheets": node["worksheets"]}
    if "cells" in node:
        return {"nbformat": 4, "metadata": {}, "cells": node["cells"]}
    return {}
