"""Open a class download, look past its wrappers, and list the attempts in it."""

import re
import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from grader.batch import layouts, metadata
from grader.batch.layouts import CLONES, READERS, STUDENT_NUMBER, Reader, Work
from grader.errors import KitError
from grader.submission import archives
from grader.submission.archives import DiskNode, Node, clean, is_archive, listing

MAX_WRAPPERS = 4
MAX_INNER_DOWNLOAD = 2 * 2**30
# What staff and platforms leave beside the submissions.
STAFF_FILE = re.compile(
    r".*(?<!\.ipynb)\.(csv|tsv|xlsx?|json|ya?ml|toml|md|log)|index\.html|readme(\.txt)?",
    re.IGNORECASE,
)


@dataclass
class Download:
    layout: str
    works: list[Work]
    ignored: list[str]


@contextmanager
def open_download(
    source: Path,
    assignment: str,
    pattern: str | None = None,
    encoding: str | None = None,
    skip: Collection[Path] = (),
) -> Iterator[Download]:
    """Finds every attempt. The files in `skip` are the staff's own."""
    custom = layouts.by_pattern(pattern) if pattern else None
    source, skipped = source.resolve(), {str(path.resolve()) for path in skip}
    with ExitStack() as opened:
        root = _open(DiskNode(str(source), clean(source.name), source.is_dir()), opened, encoding)
        if root is None:
            raise KitError(
                f"{source.name} is neither a folder nor a complete zip. "
                "Download it again, or unpack it and give the folder."
            )
        for _ in range(MAX_WRAPPERS + 1):
            nodes = [n for n in listing(root) if getattr(n, "path", None) not in skipped]
            entries = _submissions(nodes)
            if len(entries) != 1 or any(node.name == metadata.GRADESCOPE for node in nodes):
                break
            lone = entries[0]
            if any(read(lone) for read in [*READERS.values(), custom] if read):
                break
            inner = _open(lone, opened, encoding) if lone.is_folder or is_archive(lone) else None
            if not inner or not _wraps_a_class(inner, assignment):
                break
            root = inner
        yield _read(root.name, nodes, assignment, custom)


def _open(node: Node, opened: ExitStack, encoding: str | None) -> Node | None:
    """A folder, or a zip as a folder. A zip inside a zip is copied out, to allow seeking."""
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
    except archives.Unopenable as error:
        if isinstance(node, DiskNode):
            raise KitError(f"{node.name}: {error}") from None
        return None
    except archives.UNREADABLE:
        return None


def _submissions(nodes: list[Node]) -> list[Node]:
    return [node for node in nodes if node.is_folder or not STAFF_FILE.fullmatch(node.name)]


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
    beside = {n.name: n for n in nodes if not n.is_link and not _submissions([n])}
    layout, reader = (
        ("pattern", custom) if custom else layouts.platform(name, _submissions(nodes), beside)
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
    if custom and others and not attempts:
        raise KitError(f"--pattern matches no name in the download, such as {others[0].entry}.")
    if layout == "Blackboard":
        layouts.name_blackboard_users(list(attempts.values()))
    return Download(layout, [*attempts.values(), *others], ignored)
