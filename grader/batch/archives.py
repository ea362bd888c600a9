"""Folders and zips as one kind of tree, and one student's code gathered from it into memory.

Nothing is extracted under a name that an archive chose: paths are rebuilt from cleaned parts.
"""

import io
import lzma
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO

from grader.submission.finding import KIT_PACKAGES
from grader.text import decode

MB = 2**20
MAX_BYTES = 100 * MB
MAX_ENTRIES = 5000
MAX_NESTING = 4
MAX_DEPTH = 20

CODE = (".py", ".ipynb", ".py.txt", ".ipynb.txt", ".ipynb.json")
OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zipx")
CLUTTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "thumbs.db", "desktop.ini"}
# What zipfile raises on a damaged, encrypted or oddly compressed archive.
UNREADABLE = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(OSError, EOFError, RuntimeError, ValueError, OverflowError),
)
UTF8_NAME = 0x800


class Refused(Exception):
    """This one submission cannot be unpacked. The message says why, and what to do."""


@dataclass(slots=True)
class DiskNode:
    path: str
    name: str
    is_folder: bool
    is_link: bool = False

    def children(self) -> list["Node"]:
        """Pipes and devices count as links: none is ever opened."""
        with os.scandir(self.path) as entries:
            return [
                DiskNode(
                    entry.path,
                    clean(entry.name),
                    is_folder := entry.is_dir(follow_symlinks=False),
                    not (is_folder or entry.is_file(follow_symlinks=False)),
                )
                for entry in entries
            ]

    def open(self) -> IO[bytes]:
        return Path(self.path).open("rb")

    def size(self) -> int:
        return Path(self.path).stat().st_size

    def modified(self) -> tuple[float, ...]:
        return (Path(self.path).lstat().st_mtime,)


@dataclass(slots=True)
class ZipNode:
    archive: zipfile.ZipFile
    name: str
    info: zipfile.ZipInfo | None = None
    inside: dict[str, "ZipNode"] = field(default_factory=dict)

    @property
    def is_folder(self) -> bool:
        return self.info is None

    @property
    def is_link(self) -> bool:
        return self.info is not None and stat.S_ISLNK(self.info.external_attr >> 16)

    def children(self) -> list["Node"]:
        return list(self.inside.values())

    def open(self) -> IO[bytes]:
        assert self.info
        # zipfile can cap what it inflates at a time for these two methods only.
        if self.info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise RuntimeError("it uses an unusual compression method")
        if self.info.flag_bits & 1:
            raise RuntimeError("it needs a password")
        return self.archive.open(self.info)

    def size(self) -> int:
        return self.info.file_size if self.info else 0

    def modified(self) -> tuple[float, ...]:
        if self.info:
            return self.info.date_time
        return max((node.modified() for node in self.inside.values()), default=())


Node = DiskNode | ZipNode


def clean(name: str) -> str:
    """macOS decomposes accents, and names on disk may hold bytes that are no text."""
    return unicodedata.normalize("NFC", re.sub("[\x00-\x1f\x7f\ud800-\udfff]", "\ufffd", name))


def portable(name: str, length: int = 100) -> str:
    """One path component that every system accepts, with its extension kept."""
    name = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", name).strip(" .") or "_"
    if len(name.encode()) > length:
        start, end = name.encode()[: length - 12], name.encode()[-12:]
        name = start.decode(errors="ignore") + end.decode(errors="ignore")
    reserved = re.match(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", name, re.IGNORECASE)
    return f"_{name}" if reserved else name


def listing(folder: Node) -> list[Node]:
    """What a person put in the folder, in a fixed order."""
    children = folder.children()
    clutter = CLUTTER
    for node in children:
        if node.name in ("pyvenv.cfg", "conda-meta"):
            clutter = clutter | {"bin", "include", "lib", "lib64", "scripts", "share"}
        elif node.name == "grader" and _is_kit(node):  # A student's repository carries a copy.
            clutter = clutter | set(KIT_PACKAGES)
    kept = [n for n in children if n.name[0] != "." and n.name.lower() not in clutter]
    return sorted(kept, key=lambda node: node.name)


def _is_kit(node: Node) -> bool:
    return node.is_folder and any(child.name == "submission" for child in node.children())


def is_code(name: str) -> bool:
    return name.lower().endswith(CODE)


def is_zip(node: Node) -> bool:
    return not (node.is_folder or node.is_link) and node.name.lower().endswith(".zip")


def zip_tree(file: IO[bytes], name: str, encoding: str | None) -> ZipNode:
    archive = zipfile.ZipFile(file)
    unmarked = [
        info.orig_filename
        for info in archive.infolist()
        if not info.flag_bits & UTF8_NAME and not info.orig_filename.isascii()
    ]
    names = decode("\n".join(unmarked).encode("cp437"), encoding).split("\n")
    decoded = dict(zip(unmarked, names, strict=False))
    root = ZipNode(archive, name)
    for info in archive.infolist():
        path = info.filename
        if not info.flag_bits & UTF8_NAME and path == info.orig_filename:
            path = decoded.get(path, path)
        parts = [clean(part) for part in re.split(r"[/\\]", path) if part.strip(".")]
        file_name = parts.pop() if parts and path[-1] not in "/\\" else None
        folder = root
        for part in parts[: 2 * MAX_DEPTH]:
            folder = folder.inside.setdefault(f"{part}/", ZipNode(archive, part))
        if file_name:
            folder.inside[str(info.header_offset)] = ZipNode(archive, file_name, info)
    return root


def gather(parts: Mapping[str, Node], encoding: str | None = None) -> dict[str, bytes]:
    """A submission's files by relative path. Files that are not code keep only their names."""
    gatherer = _Gatherer(encoding)
    for name, node in parts.items():
        gatherer.add(node, PurePosixPath(portable(name) if name else ""), 0)
    if gatherer.unopened and not any(map(is_code, gatherer.files)):
        raise Refused(gatherer.unopened[0])
    return gatherer.files


@dataclass
class _Gatherer:
    encoding: str | None
    files: dict[str, bytes] = field(default_factory=dict)
    # These matter only if there is no code beside them.
    unopened: list[str] = field(default_factory=list)
    entries: int = 0
    size: int = 0

    def add(self, node: Node, path: PurePosixPath, nesting: int) -> None:
        self.entries += 1
        if self.entries > MAX_ENTRIES:
            raise Refused(f"It holds more than {MAX_ENTRIES} files. Hand in the code alone.")
        if len(path.parts) > MAX_DEPTH:
            raise Refused(f"Its folders are more than {MAX_DEPTH} deep. Hand in the code alone.")
        name = node.name.lower()
        try:
            if node.is_link:
                self.unopened.append(f"{node.name} is a link. Put the files themselves there.")
            elif node.is_folder:
                for child in listing(node):
                    self.add(child, path / portable(child.name), nesting)
            elif is_zip(node):
                self._add_zip(node, path, nesting + 1)
            elif name.endswith(OTHER_ARCHIVES):
                self.unopened.append(
                    f"{node.name} cannot be opened: only zip archives are read. "
                    "Unpack it into a folder of the same name, or ask for a zip, and grade again."
                )
            else:
                self.files[str(path)] = self._read(node) if is_code(name) else b""
        except UNREADABLE as error:
            reason = getattr(error, "strerror", None) or error
            message = f"{node.name} cannot be read ({reason}). Ask for it again, as a plain zip."
            if not is_zip(node):
                raise Refused(message) from None
            self.unopened.append(message)

    def _add_zip(self, node: Node, path: PurePosixPath, nesting: int) -> None:
        if nesting > MAX_NESTING:
            raise Refused(f"It has zips inside zips more than {MAX_NESTING} deep. Zip it once.")
        data = self._read(node)
        # Counted before the directory is parsed, with room for clutter such as .git.
        if data.count(b"PK\x01\x02") > 10 * MAX_ENTRIES:
            raise Refused(f"It holds more than {MAX_ENTRIES} files. Hand in the code alone.")
        self.add(zip_tree(io.BytesIO(data), node.name, self.encoding), path, nesting)

    def _read(self, node: Node) -> bytes:
        size = node.size()
        self.size += size
        if self.size > MAX_BYTES:
            raise Refused(
                f"With {node.name}, its code and zips pass {MAX_BYTES // MB} MB. "
                "Hand in the code alone."
            )
        with node.open() as file:
            return file.read(size)
