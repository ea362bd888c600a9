"""The files in a zip, tar, 7z or rar, each listed by the library for its format."""

import bz2
import gzip
import io
import lzma
import os
import shutil
import stat
import tempfile
import time
import weakref
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import IO, Any

from grader.messages import _
from grader.submission.archives.names import without_suffix
from grader.submission.reading import MB

# What is raised on a damaged, encrypted or oddly compressed archive.
UNREADABLE = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(OSError, EOFError, RuntimeError, ValueError, OverflowError),
)
_UTF8_NAME = 0x800
_COMPRESSED: dict[bytes, Any] = {b"\x1f\x8b": gzip, b"BZh": bz2, b"\xfd7zXZ\0": lzma}
# A solid rar is unpacked from its start for every file. That may come to so many times the limit.
_SOLID_PASSES = 20


class Unopenable(RuntimeError):
    """The message is a whole sentence: why an archive is not opened, and what to do."""


@dataclass
class Budget:
    """Only a zip can skip a file for nothing, so in the other formats every file counts."""

    max_entries: int
    max_bytes: int
    entries: int = 0
    size: int = 0

    def spend(self, entries: int = 0, size: int = 0) -> None:
        self.entries += entries
        self.size += size
        if self.entries > self.max_entries:
            raise Unopenable(_("It holds more than {count} files.", count=self.max_entries))
        if self.size > self.max_bytes:
            raise Unopenable(_("Unpacked, it passes {size} MB.", size=self.max_bytes // MB))


@dataclass(frozen=True, slots=True)
class Member:
    name: str | bytes  # bytes, where the archive does not say their encoding
    size: int
    modified: tuple[float, ...]
    open: Callable[[], IO[bytes]]
    is_folder: bool = False
    is_link: bool = False


def members(file: IO[bytes], name: str, budget: Budget) -> list[Member]:
    """Its first bytes tell the format, for students who are asked for a zip rename their rar."""
    file.seek(0)
    start = file.read(512)
    file.seek(0)
    with _faults_as_one_kind():
        if start.startswith(b"Rar!"):
            return _rar(file, budget)
        if start.startswith(b"7z\xbc\xaf"):
            return _seven_zip(file, budget)
        for magic, module in _COMPRESSED.items():
            if start.startswith(magic):
                return _tar(module.open(file), name, budget)
        if start[257:262] == b"ustar" and not start.startswith(b"PK\3\4"):
            return _tar(file, name, budget)
        return _zip(file)


@contextmanager
def _faults_as_one_kind() -> Iterator[None]:
    """Given damaged bytes, these libraries raise errors of every kind."""
    try:
        yield
    except UNREADABLE:
        raise
    except Exception as error:
        raise OSError(str(error) or type(error).__name__) from error


def _needs_password() -> Unopenable:
    return Unopenable(_("It needs a password. Pack it again without one."))


def _library(name: str) -> Any:
    try:
        return import_module(name)
    except ImportError:
        message = _("Unpack it first, or run: pip install {package}", package=name)
        raise Unopenable(message) from None


class _Spool:
    """A temporary file, which lasts as long as any member that reads from it."""

    def __init__(self) -> None:
        descriptor, name = tempfile.mkstemp(prefix="grade-archive-")
        os.close(descriptor)
        self.path = Path(name)
        weakref.finalize(self, self.path.unlink, missing_ok=True)

    def fill(self, source: IO[bytes], budget: Budget) -> int:
        with self.path.open("wb") as file:
            while block := source.read(MB):
                budget.spend(size=len(block))
                file.write(block)
            return file.tell()

    def part(self, start: int, size: int) -> IO[bytes]:
        with self.path.open("rb") as file:
            file.seek(start)
            return io.BytesIO(file.read(size))


def _zip(file: IO[bytes]) -> list[Member]:
    archive = zipfile.ZipFile(file)

    def open(info: zipfile.ZipInfo) -> IO[bytes]:
        if info.flag_bits & 1:
            raise _needs_password()
        # zipfile can cap what it inflates at a time for these two methods only.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unopenable(_("It uses an unusual compression method. Make a plain zip."))
        return archive.open(info)

    def name(info: zipfile.ZipInfo) -> str | bytes:
        # Not `filename`: on Windows, a backslash that is half of a GBK character becomes a slash.
        given, shown = (it.replace("\\", "/") for it in (info.orig_filename, info.filename))
        is_marked = info.flag_bits & _UTF8_NAME or given != shown
        return info.filename if is_marked else info.orig_filename.encode("cp437")

    return [
        Member(
            name(info),
            info.file_size,
            info.date_time,
            partial(open, info),
            is_link=stat.S_ISLNK(info.external_attr >> 16),
        )
        for info in archive.infolist()
    ]


def _tar(file: IO[bytes], name: str, budget: Budget) -> list[Member]:
    import tarfile

    spool, found = _Spool(), list[Member]()
    size = spool.fill(file, budget)
    if b"ustar" not in spool.part(257, 5).read():  # one compressed file, as in search.py.gz
        return [Member(without_suffix(name), size, (), partial(spool.part, 0, size))]
    with tarfile.open(spool.path, "r:", encoding="ascii") as archive:
        for info in archive:
            budget.spend(entries=1)
            is_raw = any("\udc80" <= it <= "\udcff" for it in info.name)
            member = Member(
                info.name.encode("utf-8", "surrogateescape") if is_raw else info.name,
                max(info.size, 0),
                time.localtime(min(max(info.mtime, 0), 2**32))[:6],
                partial(spool.part, info.offset_data, min(max(info.size, 0), size)),
                info.isdir(),
                not (info.isdir() or info.isfile()) or info.issparse(),
            )
            found.append(member)
    return found


def _seven_zip(file: IO[bytes], budget: Budget) -> list[Member]:
    py7zr, spool = _library("py7zr"), _Spool()
    try:
        with (
            py7zr.SevenZipFile(file, max_extract_size=budget.max_bytes) as archive,
            spool.path.open("wb") as out,
        ):
            listed = archive.list()
            budget.spend(len(listed), sum(info.uncompressed for info in listed))
            archive.extractall(factory=_OneAfterAnother(out))
    except py7zr.PasswordRequired:
        raise _needs_password() from None
    found, start = [], 0
    for info in listed:
        size, when = info.uncompressed, info.creationtime
        modified = when.astimezone().timetuple()[:6] if when else ()
        read = partial(spool.part, start, size)
        found.append(
            Member(info.filename, size, modified, read, info.is_directory, info.is_symlink)
        )
        start += size
    if start != spool.path.stat().st_size:
        raise EOFError
    return found


class _OneAfterAnother:
    """Is py7zr's writer for every file, which it unpacks in the order of its list."""

    def __init__(self, out: IO[bytes]) -> None:
        self.write = out.write

    def create(self, filename: str) -> "_OneAfterAnother":
        return self

    def _nothing(self, *arguments: object) -> int:
        return 0

    seek = flush = close = size = _nothing


def _rar(file: IO[bytes], budget: Budget) -> list[Member]:
    rarfile, spool = _library("rarfile"), _Spool()
    with spool.path.open("wb") as copy:  # the program that unpacks it needs a file
        shutil.copyfileobj(file, copy)
    archive = rarfile.RarFile(
        spool.path,
        errors="strict",
        part_only=True,
        info_callback=lambda info: budget.spend(entries=1),
    )
    if archive.needs_password():
        raise _needs_password()
    total = sum(info.file_size for info in archive.infolist())
    budget.spend(size=total)
    unpacked = 0

    def open(info: Any, spool: _Spool) -> IO[bytes]:
        nonlocal unpacked
        unpacked += total if archive.is_solid() else 0
        if unpacked > _SOLID_PASSES * budget.max_bytes:
            raise Unopenable(_("It is a solid archive, and too slow to read. Unpack it first."))
        _name_windows_programs(rarfile)
        with _faults_as_one_kind():
            try:
                with archive.open(info) as stream:
                    return io.BytesIO(stream.read(info.file_size))
            except rarfile.RarCannotExec:
                message = _(
                    "Opening a rar needs one of these programs: WinRAR, 7-Zip, unrar or unar. "
                    "Install one, or unpack it first."
                )
                raise Unopenable(message) from None

    def name(info: Any) -> str | bytes:
        is_raw = isinstance(info, rarfile.Rar3Info) and not info.flags & rarfile.RAR_FILE_UNICODE
        found: str | bytes = info.orig_filename if is_raw else info.filename
        return found

    return [
        Member(
            name(info),
            info.file_size,
            info.date_time or (),
            partial(open, info, spool),
            info.is_dir(),
            info.is_symlink() or info.file_redir is not None,
        )
        for info in archive.infolist()
    ]


def _name_windows_programs(rarfile: Any) -> None:
    """Their installers do not put them on the PATH."""
    folder = os.environ.get("PROGRAMFILES")
    for setting, program in (("UNRAR_TOOL", "WinRAR/UnRAR.exe"), ("SEVENZIP_TOOL", "7-Zip/7z.exe")):
        if folder and (found := shutil.which(Path(folder, program).as_posix())):
            setattr(rarfile, setting, found)
