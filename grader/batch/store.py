"""The batch folder. Results are kept by their content, and everything else is made from them."""

import json
import os
import shutil
import zipfile
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from grader.batch import ledger, record
from grader.batch.job import SUMMARY, Summary, pack, unpack
from grader.batch.record import Record
from grader.batch.tables import csv_bytes
from grader.errors import KitError
from grader.messages import _
from grader.submission.archives import long_path

VERSION = 1
MARKER = "batch.json"
RECORD = "class.json"
PUBLISHED = ".published.json"
ADJUSTMENTS = "adjustments.csv"
FOLDERS = ("students", "staff", "source")
FILES = ("gradebook.csv", "gradebook.xlsx", "canvas.csv", "moodle.csv", "index.html")
# Exports that not every folder has.
SHEETS = ("chaoxing.xls", "chaoxing.xlsx", "chaoxing.csv", "similar.csv", "moved.csv")
OPTIONS = ("roster", "adjustments", "moodle", "canvas", "pattern", "encoding", "zip_encoding")
BLANK = csv_bytes([["student", "due", "submitted", "score", "comment"]])
# Where each part of a result goes. Only `students` is safe to hand back.
PLACES = {
    "score.json": "students/{}/score.json",
    "feedback.html": "students/{}/feedback.html",
    "mark.txt": "students/{}/mark.txt",
    "replay.html": "staff/{}/replay.html",
    "fault.txt": "staff/{}/fault.txt",
}


class Published(NamedTuple):
    """What a student's pages were last made from."""

    folder: str
    result: str
    stamp: str
    score: str
    raw: str
    rules: str


class _Versioned(msgspec.Struct):
    version: int


def encoded(value: object) -> bytes:
    # Translated text is of a subclass of str, which the library does not take for text.
    return msgspec.json.encode(value, enc_hook="".join)


def is_batch_folder(path: Path) -> bool:
    return (path / MARKER).is_file() and (path / "gradebook.csv").is_file()


@contextmanager
def _writing(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        said = (
            _(
                "{file} cannot be written: {why}. Close it, and the same command resumes.",
                file=file,
                why=error.strerror,
            )
            if isinstance(error, PermissionError)
            else _(
                "{file} cannot be written: {why}. Put that right, and the same command resumes.",
                file=file,
                why=error.strerror,
            )
        )
        raise KitError(said) from None


def _in_the_way(file: Path) -> KitError:
    return KitError(_("{file} is in the way. Choose another --out.", file=file))


def _put(draft: Path | None, file: Path) -> None:
    if draft:
        draft.replace(file)
    else:
        file.unlink(missing_ok=True)


class BatchFolder:
    def __init__(self, path: Path, assignment: str | None = None, edition: str = "") -> None:
        """Results of another `edition` (another key or kit) are never used."""
        self.path, self.edition = path, edition
        self._marker = self._read_marker(assignment)

    @property
    def assignment(self) -> str:
        return str(self._marker["assignment"])

    @property
    def _results(self) -> Path:
        return self.path / ".results" / self.edition

    def _read_marker(self, assignment: str | None) -> dict[str, Any]:
        file = self.path / MARKER
        if not file.exists():
            if not assignment:
                raise KitError(
                    _("{folder} is not a folder that `grade batch` wrote.", folder=self.path)
                )
            for name in (*FOLDERS, *FILES, RECORD):
                if (self.path / name).exists():
                    raise _in_the_way(self.path / name)
            return {"version": VERSION, "assignment": assignment}
        try:
            marker = dict(json.loads(file.read_bytes()))
        except (ValueError, TypeError):
            raise KitError(_("{file} is damaged. Choose another --out.", file=file)) from None
        if marker.get("version") != VERSION:
            raise KitError(
                _("{folder} was written by another version. Update the kit.", folder=self.path)
            )
        if not marker.get("assignment") or assignment not in (None, marker["assignment"]):
            raise KitError(
                _(
                    "{folder} holds {assignment}. Choose another --out.",
                    folder=self.path,
                    assignment=marker.get("assignment"),
                )
            )
        return marker

    @property
    def options(self) -> dict[str, str]:
        """Those of earlier runs, so that a shorter command drops no names and no extensions."""
        return {it: self._marker[it] for it in OPTIONS if it in self._marker}

    def remember(self, options: Mapping[str, str]) -> None:
        self._marker = {it: self._marker[it] for it in self._marker if it not in OPTIONS} | dict(
            options
        )

    def adjustments(self) -> Path | None:
        if "adjustments" not in self._marker:
            return own if (own := self.path / ADJUSTMENTS).exists() else None
        file = Path(self._marker["adjustments"])
        if not file.is_file():
            raise KitError(
                _("The adjustments were in {file}. Give --adjustments again.", file=file)
            )
        return file

    def note_seed(self, is_secret: bool) -> None:
        """Run from the wrong folder, a command finds no secret seed."""
        if self._marker.get("secret_seed") and not is_secret:
            raise KitError(
                _(
                    "{folder} holds marks from a secret seed, and this run has only the practice "
                    "seed. Run it in the course folder, give --seed, or choose another --out.",
                    folder=self.path,
                )
            )
        self._marker["secret_seed"] = is_secret

    def claim(self, name: str) -> None:
        """A file of that name may be staff's own."""
        if name not in self._claimed:
            if (self.path / name).exists():
                raise _in_the_way(self.path / name)
            self._marker["exports"] = [*self._claimed, name]

    def claim_aside(self, name: str) -> None:
        """For a name that a folder from an earlier kit was free to use. Its file is renamed."""
        if name not in self._claimed and (file := self.path / name).exists():
            names = (file.with_stem(f"{file.stem}-yours-{number}") for number in count(1))
            file.rename(next(it for it in names if not it.exists()))
        self.claim(name)

    @property
    def _claimed(self) -> list[str]:
        names = self._marker.get("exports")
        return [it for it in SHEETS if isinstance(names, list) and it in names]

    @property
    def exports(self) -> list[str]:
        return [*FILES, *self._claimed]

    def passes_over_own(self, adjustments: Path) -> bool:
        own = self.path / ADJUSTMENTS
        return own.exists() and not own.samefile(adjustments) and own.read_bytes() != BLANK

    def create(self) -> None:
        self.write(MARKER, json.dumps(self._marker).encode())

    def state(self) -> tuple[tuple[int, int] | None, ...]:
        """Changes when a file does that marks are made from."""
        adjustments = self._marker.get("adjustments", self.path / ADJUSTMENTS)
        files = (self.path / MARKER, self.path / RECORD, self.path / ledger.FILE, Path(adjustments))
        stats = (file.stat() if file.exists() else None for file in files)
        return tuple(it and (it.st_mtime_ns, it.st_size) for it in stats)

    def read_record(self) -> Record | None:
        if not (file := self.path / RECORD).exists():
            return None
        try:
            data = file.read_bytes()
            if msgspec.json.decode(data, type=_Versioned).version > record.VERSION:
                raise KitError(_("{file} was written by a newer kit. Update yours.", file=file))
            return msgspec.json.decode(data, type=Record)
        except msgspec.DecodeError:
            raise KitError(
                _("{file} is damaged. Delete it, and run `grade batch` again.", file=file)
            ) from None

    def write_record(self, record: Record) -> None:
        self.write(RECORD, encoded(record))

    def published(self) -> tuple[str, dict[str, Published]]:
        """What the exports were last made from, and each student's pages."""
        with suppress(OSError, msgspec.DecodeError):
            data = (self.path / PUBLISHED).read_bytes()
            return msgspec.json.decode(data, type=tuple[str, dict[str, Published]])
        return "", {}

    def note_published(self, stamp: str, students: Mapping[str, Published]) -> None:
        self.write(PUBLISHED, encoded((stamp, students)))

    def write(self, name: str | Path, data: bytes) -> None:
        """All of it or none of it, and only if it differs."""
        file = long_path(self.path / name)
        with suppress(OSError):
            if file.read_bytes() == data:
                return
        self._replace(file, data)

    def write_exports(self, exports: Mapping[str, bytes]) -> None:
        """All new or all old, so that no two disagree on a mark. One left out is removed."""
        changes: list[tuple[Path, Path | None, Path | None]] = []
        for name in self.exports:
            file = self.path / name
            with _writing(file):
                old, new = file.read_bytes() if file.exists() else None, exports.get(name)
                if old != new:
                    # Both are on the disk first, so that going back needs no room.
                    drafts = self._draft(f"old-{name}", old), self._draft(f"new-{name}", new)
                    changes.append((file, *drafts))
        try:
            for file, _before, after in changes:
                with _writing(file):
                    _put(after, file)
        except BaseException:  # Ctrl-C too
            for file, before, _after in changes:
                with suppress(OSError):
                    _put(before, file)
            raise

    def _draft(self, name: str, data: bytes | None) -> Path | None:
        if data is None:
            return None
        draft = self._results / f"{os.getpid()}-{name}.tmp"
        try:
            self._results.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(data)
        except OSError:
            draft.unlink(missing_ok=True)
            raise
        return draft

    def _replace(self, file: Path, data: bytes) -> None:
        with _writing(file):
            file.parent.mkdir(parents=True, exist_ok=True)
            _put(self._draft("file", data), file)

    def save(self, digest: str, result: bytes) -> None:
        self._replace(self._results / f"{digest}.zip", result)

    def load(self, digest: str, only: str = "") -> tuple[Summary, dict[str, bytes]] | None:
        """None unless it is there and whole: a zip has a checksum for every part.

        The files are those whose names start with `only`.
        """
        try:
            files = unpack((self._results / f"{digest}.zip").read_bytes(), (SUMMARY, only))
            return Summary.from_json(json.loads(files.pop(SUMMARY))), files
        except (OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile, zlib.error):
            return None

    def recover(self, digest: str, summary: Summary, folder: str) -> dict[str, bytes]:
        """Makes a result that is gone again, from the student's published files."""
        names = {self.path / place.format(folder): name for name, place in PLACES.items()}
        source = self.path / "source" / folder
        files = {
            names.get(file) or f"source/{file.relative_to(source).as_posix()}": file.read_bytes()
            for file in self._own_files(folder)
            if file.name != "mark.txt"
        }
        kept = files | {SUMMARY: json.dumps(asdict(summary)).encode()}
        self.save(digest, pack(kept, zipfile.ZIP_DEFLATED))
        return files

    def publish(self, folder: str, files: Mapping[str, bytes]) -> None:
        """In place of what was there. Staff's own notes stay."""
        places = {
            PLACES.get(name, "").format(folder) or name.replace("/", f"/{folder}/", 1): data
            for name, data in files.items()
        }
        self.remove(set(self._own_files(folder)) - {self.path / place for place in places})
        for place, data in places.items():
            self.write(place, data)

    def withdraw_all_but(self, folders: Collection[str]) -> None:
        """Comes before publishing: where letter case does not count, last run's Ann is now ann."""
        present = {it.name for name in FOLDERS for it in self.path.glob(f"{name}/*")}
        for folder in present - set(folders):
            self.publish(folder, {})

    def remove(self, files: Collection[Path]) -> None:
        for file in files:
            long_path(file).unlink(missing_ok=True)
            with suppress(OSError):
                os.removedirs(file.parent)

    def tidy(self) -> None:
        for edition in self._results.parent.iterdir():
            if edition.is_dir() and edition != self._results:
                shutil.rmtree(edition, ignore_errors=True)
        for draft in self._results.glob("*.tmp"):
            draft.unlink(missing_ok=True)

    def _own_files(self, folder: str) -> Iterator[Path]:
        yield from (self.path / "source" / folder).rglob("*.py")
        yield from filter(Path.is_file, (self.path / it.format(folder) for it in PLACES.values()))
