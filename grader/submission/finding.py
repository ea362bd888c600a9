"""Find the one file to grade in a folder."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from grader.submission.lexer import definitions
from grader.submission.model import Submission, SubmissionError
from grader.submission.reading import MB, is_notebook, read

MAX_DEPTH = 8
MAX_ENTRIES = 20_000
MAX_FILES_READ = 200
MAX_BYTES_READ = 100 * MB
MAX_CODE_READ = 4 * MB

KIT_PACKAGES = ("grader", "assignments", "reference")
_NOT_WORK = {"__MACOSX", "__pycache__", "node_modules", "site-packages"}
# The marks of a virtual environment, a conda environment and an assignment's own folder.
_NOT_WORK_IF_IT_HOLDS = ("pyvenv.cfg", "conda-meta", "assignment.toml")


@dataclass(frozen=True)
class _Candidate:
    path: Path
    content: Submission | SubmissionError
    defines: bool = False  # one of the functions that the assignment asks for
    untouched: bool = False  # it is empty, or still the skeleton


class _Reader:
    """Opens each file once, and gives up on a folder with far too much in it."""

    def __init__(self, name: str, functions: Sequence[str]) -> None:
        self.name, self.functions = name, functions
        self.opened: dict[Path, _Candidate] = {}
        self.bytes_read = self.code_read = 0

    def __call__(self, path: Path) -> _Candidate:
        if path not in self.opened:
            if (
                len(self.opened) >= MAX_FILES_READ
                or self.bytes_read > MAX_BYTES_READ
                or self.code_read > MAX_CODE_READ
            ):
                raise _too_large(self.name)
            self.bytes_read += path.stat().st_size
            self.opened[path] = self._open(path)
        return self.opened[path]

    def _open(self, path: Path) -> _Candidate:
        try:
            submission = read(path, self.name, self.functions)
        except SubmissionError as error:
            return _Candidate(path, error)
        self.code_read += sum(len(chunk.source) for chunk in submission.chunks)
        self.code_read += sum(map(len, submission.helpers.values()))
        defined = definitions(submission.chunks)
        written = [defined[function] for function in self.functions if function in defined]
        empty = not any(chunk.source.strip() for chunk in submission.chunks)
        return _Candidate(path, submission, bool(written), not any(written) if written else empty)


def find(folder: Path, name: str, functions: Sequence[str]) -> Submission:
    found = _candidates(folder, name, functions)
    if not found:
        wanted = " or ".join(functions)
        message = f"Found no {name}.py or {name}.ipynb, and no other file that defines {wanted}."
        raise SubmissionError("missing", message)
    worked = [file for file in found if not file.untouched]
    best = [file for file in worked or found if _has_exact_name(file.path, name)] or worked or found
    best = [file for file in best if file.defines] or best  # not a notebook that only tries it out
    chosen = best[0]

    def listed(files: Sequence[_Candidate]) -> str:
        names = [file.path.relative_to(folder).as_posix() for file in files]
        return ", ".join(names[:10]) + (", ..." if names[10:] else "")

    if worked and not all(_same_code(chosen, other) for other in best[1:]):
        raise SubmissionError(
            "load_error",
            f"More than one file could be your {name}: {listed(best)}. "
            f"Keep one, or name the one to grade: grade {name} FILE",
        )
    if isinstance(chosen.content, SubmissionError):
        raise chosen.content
    if others := [file for file in worked if not _same_code(chosen, file)]:
        warning = f"Graded {listed([chosen])}, not {listed(others)}."
        return replace(chosen.content, warnings=(warning,))
    return chosen.content


def _candidates(folder: Path, name: str, functions: Sequence[str]) -> list[_Candidate]:
    """The files nearest the top that are named for the assignment, or else any that answer it."""
    opened = _Reader(name, functions)
    named_for_another = re.sub(r"\d+$", r"\\d", re.escape(_plain(name)))
    similar: list[Path] = []
    unnamed: list[Path] = []
    for level in _levels(folder, name):
        named = [path for path in level if _has_similar_name(path, name)]
        rest = [
            path
            for path in level
            if not _has_similar_name(path, name)
            and not re.search(named_for_another, _plain(path.name))
        ]
        found = [f for f in map(opened, named) if f.defines or _has_exact_name(f.path, name)]
        if found:
            if all(file.untouched for file in found):  # the work may be in Untitled.ipynb
                found += [f for f in map(opened, filter(is_notebook, rest)) if f.defines]
            return found
        similar += named
        unnamed += rest
    return [f for f in map(opened, unnamed) if f.defines] or list(map(opened, similar))


def _levels(folder: Path, name: str) -> Iterator[list[Path]]:
    """The scripts and notebooks at each depth in turn. Links are never followed."""
    folders, allowance = [folder], MAX_ENTRIES
    for _ in range(MAX_DEPTH + 1):
        entries: list[os.DirEntry[str]] = []
        for parent in folders:
            with os.scandir(parent) as listing:
                entries += islice(listing, allowance + 1 - len(entries))
            if len(entries) > allowance:
                raise _too_large(name)
        allowance -= len(entries)
        visible = [entry for entry in entries if not entry.name.startswith(".")]
        files = sorted(Path(entry) for entry in visible if entry.is_file(follow_symlinks=False))
        yield [f for f in files if f.name.lower().endswith((".py", ".py.txt")) or is_notebook(f)]
        below = (Path(entry) for entry in visible if entry.is_dir(follow_symlinks=False))
        folders = list(filter(may_hold_work, below))


def may_hold_work(folder: Path) -> bool:
    if folder.name in _NOT_WORK or not os.access(folder, os.R_OK | os.X_OK):
        return False
    if folder.name in KIT_PACKAGES and os.path.lexists(folder.parent / "grader" / "submission"):
        return False
    return not any(os.path.lexists(folder / mark) for mark in _NOT_WORK_IF_IT_HOLDS)


def _plain(name: str) -> str:
    """`Assignment_03 (1).py` becomes `assignment3 (1).py`."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return re.sub(r"(?<=[a-z])[ _-]*0*(?=\d)", "", folded)


def _has_exact_name(path: Path, name: str) -> bool:
    return path.stem.casefold() == name.casefold()


def _has_similar_name(path: Path, name: str) -> bool:
    return bool(re.search(re.escape(_plain(name)) + r"(?!\d)", _plain(path.name)))


def _same_code(one: _Candidate, other: _Candidate) -> bool:
    """A second download, or a script that the notebook beside it wrote, is no second candidate."""
    if isinstance(one.content, SubmissionError) or isinstance(other.content, SubmissionError):
        return one is other
    for script, notebook in ((one, other.content), (other, one.content)):
        if is_notebook(notebook.path) and script.path.name in notebook.helpers:
            return True
    return _code(one.content) == _code(other.content)


def _code(submission: Submission) -> list[str]:
    return [line for chunk in submission.chunks for line in chunk.source.split("\n") if line]


def _too_large(name: str) -> SubmissionError:
    message = f"This folder holds too much to search for {name}.py. Name the file to grade."
    return SubmissionError("missing", message)
