"""Open a class download, look past its wrappers and into its sections, and list its attempts."""

import re
import shutil
import tempfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.batch import layouts, metadata, sections
from grader.batch.directory import Directory
from grader.batch.layouts import CLONES, READERS, Reader, Work, label_of
from grader.batch.people import SECTION, STUDENT_NUMBER, Person
from grader.errors import KitError
from grader.messages import N_, _
from grader.submission import archives
from grader.submission.archives import DiskNode, Node, clean, is_archive, listing

BY_PATTERN = N_("pattern")
MAX_WRAPPERS = 4
MAX_SECTION_DEPTH = 2
# Among more entries than this, an archive with a long number in its name is a student's.
MOST_SECTIONS = 30
MAX_INNER_DOWNLOAD = 2 * 2**30
# What staff and platforms leave beside the submissions.
STAFF_FILE = re.compile(
    r".*(?<!\.ipynb)\.(csv|tsv|xlsx?|json|ya?ml|toml|md|log)|index\.html|readme(\.txt)?"
    r"|.*(名单|名單|统计表?)\.(txt|docx?|pdf|png|jpe?g)",
    re.IGNORECASE,
)


class UnfitPattern(KitError):
    """It matches no name in the download."""


@dataclass
class Download:
    layout: str
    works: list[Work]
    ignored: list[str]
    sections: list[str] = field(default_factory=list)


@contextmanager
def open_download(
    source: Path,
    assignment: str,
    pattern: str | None = None,
    encoding: str | None = None,
    skip: Collection[Path] = (),
    roster: Sequence[Person] = (),
) -> Iterator[Download]:
    """Finds every attempt. The files in `skip` are the staff's own."""
    custom = layouts.by_pattern(pattern) if pattern else None
    source, skipped = source.resolve(), {str(path.resolve()) for path in skip}
    with ExitStack() as opened:
        whole = DiskNode(str(source), clean(source.name), source.is_dir())
        root = _open(whole, opened, encoding, is_download=True)
        if root is None:
            raise KitError(
                _(
                    "{file} is neither a folder nor a complete archive. "
                    "Download it again, or unpack it and give the folder.",
                    file=source.name,
                )
            )
        search = _Search(assignment, custom, encoding, skipped, Directory(roster), opened)
        download = search.read(root, "", 0)
        if custom and download.layout != BY_PATTERN and download.works:
            entry = download.works[0].entry
            raise UnfitPattern(
                _("--pattern matches no name in the download, such as {name}.", name=entry)
            )
        yield download


@dataclass
class _Search:
    assignment: str
    custom: Reader | None
    encoding: str | None
    skipped: Collection[str]
    directory: Directory
    opened: ExitStack

    def read(self, root: Node, section: str, depth: int) -> Download:
        root, named = self._unwrapped(root)
        nodes, section = self._listing(root), section or named
        classes = self._classes(root, nodes) if depth < MAX_SECTION_DEPTH else {}
        rest = [node for node in nodes if id(node) not in classes]
        download = _read(root.name, rest, self.assignment, self.custom)
        for work in download.works if section else ():
            work.people = tuple(replace(person, section=section) for person in work.people)
            if work.people[0].label or work.owner.startswith("folder/"):
                work.owner = f"{section}/{work.owner}"
        for node in nodes:
            if inner := classes.get(id(node)):
                part = self.read(inner, label_of(node), depth + 1)
                if part.layout != layouts.PLAIN:
                    download.layout = part.layout
                download.works += part.works
                download.ignored += [f"{node.name}/{name}" for name in part.ignored]
                download.sections += part.sections or [label_of(node)]
        return download

    def _listing(self, folder: Node) -> list[Node]:
        return [it for it in listing(folder) if getattr(it, "path", None) not in self.skipped]

    def _unwrapped(self, root: Node) -> tuple[Node, str]:
        """The folder that holds the work, and the section that a wrapper is named for."""
        section = ""
        for _level in range(MAX_WRAPPERS):
            nodes = self._listing(root)
            entries = _submissions(nodes)
            if len(entries) != 1 or any(node.name == metadata.GRADESCOPE for node in nodes):
                break
            lone = entries[0]
            if any(read(lone) for read in [*READERS.values(), self.custom] if read):
                break
            can_hold = lone.is_folder or is_archive(lone)
            inner = _open(lone, self.opened, self.encoding) if can_hold else None
            if not inner or not (_wraps_a_class(inner, self.assignment) or self._is_class(inner)):
                break
            root = inner
            section = label_of(lone) if SECTION.fullmatch(label_of(lone)) else section
        return root, section

    def _classes(self, root: Node, nodes: list[Node]) -> dict[int, Node]:
        """The entries that hold several students' work, opened, by their `id`."""
        entries = _submissions(nodes)
        if layouts.platform(root.name, entries, _beside(nodes))[0] in ("Gradescope", "Classroom"):
            return {}
        found: dict[int, Node] = {}
        insides = []
        for node in entries:
            if self._is_a_students(node, len(entries)):
                continue
            with ExitStack() as peek:
                if not (inner := _open(node, peek, self.encoding)):
                    continue
                with suppress(*archives.UNREADABLE):
                    inner = _past_lone_folders(inner)
                    insides.append(_submissions(self._listing(inner)))
                    if self._is_class(inner, label_of(node)):
                        found[id(node)] = inner
                        self.opened.push(peek.pop_all())
        is_unnamed = not (found or self.directory.people) and len(insides) == len(entries)
        if is_unnamed and sections.are_all_classes(insides, self.assignment):
            return {id(it): _open(it, self.opened, self.encoding) or it for it in entries}
        return found

    def _is_a_students(self, node: Node, among: int) -> bool:
        if not (node.is_folder or is_archive(node)) or (self.custom and self.custom(node)):
            return True
        if among > MOST_SECTIONS and STUDENT_NUMBER.search(node.name):
            return not SECTION.fullmatch(label_of(node))
        return sections.is_someones(node, self.directory)

    def _is_class(self, folder: Node, name: str = "") -> bool:
        nodes = self._listing(folder)
        if CLONES.fullmatch(folder.name) or metadata.GRADESCOPE in _beside(nodes):
            return True
        inside = _submissions(nodes)
        if self.custom and 2 * sum(bool(self.custom(it)) for it in inside) > len(inside):
            return True
        return sections.holds_a_class(name or folder.name, inside, self.directory, self.assignment)


def _past_lone_folders(folder: Node) -> Node:
    """1班.zip often holds only the folder 1班."""
    inside = _submissions(listing(folder))
    is_wrapped = len(inside) == 1 and inside[0].is_folder and inside[0].name == folder.name
    if not is_wrapped and len(inside) == 1 and inside[0].is_folder:
        is_wrapped = sections.is_a_part(inside[0].name)
    return inside[0] if is_wrapped else folder


def _open(
    node: Node, opened: ExitStack, encoding: str | None, is_download: bool = False
) -> Node | None:
    """A folder, or an archive as a folder. One inside another is copied out, for seeking."""
    if node.is_folder:
        return node
    try:
        file = opened.enter_context(node.open())
        if not isinstance(node, DiskNode):
            if node.size() > MAX_INNER_DOWNLOAD:
                return None
            packed, file = file, opened.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            shutil.copyfileobj(packed, file)
        return archives.archive_tree(file, archives.without_suffix(node.name), encoding)
    except archives.UNREADABLE as error:
        if is_download and isinstance(error, archives.Unopenable):
            raise KitError(f"{node.name}: {error}") from None
        return None


def _submissions(nodes: list[Node]) -> list[Node]:
    return [node for node in nodes if node.is_folder or not STAFF_FILE.fullmatch(node.name)]


def _beside(nodes: list[Node]) -> dict[str, Node]:
    return {n.name: n for n in nodes if not n.is_link and not _submissions([n])}


def _wraps_a_class(folder: Node, assignment: str) -> bool:
    """A lone folder or zip is either a wrapper or the work of a class of one."""
    inside = _submissions(listing(folder))
    if CLONES.fullmatch(folder.name) or any(read(n) for n in inside for read in READERS.values()):
        return True
    own = re.compile(rf"{re.escape(assignment)}([\s(-]+\d+\)?)?(\.\w+)+", re.IGNORECASE)
    if any(own.fullmatch(node.name) for node in inside):
        return False
    if STUDENT_NUMBER.search(folder.name) and len(inside) == 1:
        return False
    return len(inside) > 1 or any(node.is_folder or is_archive(node) for node in inside)


def _read(name: str, nodes: list[Node], assignment: str, custom: Reader | None) -> Download:
    """An entry that does not fit the layout is still read, as one student's work."""
    beside = _beside(nodes)
    layout, reader = (
        (BY_PATTERN, custom) if custom else layouts.platform(name, _submissions(nodes), beside)
    )
    attempts: dict[tuple[str, str], Work] = {}
    others, ignored = [], []
    for node in nodes:
        if work := reader(node):
            first = attempts.setdefault(
                (work.owner, work.attempt), replace(work, parts={}, entry=node.name)
            )
            for file, part in work.parts.items():
                first.parts[part.name if file in first.parts else file] = part
        elif node.name in beside:
            ignored.append(node.name)
        else:
            others.append(layouts.plain(node, assignment))
    if custom and not attempts:
        layout = layouts.PLAIN
    if layout == "Blackboard":
        layouts.name_blackboard_users(list(attempts.values()))
    return Download(layout, [*attempts.values(), *others], ignored)
