"""Whose work is where: the names and metadata of each platform's download."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from grader.batch import metadata
from grader.batch.people import STUDENT_NUMBER, Person
from grader.batch.times import platform_time
from grader.errors import KitError
from grader.messages import N_, _
from grader.submission.archives import Node, is_archive

EXTENSION = re.compile(r"(\.(py|ipynb|tar|zip))*\.[a-z7][a-z0-9]{0,4}$", re.IGNORECASE)
COPY = re.compile(r"(.+?)\s*[(（](\d{1,2})[)）]")
PLAIN = N_("one entry per student")

# Names and file names may hold numbers too, so ids of the usual length are tried first.
CANVAS = [
    re.compile(
        r"(?:(?P<late_anon>LATE_)?anon_(?P<anon>[A-Za-z0-9]{5})|"
        rf"(?P<name>[^\sA-Z]*?)(?P<late>_LATE|_late)?_(?P<id>{number}))"
        rf"_(?:{number}_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
    )
    for number in (r"[1-9]\d{2,}", r"[1-9]\d*")
]
DATE = re.compile(r"_20\d\d_\d\d?_\d")
CANVAS_COPY = re.compile(r"-(\d+|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.\w+$)")
MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
BLACKBOARD = re.compile(
    r"(?P<owner>.+?_.+?)_(?P<word>[^\d_]+)_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
)
# In another language, it takes a receipt to tell Blackboard's names from ones that people made up.
ATTEMPT = ("attempt", "尝试", "嘗試")
RECEIPT = "/receipt"
BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<time>(?:(?! - ).)*\d{4}.*?)(?: - (?P<file>.+))?"
)
CLONES = re.compile(r"(?P<prefix>.+?)(-submissions|_submissions_\d{4}_\d\d_\d\d_T[\d_]+)")
PATTERN_FIELDS = {"id", "name", "file", "time"}


@dataclass(slots=True)
class Work:
    """One attempt, by one person or by a group."""

    # Attempts with one owner are known to come from the same hands.
    owner: str
    people: tuple[Person, ...]
    # By the name that the student gave. A folder whose contents are the work has the name "".
    parts: dict[str, Node] = field(default_factory=dict)
    submitted: datetime | None = None
    # The platform's own verdict, where it gives that and no time.
    late: bool | None = None
    # The 2 of "20260001 (2).zip".
    copy: int = 0
    # Entries that agree in this and in their owner are parts of one attempt.
    attempt: str = ""
    entry: str = ""


Reader = Callable[[Node], Work | None]


def platform(name: str, nodes: list[Node], beside: dict[str, Node]) -> tuple[str, Reader]:
    if metadata.GRADESCOPE in beside:
        return "Gradescope", _listed(metadata.gradescope(beside[metadata.GRADESCOPE]))
    if layout := _by_majority(nodes)[0]:
        return layout, READERS[layout]
    clones = CLONES.fullmatch(name)
    prefix = f"{clones['prefix']}-" if clones else ""
    folders = [node.name for node in nodes if node.is_folder]
    if repositories := metadata.classroom(folders, prefix, beside):
        return "Classroom", _listed(repositories)
    return PLAIN, lambda node: None


def is_from_a_platform(nodes: Sequence[Node]) -> bool:
    return 2 * _by_majority(nodes)[1] > len(nodes)


def _by_majority(nodes: Sequence[Node]) -> tuple[str, int]:
    """So that one student's odd file name cannot change how the rest are read."""
    found = {it: list(filter(None, map(reader, nodes))) for it, reader in READERS.items()}
    if not _is_canvas(found["Canvas"], len(nodes)):
        del found["Canvas"]
    names = filter(None, (BLACKBOARD.fullmatch(node.name) for node in nodes))
    if not any(name["word"] in ATTEMPT or not name["file"] for name in names):
        del found["Blackboard"]
    layout = max(found, key=lambda it: len(found[it]))
    return layout if found[layout] else "", len(found[layout])


def _is_canvas(found: list[Work], entries: int) -> bool:
    """Other names can have its shape, as "ann_2026_301_a.py" has, but then they share their id."""
    people = {work.people[0] for work in found}
    ids = {person.canvas or person.label for person in people}
    return 2 * len(found) >= entries and 2 * len(ids) > len(people)


def label_of(node: Node) -> str:
    return node.name if node.is_folder else EXTENSION.sub("", node.name) or node.name


def plain(node: Node, assignment: str) -> Work:
    copy = COPY.fullmatch(stem := label_of(node))
    owner = copy[1] if copy else stem
    # Without a student number or a roster, "Student One (1)" may well be a second Student One.
    label = owner if STUDENT_NUMBER.search(stem) else stem
    name = "" if node.is_folder else node.name
    if code := re.search(r"\.(py|ipynb)$", name.lower()):
        name = assignment + code[0]
    number = int(copy[2]) if copy else 0
    return Work(owner, (Person(label=label),), {name: node}, copy=number, entry=node.name)


def _canvas(node: Node) -> Work | None:
    match = CANVAS[0].fullmatch(node.name)
    if not (match or node.is_folder or DATE.search(node.name)):
        match = CANVAS[1].fullmatch(node.name)
    if not match:
        return None
    if match["anon"]:
        person = Person(label=f"anon_{match['anon']}")
    else:
        person = Person(name=match["name"], canvas=match["id"])
    file = CANVAS_COPY.sub("", match["file"] or match["page"])
    late = bool(match["late"] or match["late_anon"])
    return Work(f"canvas/{person.key}", (person,), {file: node}, late=late)


def _moodle(node: Node) -> Work | None:
    if not (match := MOODLE.fullmatch(node.name)):
        return None
    person = Person(name=match["name"], moodle=match["id"])
    return Work(f"moodle/{match['id']}", (person,), {match["file"]: node})


def _blackboard(node: Node) -> Work | None:
    if not (match := BLACKBOARD.fullmatch(node.name)):
        return None
    owner, time = f"blackboard/{match['owner']}", match["time"]
    parts = {match["file"] or RECEIPT: node}
    return Work(owner, (), parts, platform_time(time), attempt=time)


def name_blackboard_users(works: list[Work]) -> None:
    """Titles and usernames both hold underscores. A receipt tells where the title ends."""
    owners = [work.owner.removeprefix("blackboard/") for work in works]
    first, last = min(owners), max(owners)  # What these two begin with, they all do.
    starts = [first[: index + 1] for index, letter in enumerate(first) if letter == "_"]
    shared = title = max((start for start in starts if last.startswith(start)), default="")
    names = {}
    for work, owner in zip(works, owners, strict=True):
        if receipt := work.parts.pop(RECEIPT, None):
            name, username = metadata.blackboard(receipt)
            if owner.endswith(f"_{username}") and shared.startswith(owner.removesuffix(username)):
                title, names[owner] = owner.removesuffix(username), name
    for work, owner in zip(works, owners, strict=True):
        username = owner.removeprefix(title)
        work.people = (Person(username=username, name=names.get(owner, "")),)


def _brightspace(node: Node) -> Work | None:
    if not (match := BRIGHTSPACE.fullmatch(node.name)):
        return None
    person = Person(name=match["name"], brightspace=match["id"])
    parts = {match["file"] or ("" if node.is_folder else node.name): node}
    owner, time = f"brightspace/{match['id']}", match["time"]
    return Work(owner, (person,), parts, platform_time(time), attempt=time)


READERS: dict[str, Reader] = {
    "Moodle": _moodle,
    "Blackboard": _blackboard,
    "Brightspace": _brightspace,
    "Canvas": _canvas,
}


def _listed(folders: dict[str, metadata.Listed]) -> Reader:
    def read(node: Node) -> Work | None:
        if node.name not in folders:
            return None
        people, submitted = folders[node.name]
        return Work(f"folder/{node.name}", people, {"": node}, submitted)

    return read


def by_pattern(pattern: str) -> Reader:
    try:
        expression = re.compile(pattern)
    except re.error as error:
        raise KitError(_("--pattern is not a regular expression: {why}.", why=error)) from None
    fields = set(expression.groupindex)
    if not fields & {"id", "name"} or fields - PATTERN_FIELDS:
        raise KitError(
            _("--pattern needs (?P<id>...) or (?P<name>...), and may add file and time.")
        )

    def read(node: Node) -> Work | None:
        match = expression.search(node.name)
        found = defaultdict(str, match.groupdict("") if match else {})
        if not (found["id"] or found["name"]):
            return None
        parts = {found["file"] or ("" if node.is_folder else node.name): node}
        person = Person(id=found["id"], name=found["name"])
        # Loose files add up to one attempt. A second folder or zip is another attempt.
        whole = not found["file"] and (node.is_folder or is_archive(node))
        attempt = node.name if whole else found["time"]
        owner = f"pattern/{found['id'] or found['name']}"
        return Work(owner, (person,), parts, platform_time(found["time"]), attempt=attempt)

    return read
