"""Give each attempt to its students. Where that is in doubt, nobody gets it and staff are told."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC

from grader.batch.layouts import STUDENT_NUMBER, Work
from grader.batch.people import Person
from grader.batch.tables import fold
from grader.submission.archives import is_archive, is_code

# A run of digits, one character of a script that has no spaces, or a run of other letters.
TOKEN = re.compile(r"\d+|[\u2e80-\ud7af]|[^\W\d_\u2e80-\ud7af]+")
LONGEST_NAME = 12  # tokens
SHORTEST_ID = 4  # A shorter number counts only at the start of a file name.
UNMATCHED = "Matches nobody on the roster."


@dataclass(frozen=True)
class Match:
    found: Sequence[int] = ()
    # An id is proof. A name, or a username among other words, gives way to any rival.
    certain: bool = False
    doubt: str = UNMATCHED


def _tokens(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", fold(text))
    unaccented = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f'’]", "", letters))
    return TOKEN.findall(unaccented)


def _compact(text: str) -> str:
    """Spreadsheets drop leading zeros, and platforms drop punctuation."""
    return "".join(_tokens(text)).lstrip("0")


class Directory:
    """Looks people up by whatever is known of them."""

    def __init__(self, people: Sequence[Person]) -> None:
        self.people = people
        self._index: dict[tuple[str, str], list[int]] = defaultdict(list)
        for position, person in enumerate(people):
            words = _tokens(person.name)
            handles = (person.id, person.username, person.email, person.label)
            for entry in {
                *(("exact", fold(handle)) for handle in handles),
                *(("name", "".join(words[i:] + words[:i])) for i in range(len(words))),
                *(
                    ("id", _compact(it))
                    for it in (person.id, *STUDENT_NUMBER.findall(person.label))
                ),
                ("login", _compact(person.username)),
                ("login", _compact(person.email.partition("@")[0])),
                ("canvas", person.canvas),
                ("moodle", person.moodle),
                ("group", _compact(person.group)),
                ("submission", fold(person.submission)),
            }:
                if entry[1]:
                    self._index[entry].append(position)

    def get(self, kind: str, text: str) -> list[int]:
        return self._index.get((kind, text), [])

    def find(self, person: Person) -> Match:
        if members := self.get("group", _compact(person.name)):
            return Match(members, certain=True)
        handles = (person.id, person.username, person.email, person.label)
        for kind, text in (
            ("canvas", person.canvas),
            ("moodle", person.moodle),
            *(("exact", fold(handle)) for handle in handles),
            *(("id", _compact(handle)) for handle in handles),
        ):
            if len(found := self.get(kind, text)) == 1:
                return Match(found, certain=True)
        if members := self.get("group", _compact(person.username or person.label)):
            return Match(members, certain=True)
        if person.label:
            return self._find_in(person.label)
        found = self.get("name", _compact(person.name)) or self.get("login", _compact(person.key))
        return self._only([i for i in found if not _differ(person, self.people[i])])

    def _find_in(self, label: str) -> Match:
        hits = list(self._hits(_tokens(label)))
        longest: dict[str, set[int]] = defaultdict(set)
        for kind, span, found in hits:
            if not any(span < other for _, other, _ in hits):
                if kind == "id" and len(found) > 1:
                    return self._only(found)
                longest[kind].update(found)
        ids, names = longest["id"], longest["name"]
        if ids and names and not ids & names:
            return Match(doubt=f"Has the id of {self._list(ids)}, the name of {self._list(names)}.")
        if ids:
            return Match(sorted(ids), certain=True)
        match = self._only(sorted(longest["login"] & names or longest["login"] | names))
        numbers = {len(number) for number in STUDENT_NUMBER.findall(label)}
        if match.found and len(self.people[match.found[0]].id) in numbers:
            return Match(doubt=f"Has the name of {self._list(names)}, but another id.")
        return match

    def _hits(self, tokens: list[str]) -> Iterator[tuple[str, set[int], list[int]]]:
        for start in range(len(tokens)):
            for end in range(start + 1, min(start + LONGEST_NAME, len(tokens)) + 1):
                if end - start > 1 and tokens[end - 1].isdigit() and tokens[end - 2].isdigit():
                    break
                text = "".join(tokens[start:end])
                for kind in ("id", "login", "name"):
                    too_short = kind == "id" and start > 0 and len(text) < SHORTEST_ID
                    if not too_short and (found := self.get(kind, text.lstrip("0"))):
                        yield kind, set(range(start, end)), found

    def _only(self, found: Sequence[int]) -> Match:
        return Match(found) if len(found) < 2 else Match(doubt=f"Could be {self._list(found)}.")

    def _list(self, found: Sequence[int] | set[int]) -> str:
        return " or ".join(self.people[position].key for position in sorted(found)[:5])


def _differ(one: Person, other: Person) -> bool:
    pairs = ((one.id, other.id), (one.canvas, other.canvas), (one.moodle, other.moodle))
    return any(a and b and _compact(a) != _compact(b) for a, b in pairs)


@dataclass(slots=True)
class Student:
    """One row of the gradebook."""

    person: Person
    # Latest last.
    attempts: list[Work] = field(default_factory=list)
    unmatched: bool = False
    # Whatever a person should look at.
    concerns: list[str] = field(default_factory=list)
    # Unique in the class, whatever its letter case.
    key: str = ""


def enrol(works: Sequence[Work], roster: Sequence[Person] | None) -> list[Student]:
    """Everyone on the roster in its order, then everyone else who handed something in."""
    students = [Student(person, key=person.key) for person in roster or ()]
    directory = Directory(roster or ())
    claims: list[tuple[Work, Person, Match]] = []
    for work in works:
        named = directory.get("submission", fold(work.entry))
        named = named or directory.get("submission", fold(work.people[0].key))
        if named:
            claims.append((work, work.people[0], Match(named, certain=True)))
        else:
            claims += [(work, person, directory.find(person)) for person in work.people]
    rivals = defaultdict(set)
    for _, person, match in claims:
        for position in match.found:
            rivals[position].add(person)

    others: dict[object, Student] = {}
    for work, person, match in claims:
        if match.found and not match.certain and len(rivals[match.found[0]]) > 1:
            owner = students[match.found[0]].key
            match = Match(doubt=f"Could be {owner}, but so could other work.")
        for position in match.found:
            students[position].attempts.append(work)
        if len(match.found) == 1:  # Each platform takes marks back by its own number.
            known = (student := students[match.found[0]]).person
            canvas, moodle = known.canvas or person.canvas, known.moodle or person.moodle
            student.person = replace(known, canvas=canvas, moodle=moodle)
        if not match.found:
            # Without an id, two folders under one name are two students.
            identity = (person, work.owner if person.key == person.name else "")
            concerns = [] if roster is None else [match.doubt]
            stranger = Student(person, [], roster is not None, concerns, person.key)
            others.setdefault(identity, stranger).attempts.append(work)
    students += sorted(others.values(), key=lambda student: fold(student.person.key))

    taken: set[str] = set()
    for student in students:
        student.key = unique(student.key or "unnamed", taken)
        _order_attempts(student)
    return students


def unique(name: str, taken: set[str]) -> str:
    candidate, number = name, 1
    while fold(candidate) in taken:
        number += 1
        candidate = f"{name} #{number}"
    taken.add(fold(candidate))
    return candidate


def _order_attempts(student: Student) -> None:
    attempts, chosen = student.attempts, fold(student.person.submission)
    if len(attempts) < 2:
        return
    timed = all(work.submitted for work in attempts)

    def evidence(work: Work) -> tuple[bool, float, bool, int, bool]:
        time = work.submitted if timed else None
        nodes = work.parts.values()
        readable = any(node.is_folder or is_archive(node) or is_code(node.name) for node in nodes)
        return (
            chosen in (fold(work.entry), fold(work.people[0].key)),
            time.replace(tzinfo=time.tzinfo or UTC).timestamp() if time else 0,
            readable,
            work.copy,
            readable,
        )

    def modified(work: Work) -> tuple[float, ...]:
        return max((node.modified() for node in work.parts.values()), default=())

    attempts.sort(key=lambda work: (evidence(work), modified(work), work.entry))
    if evidence(attempts[-1]) == evidence(attempts[-2]):
        student.concerns.append(
            f"Nothing but the files' dates says which attempt is the latest: "
            f"graded {attempts[-1].entry}, not {attempts[-2].entry}."
        )
