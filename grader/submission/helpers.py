"""Collect the student's own modules that a submission imports, and only those."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from grader.messages import _
from grader.submission.finding import KIT_PACKAGES, may_hold_work
from grader.submission.lexer import definitions, logical_lines
from grader.submission.model import Chunk, Submission, SubmissionError
from grader.submission.reading import MAX_CODE_BYTES, MB, read_bytes, source_of

MAX_HELPERS = 100
MAX_HELPER_BYTES = 2 * MB  # all of them together
_MAX_PACKAGE_DEPTH = 8
_IMPORT = re.compile(
    r"(?:^|[:;])\s*+(?:from\b\s*+(\.*+)\s*+((?!import\b)[\w.]++)?\s*+)?import\b([^;]*)"
)

Module = tuple[str, ...]


def imported_modules(
    submission: Submission, must_not_define: Sequence[str]
) -> tuple[dict[str, bytes], list[str]]:
    """The modules by relative path, and a warning for each that was left out."""
    root = submission.path.parent
    written = submission.helpers  # by %%writefile cells, which overrule what is on disk
    helpers: dict[str, bytes] = {}
    warnings: list[str] = []
    sizes: list[int] = []
    seen = {submission.path.name}

    @cache
    def on_disk(package: Module) -> dict[str, bool]:
        """A package's regular files (True) and real folders (False)."""
        folder = root.joinpath(*package)
        if package:
            is_folder = on_disk(package[:-1]).get(package[-1]) is False
            if not is_folder or package[0] in KIT_PACKAGES or not may_hold_work(folder):
                return {}
        with os.scandir(folder) as entries:
            return {
                entry.name: entry.is_file()
                for entry in entries
                if not entry.is_symlink() and (entry.is_file() or entry.is_dir())
            }

    pending: list[tuple[str, Module]] = [(chunk.source, ()) for chunk in submission.chunks]
    while pending:
        for *package, file in _files_imported(*pending.pop()):
            relative = "/".join((*package, file))
            if relative in seen:
                continue
            seen.add(relative)
            if relative in written:
                data = written[relative]
            elif on_disk(tuple(package)).get(file):
                data = read_bytes(root / relative, MAX_CODE_BYTES)
            else:
                continue
            sizes.append(len(data))
            _check_limits(sizes)
            source = source_of(data)
            helpers[relative] = source.encode("utf-8", "replace")
            if relative not in written and definitions([Chunk(source)]).keys() & must_not_define:
                del helpers[relative]
                warnings.append(_someone_elses(relative, submission.path))
            else:
                pending.append((source, tuple(package)))
    return helpers, warnings


def _files_imported(source: str, package: Module) -> Iterator[Module]:
    """Every file that the import statements in `source` could load."""
    if "import" not in source:
        return
    for line in logical_lines(source):
        for dots, parent, names in _IMPORT.findall(line.code):
            start = package[: len(package) - len(dots) + 1] if dots else ()
            base = (*start, *filter(None, parent[:200].split(".")))
            for name in re.findall(r"(?:^|,)[\s(]*+([\w.]+|\*)", names):
                module = (*base, *filter(None, name.split(".")))[:_MAX_PACKAGE_DEPTH]
                for length in range(1, len(module) + 1):
                    yield (*module[: length - 1], f"{module[length - 1]}.py")
                    yield (*module[:length], "__init__.py")


def _check_limits(sizes: list[int]) -> None:
    if len(sizes) > MAX_HELPERS or sum(sizes) > MAX_HELPER_BYTES:
        message = _(
            "Your own modules are over the limit of {count} files or {size} MB together.",
            count=MAX_HELPERS,
            size=MAX_HELPER_BYTES // MB,
        )
        raise SubmissionError("load_error", message)


def _someone_elses(module: str, submission: Path) -> str:
    return _(
        "{module} is itself an answer to this assignment, so {file} cannot import it. "
        "If both are yours, grade the folder that holds them.",
        module=module,
        file=submission.name,
    )
