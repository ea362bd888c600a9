"""What the desk's forms do. Each answers only when its entries are on the disk."""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

from flask import abort, request, url_for

from grader.batch import decisions, ledger
from grader.batch.adjustments import read_adjustment, read_points
from grader.batch.book import Book
from grader.batch.decisions import CHECKED, OWNER, PART, Marked
from grader.batch.directory import Directory
from grader.batch.ledger import Entry
from grader.batch.marking import Marking
from grader.batch.marks import Mark, exact, sentences
from grader.batch.tables import INVISIBLE, number
from grader.course.assignment import MAX_SCORE
from grader.desk.queue import Queue
from grader.desk.state import book_named, desk, mark_in
from grader.desk.views import flag_in
from grader.desk.wording import REGRADES, VERDICTS
from grader.errors import KitError
from grader.messages import _

MAX_TEXT = 2000
Answer = dict[str, str]


def _typed(name: str) -> str:
    if len(text := " ".join(INVISIBLE.sub("", request.form.get(name, "")).split())) > MAX_TEXT:
        raise KitError(_("That is too long: the most is {most} characters.", most=MAX_TEXT))
    return text


def _reason() -> str:
    if not (reason := _typed("why")):
        raise KitError(_("Give a reason."))
    return reason


def _entry(book: Book, mark: Mark, field: str, value: str | None, why: str = "") -> Entry:
    """It overrules only what its page had. What came since, from another window, is a conflict."""
    seen = request.form.get("seen", "").split()
    replaces = tuple(it for it in mark.decided.seen(field) if it in seen)
    return Entry(book.name, mark.student.key, field, value, desk().marker, why, replaces)


def _for_each(book: Book, entries: Callable[[Mark], Iterator[Entry]]) -> Mark:
    """The student, and the rest of their group if the form says so."""

    def all_of(marking: Marking) -> list[Entry]:
        mark = mark_in(book, request.form["key"])
        group = marking.group_of(mark) if "group" in request.form else []
        return [entry for it in (mark, *group) for entry in entries(it)]

    book.decide(all_of)
    return mark_in(book, request.form["key"])


def _to_student(book: Book, key: str) -> Answer:
    return {"to": url_for(".student", name=book.name, key=mark_in(book, key).student.key, saved=1)}


def save_parts(name: str) -> Answer:
    book, queue = book_named(name), Queue.asked(request.form)

    def parts(mark: Mark) -> Iterator[Entry]:
        for part in book.record.rubric:
            if f"points:{part.name}" not in request.form:
                continue
            chosen = [
                *request.form.getlist(f"comments:{part.name}"),
                _typed(f"comment:{part.name}"),
            ]
            comments, value = tuple(filter(None, chosen)), None
            if text := _typed(f"points:{part.name}"):
                points = read_points(text, f"{part.title}:", 0, part.weight)
                value = Marked(
                    Decimal(number(points)),
                    exact(float(part.weight)),
                    comments,
                    mark.reports_digest,
                ).text()
            elif comments:
                raise KitError(_("{part} has comments but no points.", part=part.title))
            entry = _entry(book, mark, PART + part.name, value)
            # A part left empty takes nothing away that this page did not show.
            is_new = (
                value != mark.decided.values.get(entry.field)
                or entry.field in mark.decided.conflicts
            )
            if is_new and (value or entry.replaces):
                yield entry

    mark = _for_each(book, parts)
    if any(it.startswith(PART) for it in mark.decided.conflicts):
        return {"to": url_for(".marking", name=name, key=mark.student.key, **queue.query)}
    if following := queue.next_unmarked(book, mark) or (mark if mark.unmarked else None):
        where = {"key": following.student.key, "saved": mark.student.key, **queue.query}
        return {"to": url_for(".marking", name=name, **where)}
    return {"to": url_for(".assignment", name=name, done=1)}


def regrade(name: str) -> Answer:
    book, field = book_named(name), request.form["field"]
    what = _(REGRADES.get(field) or abort(400))
    if not (text := _typed("value")):
        raise KitError(_("{what}: give a value.", what=what))
    asked, why = read_adjustment({field: text}, what), "" if field == "comment" else _reason()

    def changes(mark: Mark) -> Iterator[Entry]:
        if field == "add":
            yield _added(book, mark, asked.add or Decimal(), why)
            return
        if (
            field in ("due", "submitted")
            and mark.hand_in.charged
            and mark.penalty
            and not book.record.policy.due
        ):
            raise KitError(_("This folder does not know its late policy. Run `grade batch` again."))
        yield _entry(book, mark, field, asked.texts()[field], why)

    return _to_student(book, _for_each(book, changes).student.key)


def _added(book: Book, mark: Mark, points: Decimal, why: str) -> Entry:
    """On top of whatever was added before, in any window."""
    if mark.is_overridden:
        raise KitError(_("This mark was set by hand. Set it again, or undo that first."))
    if "add" in mark.decided.conflicts:
        raise KitError(_("Two entries disagree. Choose one at the desk."))
    total = max(-(most := Decimal(MAX_SCORE)), min(points + (mark.terms.adjustment.add or 0), most))
    reasons, replaces = sentences([mark.decided.reason("add"), why]), mark.decided.seen("add")
    return Entry(
        book.name, mark.student.key, "add", number(total), desk().marker, reasons, replaces
    )


def give_owner(name: str) -> Answer:
    book, why = book_named(name), _reason()
    students = [it.student for it in book.marks if not it.student.unmatched]
    written = _typed("owner")
    found = [n for n, it in enumerate(students) if it.key == written]
    found = found or list(Directory([it.person for it in students]).find_written(written))
    if len(found) != 1:
        raise KitError(_("{text} is not exactly one student.", text=repr(written)))

    def owner(mark: Mark) -> Iterator[Entry]:
        if not mark.student.unmatched:
            raise KitError(_("This work is {student}'s already.", student=mark.student.key))
        yield _entry(book, mark, OWNER, students[found[0]].key, why)

    return _to_student(book, _for_each(book, owner).student.key)


def check(name: str) -> Answer:
    book = book_named(name)
    mark = _for_each(book, lambda it: iter([_entry(book, it, CHECKED, it.remarks_digest)]))
    return _to_student(book, mark.student.key)


def judge_pair(name: str) -> Answer:
    book, verdict = book_named(name), request.form["verdict"]
    if verdict not in VERDICTS:
        abort(400)

    def judged(marking: Marking) -> list[Entry]:
        mark, field = flag_in(book, request.form["a"], request.form["b"]).subject
        who, why = desk().marker, _typed("why")
        return [Entry(name, mark.student.key, field, verdict, who, why, mark.decided.seen(field))]

    book.decide(judged)
    return {"to": url_for(".pairs", name=name, saved=1)}


def restore(name: str) -> Answer:
    """Undoes an entry, or keeps it out of several that conflict."""
    book, key = book_named(name), request.form["key"]

    def restored(marking: Marking) -> list[Entry]:
        nonlocal key
        entries = {it.id: it for each in marking.history.values() for it in each}
        entry = entries.get(request.form["entry"]) or abort(404)
        if entry.field == OWNER:
            key = marking.record.renamed.get(entry.student, entry.student)
        standing = marking.decisions[key].seen(entry.field)
        is_undo = "undo" in request.form
        if entry.id not in standing or not set(standing) <= {
            entry.id,
            *request.form.get("seen", "").split(),
        }:
            raise KitError(_("This has changed since the page was loaded. Reload it."))
        kept: Entry | None = entry
        if is_undo:
            kept = max(
                (entries[it] for it in entry.replaces if it in entries),
                key=lambda it: it.at,
                default=None,
            )
        value, why = (kept.value, kept.why) if kept else (None, "")
        return [Entry(name, key, entry.field, value, desk().marker, why, standing)]

    book.decide(restored)
    if "stay" in request.form:
        return {"to": request.referrer or ""}
    return _to_student(book, key)


def merge() -> Answer:
    """Takes in another marker's entries. Doing so twice changes nothing."""
    upload, books = request.files["marks"], desk().books
    theirs: dict[str, list[Entry]] = defaultdict(list)
    for entry in _entries_in(upload.read(), upload.filename or ""):
        theirs[entry.assignment].append(entry)
    new = 0
    for name in theirs.keys() & books.keys():
        before = len(books[name].entries())
        books[name].decide(lambda marking, name=name: theirs[name])  # type: ignore[misc]
        new += len(books[name].entries()) - before
    return {
        "to": url_for(
            ".term", merged=new, others=", ".join(sorted(theirs.keys() - books.keys())) or None
        )
    }


def _entries_in(data: bytes, name: str) -> Sequence[Entry]:
    with tempfile.TemporaryDirectory() as scratch:
        (file := Path(scratch, ledger.FILE)).write_bytes(data)
        try:
            with ledger.transaction(file, name) as theirs:
                entries = theirs.entries()
            for entry in entries:
                decisions.check(entry)
        except (ValueError, TypeError, ArithmeticError):
            entries = []
    if not entries:
        raise KitError(_("{file} holds no marks that can be read.", file=name))
    return entries


ROUTES: dict[str, Callable[..., Any]] = {
    "/merge": merge,
    "/a/<name>/parts": save_parts,
    "/a/<name>/regrade": regrade,
    "/a/<name>/owner": give_owner,
    "/a/<name>/check": check,
    "/a/<name>/verdict": judge_pair,
    "/a/<name>/restore": restore,
}
