"""One student's code, taken out of folders and archives within limits."""

import io
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from grader.messages import _, joined
from grader.submission.archives.formats import UNREADABLE, Budget, Unopenable
from grader.submission.archives.names import is_code, long_path, portable
from grader.submission.archives.nodes import MAX_DEPTH, Node, archive_tree, is_archive, listing
from grader.submission.model import Concern
from grader.submission.reading import MB

MAX_BYTES = 100 * MB
MAX_UNPACKED = 500 * MB  # code or not, in all its rar, 7z and tar archives together
MAX_ENTRIES = 5000
MAX_NESTING = 4


class Refused(Exception):
    """This one submission cannot be unpacked. The message says why, and what to do."""


class Gathered(dict[str, bytes]):
    """A submission's files by relative path. Files that were not wanted keep only their names."""

    unopened: tuple[Concern, ...] = ()  # archives and links, which may have held code too

    @contextmanager
    def on_disk(self) -> Iterator[Path]:
        """A temporary folder with the code in it."""
        with tempfile.TemporaryDirectory(
            dir=long_path(tempfile.gettempdir()), ignore_cleanup_errors=True
        ) as folder:
            for name in filter(is_code, self):
                # An archive may hold a file and a folder of one name. The first one stays.
                with suppress(FileExistsError, NotADirectoryError, IsADirectoryError):
                    Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                    Path(folder, name).write_bytes(self[name])
            yield Path(folder)


def gather(
    parts: Mapping[str, Node], encoding: str | None = None, wanted: Callable[[str], bool] = is_code
) -> Gathered:
    gatherer = _Gatherer(encoding, wanted)
    for name, node in parts.items():
        gatherer.add(node, PurePosixPath(portable(name) if name else ""), 0)
    files = gatherer.files
    if files.unopened and not any(map(wanted, files)):
        raise Refused(files.unopened[0].message)
    return files


@dataclass
class _Gatherer:
    encoding: str | None
    wanted: Callable[[str], bool]
    files: Gathered = field(default_factory=Gathered)
    entries: int = 0
    size: int = 0
    # With room for clutter such as .git.
    budget: Budget = field(default_factory=lambda: Budget(10 * MAX_ENTRIES, MAX_UNPACKED))

    def add(self, node: Node, path: PurePosixPath, nesting: int) -> None:
        self.entries += 1
        if self.entries > MAX_ENTRIES:
            raise _too_many()
        if len(path.parts) > MAX_DEPTH:
            raise Refused(
                _(
                    "Its folders are more than {depth} deep. Hand in the code alone.",
                    depth=MAX_DEPTH,
                )
            )
        try:
            if node.is_link:
                link = _("{file} is a link. Put the files themselves there.", file=node.name)
                self.files.unopened += (Concern("unopened", node.name, link),)
            elif node.is_folder:
                for child in listing(node):
                    self.add(child, path / portable(child.name), nesting)
            elif is_archive(node):
                self._add_archive(node, path, nesting + 1)
            else:
                self.files[str(path)] = self._read(node) if self.wanted(node.name) else b""
        except UNREADABLE as error:
            if not is_archive(node) and not nesting:
                raise Refused(_unreadable(node.name, error)) from None
            if not is_archive(node):
                raise  # the archive around it is what cannot be read
            self.files.unopened += (Concern("unopened", node.name, _unreadable(node.name, error)),)

    def _add_archive(self, node: Node, path: PurePosixPath, nesting: int) -> None:
        if nesting > MAX_NESTING:
            message = _(
                "It has archives inside archives more than {depth} deep. Pack it once.",
                depth=MAX_NESTING,
            )
            raise Refused(message)
        data = self._read(node)
        # A zip's files are counted before its directory is parsed.
        if data.count(b"PK\x01\x02") > 10 * MAX_ENTRIES:
            raise _too_many()
        before = set(self.files)
        try:
            self.add(
                archive_tree(io.BytesIO(data), node.name, self.encoding, self.budget), path, nesting
            )
        except UNREADABLE:  # half of an archive could be graded as if it were the whole
            for name in self.files.keys() - before:
                del self.files[name]
            raise

    def _read(self, node: Node) -> bytes:
        size = node.size()
        self.size += size
        if self.size > MAX_BYTES:
            message = _(
                "With {file}, its code and archives pass {size} MB. Hand in the code alone.",
                file=node.name,
                size=MAX_BYTES // MB,
            )
            raise Refused(message)
        with node.open() as file:
            return file.read(size)


def _too_many() -> Refused:
    return Refused(
        _("It holds more than {count} files. Hand in the code alone.", count=MAX_ENTRIES)
    )


def _unreadable(file: str, error: Exception) -> str:
    if isinstance(error, Unopenable):
        return str(joined([_("{file} cannot be opened.", file=file), str(error)]))
    return _(
        "{file} cannot be read ({reason}). It may be damaged, so it must be sent again.",
        file=file,
        reason=str(getattr(error, "strerror", None) or error)[:200] or type(error).__name__,
    )
