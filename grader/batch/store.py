"""The batch folder. Results are kept by their content, and everything else is made from them."""

import json
import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from grader.batch.job import SUMMARY, Summary, unpack
from grader.batch.tables import csv_bytes
from grader.errors import KitError
from grader.messages import _

VERSION = 1
MARKER = "batch.json"
FOLDERS = ("students", "staff", "source")
FILES = ("gradebook.csv", "gradebook.xlsx", "canvas.csv", "moodle.csv", "index.html")
SHEETS = ("chaoxing.xls", "chaoxing.xlsx", "chaoxing.csv")
BLANK = csv_bytes([["student", "due", "submitted", "score", "comment"]])
# Where each part of a result goes. Only `students` is safe to hand back.
PLACES = {
    "score.json": "students/{}/score.json",
    "feedback.html": "students/{}/feedback.html",
    "mark.txt": "students/{}/mark.txt",
    "replay.html": "staff/{}/replay.html",
    "fault.txt": "staff/{}/fault.txt",
}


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
    def __init__(self, path: Path, assignment: str, edition: str) -> None:
        """Results of another `edition` (another key or kit) are never used."""
        self.path, self._results = path, path / ".results" / edition
        self._marker = self._read_marker(assignment)
        self._published: dict[str, str] = {}

    def _read_marker(self, assignment: str) -> dict[str, object]:
        file = self.path / MARKER
        if not file.exists():
            for name in (*FOLDERS, *FILES):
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
        if marker.get("assignment") != assignment:
            raise KitError(
                _(
                    "{folder} holds {assignment}. Choose another --out.",
                    folder=self.path,
                    assignment=marker.get("assignment"),
                )
            )
        return marker

    def adjustments(self, given: Path | None) -> Path | None:
        """A file given once is remembered, so that a shorter command does not drop extensions."""
        if given:
            self._marker["adjustments"] = str(given.resolve())
        if "adjustments" not in self._marker:
            return own if (own := self.path / "adjustments.csv").exists() else None
        file = Path(str(self._marker["adjustments"]))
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
        """An export that not every folder has. A file of that name may be staff's own."""
        if name not in self._claimed:
            if (self.path / name).exists():
                raise _in_the_way(self.path / name)
            self._marker["exports"] = [*self._claimed, name]

    @property
    def _claimed(self) -> list[str]:
        names = self._marker.get("exports")
        return [it for it in SHEETS if isinstance(names, list) and it in names]

    @property
    def exports(self) -> list[str]:
        return [*FILES, *self._claimed]

    def passes_over_own(self, adjustments: Path) -> bool:
        own = self.path / "adjustments.csv"
        return own.exists() and not own.samefile(adjustments) and own.read_bytes() != BLANK

    def create(self) -> None:
        self._results.mkdir(parents=True, exist_ok=True)
        self.write(MARKER, json.dumps(self._marker).encode())
        if not self.adjustments(None):
            self.write("adjustments.csv", BLANK)

    def write(self, name: str | Path, data: bytes) -> None:
        """All of it or none of it, and only if it differs."""
        file = self.path / name
        self._published[str(file).casefold()] = str(file)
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

    def load(self, digest: str) -> tuple[Summary, dict[str, bytes]] | None:
        """None unless it is there and whole: a zip has a checksum for every part."""
        try:
            files = unpack((self._results / f"{digest}.zip").read_bytes())
            return Summary.from_json(json.loads(files.pop(SUMMARY))), files
        except (OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile, zlib.error):
            return None

    def publish(self, folder: str, files: Mapping[str, bytes]) -> None:
        for name, data in files.items():
            inside = f"source/{folder}/{name.removeprefix('source/')}"
            self.write(PLACES[name].format(folder) if name in PLACES else inside, data)

    def tidy(self) -> None:
        """Removes what earlier runs wrote and this one did not. Staff's own notes stay."""
        for file in [it for it in self._own_files() if not self._is_published(it)]:
            file.unlink()
            with suppress(OSError):
                os.removedirs(file.parent)
        for edition in self._results.parent.iterdir():
            if edition.is_dir() and edition != self._results:
                shutil.rmtree(edition, ignore_errors=True)
        for draft in self._results.glob("*.tmp"):
            draft.unlink(missing_ok=True)

    def _is_published(self, file: Path) -> bool:
        """Where letter case does not count, last run's Ann is this run's ann."""
        twin = self._published.get(str(file).casefold())
        return twin is not None and (twin == str(file) or file.samefile(twin))

    def _own_files(self) -> Iterator[Path]:
        for pattern in ("source/*/**/*.py", *(it.format("*") for it in PLACES.values())):
            yield from self.path.glob(pattern)
