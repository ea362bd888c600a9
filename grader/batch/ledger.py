"""What people decided: who, when and why. Entries are only ever added, so ledgers can be merged."""

import json
import sqlite3
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from dataclasses import field as made
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from grader.errors import KitError
from grader.messages import _

VERSION = 1
FILE = "marks.sqlite"
WAIT_SECONDS = 60
_TABLES = (
    "entries (id TEXT PRIMARY KEY, assignment TEXT, student TEXT, field TEXT, value TEXT,"
    " who TEXT, at TEXT, why TEXT, replaces TEXT)",
    # What the adjustments file said when it was last read, to tell what has been edited since.
    "adjustments (student TEXT, field TEXT, value TEXT)",
    "moves (student TEXT, before TEXT, after TEXT, cause TEXT, at TEXT)",
)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


@dataclass(frozen=True, slots=True)
class Entry:
    assignment: str
    student: str
    field: str
    value: str | None  # None takes the earlier value away
    who: str
    why: str = ""
    # The entries that its author saw, and overruled. Any other is in conflict with it.
    replaces: tuple[str, ...] = ()
    at: str = made(default_factory=now)
    id: str = made(default_factory=lambda: uuid.uuid4().hex)


class Move(NamedTuple):
    """A mark that changed in a rerun."""

    student: str
    before: str
    after: str
    cause: str
    at: str


def standing(entries: Sequence[Entry]) -> dict[str, list[Entry]]:
    """Of one student's, by field: those that nothing has replaced, oldest first."""
    replaced = {it for entry in entries for it in entry.replaces}
    found: dict[str, list[Entry]] = {}
    for entry in sorted(entries, key=lambda it: (it.at, it.id)):
        if entry.id not in replaced:
            found.setdefault(entry.field, []).append(entry)
    return found


class Ledger:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run, self._run_each = connection.execute, connection.executemany

    def __len__(self) -> int:
        count: int = self._run("SELECT count(*) FROM entries").fetchone()[0]
        return count

    def entries(self) -> list[Entry]:
        columns = "assignment, student, field, value, who, why, replaces, at, id"
        rows = self._run(f"SELECT {columns} FROM entries ORDER BY rowid")
        return [Entry(*row[:6], tuple(json.loads(row[6])), *row[7:]) for row in rows]  # type: ignore[call-arg]

    def add(self, entries: Iterable[Entry]) -> None:
        rows = (
            (
                e.id,
                e.assignment,
                e.student,
                e.field,
                e.value,
                e.who,
                e.at,
                e.why,
                json.dumps(e.replaces),
            )
            for e in entries
        )
        self._run_each("INSERT OR IGNORE INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def adjustments(self) -> dict[tuple[str, str], str]:
        return {(row[0], row[1]): row[2] for row in self._run("SELECT * FROM adjustments")}

    def note_adjustments(self, cells: Mapping[tuple[str, str], str]) -> None:
        if cells != self.adjustments():
            self._run("DELETE FROM adjustments")
            rows = ((*place, text) for place, text in cells.items())
            self._run_each("INSERT INTO adjustments VALUES (?, ?, ?)", rows)

    def moves(self) -> list[Move]:
        return [Move(*row) for row in self._run("SELECT * FROM moves")]

    def note_moves(self, moves: Iterable[Move]) -> None:
        self._run_each("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", moves)


@contextmanager
def transaction(file: Path, name: str = "") -> Iterator[Ledger]:
    """All of it is on the disk when this ends, or none of it. Other processes wait meanwhile."""
    name = name or str(file)
    try:
        with closing(sqlite3.connect(file, WAIT_SECONDS, isolation_level=None)) as connection:
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("BEGIN IMMEDIATE")
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            if version > VERSION:
                raise KitError(_("{file} was written by a newer kit. Update yours.", file=name))
            if not version:
                for table in _TABLES:
                    connection.execute(f"CREATE TABLE {table}")
                connection.execute(f"PRAGMA user_version = {VERSION}")
            yield Ledger(connection)
            connection.execute("COMMIT")
    except sqlite3.Error as error:
        raise KitError(
            _("The marks in {file} cannot be used: {why}.", file=name, why=error)
        ) from None
