"""One student's attempts: their order, what each holds, and which could count."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import UTC
from enum import IntEnum

from grader.batch import job
from grader.batch.layouts import Work
from grader.batch.people import Person
from grader.batch.tables import fold
from grader.messages import Message, _
from grader.submission.archives import Refused, gather, is_archive, is_code


class Holds(IntEnum):
    NO_CODE = 0
    UNREADABLE = 1
    OTHER_CODE = 2
    # Code that names one of the assignment's functions.
    ANSWER = 3


@dataclass(frozen=True)
class Attempt:
    work: Work
    holds: Holds
    # What a worker grades.
    packed: bytes
    # The paths of its code, or the reason why it is unreadable.
    files: Sequence[str] = ()
    refusal: str = ""
    # Why each archive or link beside its code was not opened.
    unopened: Sequence[str] = ()


def may_have_code(work: Work) -> bool:
    """By its names alone."""
    return any(
        node.is_folder or is_archive(node) or is_code(node.name) for node in work.parts.values()
    )


def has_code(work: Work) -> bool:
    try:
        return any(map(is_code, gather(work.parts)))
    except Refused:
        return True


def order(works: list[Work], person: Person) -> None:
    """Latest last, but what the roster names comes after all."""
    if len(works) > 1:
        evidence = _evidence(works.copy())  # a list looks empty while it is being sorted
        works.sort(key=lambda it: (_is_named(it, person), evidence(it), _modified(it), it.entry))


def _is_named(work: Work, person: Person) -> bool:
    return fold(person.submission) in {fold(work.entry), fold(work.people[0].key)} - {""}


def _evidence(works: Sequence[Work]) -> Callable[[Work], tuple[bool, float, int, bool]]:
    is_timed = all(work.submitted for work in works)

    def evidence(work: Work) -> tuple[bool, float, int, bool]:
        time = work.submitted if is_timed else None
        seconds = time.replace(tzinfo=time.tzinfo or UTC).timestamp() if time else 0
        # A folder beside an archive of its name is that archive, unpacked by staff.
        is_unpacked = any(node.is_folder for node in work.parts.values()) and any(
            is_archive(node) for it in works if it.owner == work.owner for node in it.parts.values()
        )
        return is_timed or may_have_code(work), seconds, work.copy, is_unpacked

    return evidence


def _modified(work: Work) -> tuple[float, ...]:
    return max((node.modified() for node in work.parts.values()), default=())


def read(work: Work, functions: Collection[str], encoding: str | None) -> Attempt:
    try:
        files = gather(work.parts, encoding)
    except Refused as refusal:
        packed = job.not_graded("load_error", refusal.args[0])
        return Attempt(work, Holds.UNREADABLE, packed, refusal=str(refusal))
    if code := {name: data for name, data in files.items() if is_code(name)}:
        texts = [data.replace(b"\0", b"").lower() for data in code.values()]  # UTF-16 too
        answers = any(name.lower().encode() in text for name in functions for text in texts)
        holds = Holds.ANSWER if answers else Holds.OTHER_CODE
        unopened = [it.message for it in files.unopened]
        return Attempt(work, holds, job.pack(code), list(code), unopened=unopened)
    lack = Message("batch.no-code", "There is no .py or .ipynb file.")
    if files:
        only = ", ".join(list(files)[:5])
        lack = Message("batch.only", "There is no .py or .ipynb file, only {files}.", files=only)
    return Attempt(work, Holds.NO_CODE, job.not_graded("missing", lack))


def candidates(
    attempts: Sequence[Attempt], person: Person, rule: str, days_late: Callable[[Work], int | None]
) -> tuple[list[Attempt], list[str]]:
    """Those that could count, and what a person should know of the choice."""
    if len(attempts) < 2 or _is_named(attempts[-1].work, person):
        return list(attempts[-1:]), []
    most = max(attempt.holds for attempt in attempts)
    able = [attempt for attempt in attempts if attempt.holds == most]
    concerns, could_count = [], able
    if rule == "last_on_time":
        if len(able) > 1 and any(days_late(it.work) is None for it in able):
            concerns.append(_("Not every attempt has a time, so a late one may have counted."))
        able = [it for it in able if not days_late(it.work)] or able
    chosen, evidence = able[-1], _evidence([attempt.work for attempt in attempts])
    for other in attempts:
        # What cannot be read or recognised may be the work, unless it is known to be older.
        is_unclear = Holds.NO_CODE < other.holds < most
        is_too_late = rule == "last_on_time" and days_late(other.work)
        if is_unclear and not is_too_late and evidence(other.work) >= evidence(chosen.work):
            why = other.refusal or _("It has none of the assignment's functions.")
            names = {"graded": chosen.work.entry, "other": other.work.entry}
            concerns.append(_("Graded {graded}, not {other}: {why}", why=why, **names))
    if rule == "best":
        return able, concerns
    tied = [it for it in able if evidence(it.work) == evidence(chosen.work)]
    if most > Holds.NO_CODE and (others := [it for it in tied if it.packed != chosen.packed]):
        concerns.append(
            _(
                "Nothing but the files' dates says which attempt is the latest: "
                "graded {graded}, not {other}.",
                graded=chosen.work.entry,
                other=others[-1].work.entry,
            )
        )
    # An extension given later may bring a late attempt in.
    return could_count if rule == "last_on_time" else [chosen], concerns
