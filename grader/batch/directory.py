"""Look people up by whatever a platform, a file name or a teacher says of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from grader.batch.people import (
    GROUP_WORD,
    STUDENT_NUMBER,
    Person,
    compact,
    group_key,
    spellings,
    student_numbers,
    tokens,
    with_digits,
)
from grader.batch.tables import fold
from grader.messages import _

LONGEST_NAME = 12  # tokens
SHORTEST_ID = 4  # A shorter number counts only at the start of a file name.
NOT_AN_ID = re.compile(r"\W*\d+\s*(小?[组組班队]|group|team)", re.IGNORECASE)


@dataclass(frozen=True)
class Match:
    found: Sequence[int] = ()
    # An id is proof. A name, or a username among other words, gives way to any rival.
    certain: bool = False
    is_group: bool = False
    # If none was found: why not, and who it might have been.
    doubt: str = ""
    suspects: Collection[int] = ()


class Directory:
    def __init__(self, people: Sequence[Person]) -> None:
        self.people = people
        self._index: dict[tuple[str, str], list[int]] = defaultdict(list)
        for position, person in enumerate(people):
            handles = (person.id, person.username, person.email, person.label)
            for entry in {
                *(("exact", fold(handle)) for handle in handles),
                *(("name", spelling) for spelling in spellings(person.name)),
                *(("id", compact(it)) for it in (person.id, *STUDENT_NUMBER.findall(person.label))),
                ("login", compact(person.username)),
                ("login", compact(person.email.partition("@")[0])),
                ("canvas", person.canvas),
                ("moodle", person.moodle),
                ("group", compact(person.group)),
                ("group key", person.group and group_key(person.group)),
                ("submission", fold(person.submission)),
            }:
                if entry[1]:
                    self._index[entry].append(position)

    def get(self, kind: str, text: str) -> list[int]:
        return self._index.get((kind, text), [])

    def members(self, group: str, section: str = "") -> list[int]:
        found = self.get("group", compact(group))
        if not found and GROUP_WORD.search(group):
            found = self.get("group key", group_key(group))
        # Each section may have a first group of its own.
        sizes = Counter(self.people[position].section for position in found)
        return self._of_section(found, section) if 1 not in sizes.values() else found

    def find(self, person: Person, *, groups: bool = True) -> Match:
        if groups and (members := self.members(person.name, person.section)):
            return Match(members, certain=True, is_group=True)
        # A team's folder has the team's number, which may be a student's too.
        numbered = [it for it in self.get("moodle", person.moodle) if self._may_be(it, person)]
        handles = (person.id, person.username, person.email, person.label)
        for found in (
            self.get("canvas", person.canvas),
            numbered,
            *(self.get("exact", fold(handle)) for handle in handles),
            *(self.get("id", compact(handle)) for handle in handles),
        ):
            if len(found) == 1:
                return Match(found, certain=True)
        if groups and (members := self.members(person.username or person.label, person.section)):
            return Match(members, certain=True, is_group=True)
        if person.label:
            return self._find_in(person.label, person.section)
        found = self.get("name", compact(person.name)) or self.get("login", compact(person.key))
        if not found and re.search(r"\s|[^\x00-\x7f]|^\D+$", person.id):
            # Classroom's identifier is whatever the teacher typed, often a name.
            return self._find_in(person.id, person.section)
        return self._only([i for i in found if not _differ(person, self.people[i])], person.section)

    def find_written(self, text: str) -> Sequence[int]:
        """The one student, or the group, that staff mean."""
        match = self.find(Person(username=text))
        if not match.certain and (named := self.get("name", compact(text))):
            return self._only(named).found
        return match.found

    def _may_be(self, position: int, person: Person) -> bool:
        name = self.people[position].name
        return not (name and person.name) or compact(person.name) in spellings(name)

    def _find_in(self, label: str, section: str) -> Match:
        hits = list(self._hits(tokens(label), starts_with_id=not NOT_AN_ID.match(label)))
        longest: dict[str, set[int]] = defaultdict(set)
        for kind, span, found in hits:
            if not any(span < other for _kind, other, _found in hits):
                if kind == "id" and len(found) > 1:
                    return self._only(found)
                longest[kind].update(found)
        ids, names = longest["id"], longest["name"]
        if ids and names and not ids & names:
            doubt = _(
                "Has the id of {one}, the name of {other}.",
                one=self._list(ids),
                other=self._list(names),
            )
            return Match(doubt=doubt, suspects=ids | names)
        if ids:
            return Match(sorted(ids), certain=True)
        if not (names or longest["login"]):
            return self._group_in(label, section)
        either = sorted(longest["login"] & names or longest["login"] | names)
        is_namesakes = len({self.people[position].name for position in either}) == 1
        match = self._only(either, (section or label) if is_namesakes else "")
        numbers = {len(number) for number in student_numbers(label)}
        if match.found and len(self.people[match.found[0]].id) in numbers:
            doubt = _("Has the name of {student}, but another id.", student=self._list(match.found))
            return Match(doubt=doubt, suspects=match.found)
        return match

    def _group_in(self, label: str, section: str) -> Match:
        """Such as 第一组作业3, or hw3_team7."""
        word = GROUP_WORD.pattern
        named = re.findall(rf"(\d+\s*小?[组組队]|(?:{word})[\s_-]*\d+)", with_digits(fold(label)))
        if not named or not (members := self.members(named[0], section or label)):
            return Match()
        return Match(members, certain=True, is_group=True)

    def _hits(
        self, words: list[str], starts_with_id: bool
    ) -> Iterator[tuple[str, set[int], list[int]]]:
        for start in range(len(words)):
            for end in range(start + 1, min(start + LONGEST_NAME, len(words)) + 1):
                if end - start > 1 and words[end - 1].isdigit() and words[end - 2].isdigit():
                    break
                text = "".join(words[start:end])
                is_short = len(text) < SHORTEST_ID and (start > 0 or not starts_with_id)
                for kind in ("login", "name") if is_short else ("id", "login", "name"):
                    if found := self.get(kind, text.lstrip("0")):
                        yield kind, set(range(start, end)), found

    def _only(self, found: Sequence[int], section: str = "") -> Match:
        if len(found := self._of_section(list(found), section)) < 2:
            return Match(found)
        return Match(doubt=_("Could be {students}.", students=self._list(found)), suspects=found)

    def _of_section(self, found: list[int], section: str) -> list[int]:
        """Those in the section that is named, if any is. 1班 may be short for 计科1班."""
        if not section or len(found) < 2:
            return found

        def spaced(text: str) -> str:
            return f" {' '.join(tokens(with_digits(text)))} "

        named, own = spaced(section), {it: spaced(self.people[it].section) for it in found}
        return [it for it in found if own[it] in named or named in own[it]] or found

    def _list(self, found: Collection[int]) -> str:
        *most, last = (self.people[position].key for position in sorted(found)[:5])
        return _("{one} or {other}", one=", ".join(most), other=last) if most else last


def _differ(one: Person, other: Person) -> bool:
    pairs = ((one.id, other.id), (one.canvas, other.canvas), (one.moodle, other.moodle))
    return any(a and b and compact(a) != compact(b) for a, b in pairs)
