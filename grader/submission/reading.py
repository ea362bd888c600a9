"""Read one script or notebook, within limits."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from grader.submission.cells import clean
from grader.submission.lexer import definitions
from grader.submission.model import Chunk, Submission, SubmissionError
from grader.text import decode, plain_lines

MB = 2**20
MAX_CODE_BYTES = 1 * MB  # a script, or a notebook's code cells together
MAX_NOTEBOOK_BYTES = 50 * MB  # with its outputs and pictures
MAX_NOTEBOOK_BRACKETS = 3_000_000  # each can cost a hundred bytes of memory once parsed
ARCHIVES = (
    *(".zip", ".zipx", ".rar", ".7z", ".tar", ".tgz"),
    *(".tar.gz", ".tar.bz2", ".tar.xz", ".gz", ".bz2", ".xz"),
)
_DECLARATION = re.compile(r"\A((?:.*+\n)??[ \t\f]*+#.*?coding[:=][ \t]*+)[-\w.]+", re.ASCII)


def is_notebook(path: Path) -> bool:
    """Browsers save notebooks as .ipynb.json and .ipynb.txt too."""
    return path.name.lower().endswith((".ipynb", ".ipynb.json", ".ipynb.txt"))


def read(path: Path, name: str, functions: Sequence[str]) -> Submission:
    if is_notebook(path):
        return _notebook(path, name, functions)
    return Submission(path, (Chunk(source_of(read_bytes(path, MAX_CODE_BYTES))),))


def read_bytes(path: Path, limit: int) -> bytes:
    if path.stat().st_size > limit:
        advice = "Clear its outputs and save it again." if is_notebook(path) else "Shorten it."
        message = f"{path.name} is larger than the limit of {limit // MB} MB. {advice}"
        raise SubmissionError("load_error", message)
    return path.read_bytes()


def source_of(data: bytes) -> str:
    """Once it is text, it is kept as UTF-8, so it must not go on declaring another encoding."""
    return _DECLARATION.sub(r"\1utf-8", plain_lines(decode(data, code=True)))


def _notebook(path: Path, name: str, functions: Sequence[str]) -> Submission:
    cells = {number: clean(text) for number, text in _code_cells(path).items()}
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
    return Submission(path, tuple(run[number] for number in sorted(run)), helpers)


def _code_cells(path: Path) -> dict[int, str]:
    """The code cells by number, counting cells of every kind from 1 as editors do."""
    import nbformat

    data = read_bytes(path, MAX_NOTEBOOK_BYTES)
    if data.count(b"[") + data.count(b"{") > MAX_NOTEBOOK_BRACKETS:
        message = f"{path.name} holds too much output. Clear its outputs and save it again."
        raise SubmissionError("load_error", message)
    try:
        parsed = json.loads(decode(data, code=True), object_hook=_essentials)
        essentials = json.dumps(parsed, ensure_ascii=False)
        if len(essentials) > MAX_CODE_BYTES:
            raise ValueError(f"its cells are over the limit of {MAX_CODE_BYTES // MB} MB of code")
        # Not nbformat.reads, which validates: real editors break the schema in harmless ways.
        notebook = nbformat.reader.reads(essentials)  # type: ignore[no-untyped-call]
        sheets = notebook.get("worksheets", [notebook])
        return {
            number: "".join(cell.get("source") or cell.get("input") or "")
            for number, cell in enumerate((c for sheet in sheets for c in sheet.cells), start=1)
            if cell.get("cell_type") == "code"
        }
    except (ValueError, RecursionError) as error:
        cause = str(error)[:200]
        if b"\n<<<<<<< " in data:
            cause = "it holds an unresolved git merge conflict"
    except (AttributeError, LookupError, TypeError, nbformat.ValidationError):
        cause = "it has no list of cells"
    raise SubmissionError(
        "load_error",
        f"{path.name} cannot be read as a notebook: {cause}. Save it again from your editor.",
    )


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
