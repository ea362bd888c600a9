"""Folders and archives as one kind of tree."""

import os
import re
from dataclasses import dataclass, field
from typing import IO

from grader.submission.archives.formats import Budget, Member, members
from grader.submission.archives.names import clean, long_path
from grader.submission.finding import KIT_PACKAGES
from grader.submission.reading import ARCHIVES
from grader.text import decode

MAX_DEPTH = 20
MAX_CLASS_ENTRIES = 500_000
MAX_CLASS_BYTES = 8 * 2**30
CLUTTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "thumbs.db", "desktop.ini"}


@dataclass(slots=True)
class DiskNode:
    path: str
    name: str
    is_folder: bool
    is_link: bool = False

    def children(self) -> list["Node"]:
        """Pipes and devices count as links: none is ever opened."""
        with os.scandir(long_path(self.path)) as entries:
            return [
                DiskNode(
                    os.path.join(self.path, entry.name),  # noqa: PTH118
                    clean(entry.name),
                    is_folder := entry.is_dir(follow_symlinks=False),
                    not (is_folder or entry.is_file(follow_symlinks=False)),
                )
                for entry in entries
            ]

    def open(self) -> IO[bytes]:
        return long_path(self.path).open("rb")

    def size(self) -> int:
        return long_path(self.path).stat().st_size

    def modified(self) -> tuple[float, ...]:
        return (long_path(self.path).lstat().st_mtime,)


@dataclass(slots=True)
class PackedNode:
    name: str
    member: Member | None = None
    inside: dict[str, "PackedNode"] = field(default_factory=dict)

    @property
    def is_folder(self) -> bool:
        return self.member is None

    @property
    def is_link(self) -> bool:
        return self.member is not None and self.member.is_link

    def children(self) -> list["Node"]:
        return list(self.inside.values())

    def open(self) -> IO[bytes]:
        assert self.member
        return self.member.open()

    def size(self) -> int:
        return self.member.size if self.member else 0

    def modified(self) -> tuple[float, ...]:
        if self.member:
            return self.member.modified
        return max((node.modified() for node in self.inside.values()), default=())


Node = DiskNode | PackedNode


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


def is_archive(node: Node) -> bool:
    return not (node.is_folder or node.is_link) and node.name.lower().endswith(ARCHIVES)


def archive_tree(
    file: IO[bytes], name: str, encoding: str | None, budget: Budget | None = None
) -> PackedNode:
    """With no `budget`, it has that of a whole class's download."""
    listed = members(file, name, budget or Budget(MAX_CLASS_ENTRIES, MAX_CLASS_BYTES))
    # One name is too little to tell an encoding by, so one encoding holds for them all.
    raw = [it.name for it in listed if isinstance(it.name, bytes) and not it.name.isascii()]
    lines = b"\n".join(it.replace(b"\n", b" ") for it in raw)
    decoded = dict(zip(raw, decode(lines, encoding).split("\n"), strict=False))
    root = PackedNode(name)
    for number, member in enumerate(listed):
        path = member.name
        if isinstance(path, bytes):
            path = decoded.get(path) or path.decode("ascii", "replace")
        parts = [clean(part) for part in re.split(r"[/\\]", path) if part.strip(".")]
        is_file = parts and not member.is_folder and path[-1] not in "/\\"
        file_name = parts.pop() if is_file else None
        folder = root
        for part in parts[: 2 * MAX_DEPTH]:
            folder = folder.inside.setdefault(f"{part}/", PackedNode(part))
        if file_name:
            folder.inside[str(number)] = PackedNode(file_name, member)
    return root
