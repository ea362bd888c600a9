"""What platforms write beside the submissions: who handed in each folder, and when."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import IO

from grader.batch.people import Person
from grader.batch.tables import MAX_TABLE_BYTES, heading, parse_tables
from grader.batch.times import platform_time
from grader.errors import KitError
from grader.messages import _
from grader.submission.archives import UNREADABLE, Node
from grader.text import decode

GRADESCOPE = "submission_metadata.yml"
CLASSROOM_TABLES = ("scores.csv", "grades.csv")
CLASSROOM_COLUMNS = {
    "username": ("username", "githubusername"),
    "id": ("rosteridentifier",),
    "email": ("email",),
    "first": ("firstname",),
    "last": ("lastname",),
    "time": ("datetime", "submissiontimestamp"),
    "repository": ("studentrepositoryname", "reviewurl"),
}

Listed = tuple[tuple[Person, ...], datetime | None]


def gradescope(file: Node) -> dict[str, Listed]:
    import yaml

    people: dict[str, dict[str, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
    times: dict[str, datetime] = {}
    try:
        with file.open() as stream:
            for path, value in _scalars(stream):
                match path:
                    case [folder, ":submitters", position, field]:
                        people[folder][position][field] = value
                    case [folder, ":created_at"] if time := platform_time(value):
                        # In YAML a time without a zone is UTC.
                        times[folder] = time if time.tzinfo else time.replace(tzinfo=UTC)
    except (yaml.YAMLError, *UNREADABLE) as error:
        raise KitError(
            _("{file} is damaged, so export it again: {why}", file=GRADESCOPE, why=error)
        ) from None
    return {
        folder: (
            tuple(
                Person(id=it.get(":sid", ""), name=it.get(":name", ""), email=it.get(":email", ""))
                for it in members.values()
            ),
            times.get(folder),
        )
        for folder, members in people.items()
    }


def _scalars(stream: IO[bytes]) -> Iterator[tuple[list[str], str]]:
    """Each value as text, with the keys and positions that lead to it.

    Loading the file would turn the id 0010 into 8, and hold every attempt's results in memory.
    """
    import yaml

    path: list[str] = []
    opened: list[tuple[bool, int]] = []  # Whether each is a mapping, and its items so far.
    anchors: dict[str | None, str] = {}
    for event in yaml.parse(stream, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
        if isinstance(event, yaml.CollectionEndEvent):
            del path[-1], opened[-1]
        if not isinstance(event, yaml.NodeEvent):
            continue
        if isinstance(event, yaml.ScalarEvent):
            is_null = not event.style and event.value in ("~", "null")
            anchors[event.anchor] = "" if is_null else event.value
        value, is_key = anchors.get(event.anchor, ""), False
        if opened:
            is_mapping, count = opened[-1]
            opened[-1], is_key = (is_mapping, count + 1), is_mapping and count % 2 == 0
            if is_key or not is_mapping:
                path[-1] = value if is_key else str(count)
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((isinstance(event, yaml.MappingStartEvent), 0))
            path.append("")
        elif not is_key:
            yield path, value


def blackboard(receipt: Node) -> tuple[str, str]:
    """The name and the username. The labels vary with the language; the first line does not."""
    try:
        with receipt.open() as file:
            start = b"" if receipt.is_link else file.read(500)
    except UNREADABLE:
        start = b""
    match = re.match(
        r".*?[:：]\s*(.*?)\s*[(（]([^()（）\s]+)[)）]", decode(start.partition(b"\n")[0])
    )
    return (match[1], match[2]) if match else ("", "")


def classroom(folders: Sequence[str], prefix: str, beside: Mapping[str, Node]) -> dict[str, Listed]:
    """Clones are named `prefix` and a login or a team. Git's own dates are never used."""
    found: dict[str, Listed] = {
        folder: ((Person(username=folder.removeprefix(prefix)),), None)
        for folder in folders
        if prefix and folder.startswith(prefix)
    }
    known = {folder.casefold(): folder for folder in folders}
    members: dict[str, dict[str, Person]] = defaultdict(dict)
    times: dict[str, list[datetime]] = defaultdict(list)
    for row in _classroom_rows(beside):
        username = row.get("username", "")
        names = [*row.get("repository", "").split("/"), prefix + username if prefix else ""]
        folder = next((known[name.casefold()] for name in names if name.casefold() in known), None)
        if folder and username:
            name = f"{row.get('first', '')} {row.get('last', '')}".strip()
            members[folder][username] = Person(
                id=row.get("id", ""), name=name, username=username, email=row.get("email", "")
            )
            if time := platform_time(row.get("time", "")):
                times[folder].append(time if time.tzinfo else time.replace(tzinfo=UTC))
    for folder, people in members.items():
        found[folder] = (tuple(people.values()), max(times[folder], default=None))
    return found


def _classroom_rows(beside: Mapping[str, Node]) -> Iterator[dict[str, str]]:
    def is_header(row: Sequence[str]) -> bool:
        return any(heading(cell) in CLASSROOM_COLUMNS["username"] for cell in row)

    for name in CLASSROOM_TABLES:
        if name in beside:
            try:
                with beside[name].open() as file:
                    found = parse_tables(name, file.read(MAX_TABLE_BYTES), is_header)
            except (KitError, *UNREADABLE):
                continue  # The staff's own file of that name.
            for table in found:
                yield from table.records(table.columns(CLASSROOM_COLUMNS)).values()
