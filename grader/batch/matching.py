"""Give each attempt to its students. Where that is in doubt, nobody gets it and staff are told."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from operator import ne

from grader.batch import attempts
from grader.batch.directory import Directory, Match
from grader.batch.layouts import EXTENSION, Work
from grader.batch.people import GROUP_WORD, Person, compact, spellings, student_numbers, tokens
from grader.batch.tables import fold
from grader.messages import _

REPORT = re.compile(r"的?(实验|實驗)?(报告|報告)书?|(lab)?[\s_-]*report|write-?up", re.IGNORECASE)


@dataclass(slots=True)
class Student:
    """One row of the gradebook."""

    person: Person
    # Latest last.
    attempts: list[Work] = field(default_factory=list)
    unmatched: bool = False
    # Whatever a person should look at.
    concerns: list[str] = field(default_factory=list)
    # What they should look at only if the score is low.
    doubts: list[str] = field(default_factory=list)
    # Unique in the class, whatever its letter case.
    key: str = ""
    # They have no work, but some that went to nobody, or to a group, may be theirs.
    may_have_work: bool = False
    # The group that their work is named for, if its other members are not known.
    unlisted_group: str = ""
    # The entry that went to nobody, and may be theirs.
    suspected: str = ""


@dataclass(slots=True)
class _Claim:
    work: Work
    person: Person
    match: Match
    unlisted_group: str = ""


def enrol(works: Sequence[Work], roster: Sequence[Person] | None) -> list[Student]:
    """Everyone on the roster in its order, then everyone else who handed something in."""
    students = [Student(person, key=person.key) for person in roster or ()]
    directory = Directory(roster or ())
    claims: list[_Claim] = []
    for work in works:
        named = directory.get("submission", fold(work.entry))
        named = named or directory.get("submission", fold(work.people[0].key))
        if named:
            claims.append(_Claim(work, work.people[0], Match(named, True, len(named) > 1)))
        else:
            claims += [_Claim(work, person, directory.find(person)) for person in work.people]
    _doubt_rivals(claims, directory)
    _find_groups(claims, directory)

    others: dict[object, Student] = {}
    for claim in claims:
        work, person, match = claim.work, claim.person, claim.match
        takers = [students[position] for position in match.found]
        if not takers:
            doubt = match.doubt or _("Matches nobody on the roster.")
            concerns = [] if roster is None else [doubt]
            stranger = Student(person, [], roster is not None, concerns, key=person.key)
            takers = [others.setdefault(_identity(work, person), stranger)]
        for student in takers:
            student.attempts.append(work)
            student.unlisted_group = student.unlisted_group or claim.unlisted_group
            known = student.person
            student.person = replace(known, section=known.section or person.section)
            if len(takers) == 1 and not match.is_group:  # Marks go back by the platform's number.
                canvas, moodle = known.canvas or person.canvas, known.moodle or person.moodle
                student.person = replace(student.person, canvas=canvas, moodle=moodle)
    _note_absences(students, claims)
    strangers = _with_their_reports(list(others.values()))
    students += sorted(strangers, key=lambda it: (it.person.section, fold(it.person.key)))

    taken: set[str] = set()
    for student in students:
        student.key = unique(student.key or "unnamed", taken)
        attempts.order(student.attempts, student.person)
    return students


def unique(name: str, taken: set[str]) -> str:
    candidate, number = name, 1
    while fold(candidate) in taken:
        number += 1
        candidate = f"{name} #{number}"
    taken.add(fold(candidate))
    return candidate


def _identity(work: Work, person: Person) -> object:
    """Without an id, two folders under one name are two students."""
    if person.key == person.name:
        return person, work.owner
    is_only_a_name = person.key == person.label and not student_numbers(person.label)
    return person if is_only_a_name else replace(person, section="")


def _doubt_rivals(claims: Sequence[_Claim], directory: Directory) -> None:
    """Neither a report nor a second copy, as in 李四(1).py, is a rival to the code."""
    rivals: dict[int, dict[object, list[Work]]] = defaultdict(lambda: defaultdict(list))
    for claim in claims:
        for position in claim.match.found:
            hands = claim.work.owner if claim.person.label else claim.person
            rivals[position][hands].append(claim.work)
    for claim in claims:
        if claim.match.certain or not (found := claim.match.found) or len(rivals[found[0]]) < 2:
            continue
        with_code = [it for it in rivals[found[0]].values() if any(map(attempts.has_code, it))]
        if len(with_code) > 1 and attempts.has_code(claim.work):
            student = directory.people[found[0]].key
            doubt = _("Could be {student}, but so could other work.", student=student)
            claim.match = Match(doubt=doubt, suspects=found)


def _find_groups(claims: Sequence[_Claim], directory: Directory) -> None:
    """Canvas names a group's file for the group, but gives it the id of one member."""
    for claim in claims:
        name = claim.person.name or claim.person.label or claim.person.username
        if not claim.match.found and _is_a_groups(name):
            claim.unlisted_group = name
    held = [
        (claim, directory.people[claim.match.found[0]])
        for claim in claims
        if claim.person.canvas and claim.match.found and not claim.match.is_group
    ]
    strange = [it for it in held if not _resembles(it[0].person.name, it[1].name)]
    files_of_group = Counter((holder.group, holder.section) for _claim, holder in held)
    for claim, holder in strange:
        # One odd name among many may be a student's own new one.
        if 2 * len(strange) > len(held) or _is_a_groups(claim.person.name):
            if holder.group and files_of_group[holder.group, holder.section] == 1:
                claim.match = Match(directory.members(holder.group, holder.section), True, True)
            else:
                claim.unlisted_group = claim.person.name


def _is_a_groups(name: str) -> bool:
    word = GROUP_WORD.pattern
    return bool(re.search(rf"(?<![a-z])({word})(?![a-z]{{2}})", fold(name)))


def _resembles(squeezed: str, name: str) -> bool:
    """Canvas may drop letters with accents, and a roster may lack a middle name."""
    letters = compact(squeezed)
    return (
        not letters
        or all(word in letters for word in tokens(name))
        or any(SequenceMatcher(None, letters, it).ratio() > 0.75 for it in spellings(name))
    )


def _note_absences(students: Sequence[Student], claims: Sequence[_Claim]) -> None:
    are_groups_unlisted = any(claim.unlisted_group for claim in claims)
    suspected = {it: claim.work.entry for claim in claims for it in claim.match.suspects}
    nobodys = [claim for claim in claims if not claim.match.found]
    for position, student in enumerate(students):
        if student.attempts:
            continue
        student.may_have_work = are_groups_unlisted
        mistyped = (
            it.work.entry for it in nobodys if _is_mistyped(it.person.label, student.person)
        )
        student.suspected = suspected.get(position) or next(mistyped, "")


def _is_mistyped(label: str, person: Person) -> bool:
    """Both the id and the name are a little off. Classmates' ids alone are as close as that."""
    ids = (it for it in student_numbers(label) if len(it) == len(person.id))
    if not any(sum(map(ne, it, person.id)) <= 2 for it in ids):
        return False
    letters = re.sub(r"\d", "", compact(EXTENSION.sub("", label)))
    return SequenceMatcher(None, letters, compact(person.name)).ratio() >= 0.5


def _with_their_reports(strangers: Sequence[Student]) -> list[Student]:
    """With no roster to go by, ann_report.pdf still belongs with ann.py."""

    def signs(student: Student) -> set[tuple[str, str]]:
        label, section = student.person.label, student.person.section
        found = student_numbers(label) or [compact(REPORT.sub("", label))]
        return {(section, it) for it in found if it}

    def is_report(student: Student) -> bool:
        if REPORT.search(student.person.label):
            return not any(map(attempts.has_code, student.attempts))
        return not any(map(attempts.may_have_code, student.attempts))

    kept, reports = [], []
    authors = defaultdict(list)
    for student in strangers:
        if is_report(student):
            reports.append(student)
        else:
            kept.append(student)
            for sign in signs(student):
                authors[sign].append(student)
    for report in reports:
        found = {id(it): it for sign in signs(report) for it in authors[sign]}
        if len(found) == 1:
            found.popitem()[1].attempts += report.attempts
        else:
            kept.append(report)
    return kept
