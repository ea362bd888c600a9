"""The ledger's entries in words."""

from datetime import datetime
from typing import NamedTuple

from grader.batch.book import CAUSES, Book
from grader.batch.decisions import CHECKED, COPIED, INDEPENDENT, OWNER, PAIR, PART, Marked
from grader.batch.ledger import Entry
from grader.batch.marks import Mark, sentences
from grader.batch.tables import number
from grader.messages import N_, _

REGRADES = {
    "add": N_("Add points"),
    "score": N_("Set the mark"),
    "due": N_("Extend the due date"),
    "submitted": N_("Correct the time of hand-in"),
    "comment": N_("Comment"),
}
FIELDS = REGRADES | {
    "add": N_("Points added, in all"),
    "score": N_("Mark set"),
    "due": N_("Due date"),
    "submitted": N_("Time of hand-in"),
    OWNER: N_("Whose work"),
    CHECKED: N_("Looked at"),
}
VERDICTS = {COPIED: N_("Copied"), INDEPENDENT: N_("Independent")}


class Line(NamedTuple):
    at: str
    who: str
    what: str
    why: str
    entry: Entry | None = None  # if it can be undone


def subject(book: Book, field: str) -> str:
    if field.startswith(PAIR):
        return _("Likeness to {student}", student=field.removeprefix(PAIR))
    titles = {PART + part.name: part.title for part in book.record.rubric}
    return titles.get(field) or _(FIELDS.get(field, field.removeprefix(PART)))


def value(entry: Entry) -> str:
    if entry.value is None:
        return _("none")
    if entry.field.startswith(PART):
        marked = Marked.of(entry.value)
        return sentences([f"{number(marked.points)} / {number(marked.out_of)}", *marked.comments])
    if entry.field == CHECKED:
        return _("the mark stands")
    return (
        _(VERDICTS.get(entry.value, entry.value)) if entry.field.startswith(PAIR) else entry.value
    )


def when(at: str) -> str:
    return f"{datetime.fromisoformat(at).astimezone():%Y-%m-%d %H:%M}"


def history(book: Book, mark: Mark) -> list[Line]:
    """Newest first."""
    marking, key = book.marking, mark.student.key
    entries = list(marking.history.get(key, ()))
    standing = [it for each in mark.decided.standing.values() for it in each]
    for work in (work for work, owner in marking.owners.items() if owner == key):
        entries += [it for it in marking.history[work] if it.field == OWNER]
        standing += marking.decisions[work].standing[OWNER]
    lines = [
        Line(
            it.at,
            it.who,
            _(
                "{subject}: {value}",
                subject=subject(book, it.field),
                value=f"{it.student} → " * (it.field == OWNER) + value(it),
            ),
            it.why,
            it if it in standing and it.field not in mark.decided.conflicts else None,
        )
        for it in entries
    ]
    lines += [
        Line(it.at, "", f"{it.before} → {it.after or _('no mark')}", _(CAUSES[it.cause]))
        for it in book.moves()
        if book.record.renamed.get(it.student, it.student) == key
    ]
    return sorted(lines, key=lambda line: line.at, reverse=True)
