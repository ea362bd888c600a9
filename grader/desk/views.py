"""The desk's pages."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any
from urllib.parse import quote

import flask
from flask import abort, redirect, request, url_for
from markupsafe import Markup

from grader.batch.book import Book
from grader.batch.marks import Mark
from grader.batch.overview import overview
from grader.batch.pages import render
from grader.batch.similar import Flag, code_of
from grader.batch.tables import number
from grader.desk import wording
from grader.desk.queue import Queue
from grader.desk.state import book_named, desk, mark_in
from grader.messages import _
from grader.messages import language as language_now
from grader.term.gaps import gaps
from grader.term.totals import Enrolled, Term
from grader.term.workbook import function_points

MOST_LINES = 5000


def _page(template: str, **values: Any) -> str:
    def link_in(name: str) -> Callable[[Mark], str]:
        start = url_for(".student", name=name)
        return lambda mark: f"{start}?key={_quoted(mark.student.key)}"

    links = {name: link_in(name) for name in desk().books}
    book = values.setdefault("book", None)
    common = {"desk": desk(), "url_for": url_for, "request": request, "wording": wording}
    return render(template, **common, links=links, link=book and links[book.name], **values)


def refusal(message: str, status: int) -> tuple[Any, int]:
    if request.method == "POST":
        return {"error": str(message)}, status
    return _page("refusal.html", message=message), status


def term() -> str:
    news = tuple((len(it.moved), *it.faults) for it in desk().books.values())
    return _term_page(desk().term(), (language_now(), request.url, desk().fault, news))


@lru_cache(maxsize=1)
def _term_page(term: Term, what_else_it_shows: object) -> str:
    return _page("term.html", term=term, cells=_cells, gaps=gaps(term))


def _cells(student: Enrolled, waiting: str) -> Markup:
    """Ten thousand of these are too slow for a template. None holds a user's text."""
    found = []
    for name, score in student.scores.items():
        if mark := student.marks.get(name):
            kind = " waiting" if score is None else " absent" if mark.is_absence else ""
            link = f"a/{_quoted(name)}/student?key={_quoted(mark.student.key)}"
            found.append(
                f'<td class="number{kind}"><a href="{link}">{number(score) or waiting}</a>'
            )
        else:
            found.append('<td class="number absent">0')
    return Markup("".join(found))


@cache
def _quoted(text: str) -> str:
    return quote(text, safe="")


def assignment(name: str) -> str:
    book = book_named(name)
    files = ["gradebook.csv", "gradebook.xlsx", *book.uploads, "canvas.csv", "feedback.zip"]
    values = overview(book.record, book.marks)
    return _page("assignment.html", book=book, notices=book.notices(), files=files, **values)


def student(name: str) -> str:
    mark = mark_in(book := book_named(name), request.args["key"])
    everywhere = (it for it in desk().term().students if it.marks.get(name) is mark)
    return _page(
        "student.html",
        book=book,
        mark=mark,
        enrolled=next(everywhere, None),
        functions=function_points(book, mark.summary.passed),
        most=function_points(book, "1" * len(book.record.tests)),
        sources=_sources(book, mark),
        history=wording.history(book, mark),
        flags=[it for it in book.marking.flags if mark is it.a or mark is it.b],
        **_group(book, mark),
    )


def marking(name: str) -> Any:
    book, queue = book_named(name), Queue.asked(request.args)
    if "key" not in request.args:
        if first := queue.next_unmarked(book):
            return redirect(url_for(".marking", name=name, key=first.student.key, **queue.query))
        return redirect(url_for(".assignment", name=name, done=1))
    mark, marks = mark_in(book, request.args["key"]), queue.marks(book)
    at = next((place for place, it in enumerate(marks) if it is mark), None)
    listed = {it.text for part in book.record.rubric for it in part.comments}
    typed = {
        c: None for it in book.marks for done in it.decided.parts.values() for c in done.comments
    }
    return _page(
        "marking.html",
        book=book,
        mark=mark,
        queue=queue,
        size=len(marks),
        left=sum(bool(it.unmarked) for it in marks),
        previous=marks[at - 1] if at else None,
        following=queue.next_unmarked(book, mark),
        typed=[text for text in typed if text not in listed][:200],
        sources=_sources(book, mark),
        **_group(book, mark),
    )


def pairs(name: str) -> str:
    return _page("pairs.html", book=book_named(name))


def pair(name: str) -> str:
    flag = flag_in(book := book_named(name), request.args["a"], request.args["b"])
    digests = {row.key: row.hand_ins[-1].digest for row in book.record.rows}
    codes = (code_of(book.folder, digests[key]) for key in (flag.pair.a, flag.pair.b))
    marked = ({n for both in flag.pair.lines.values() for n in both[side]} for side in (0, 1))
    sides = zip((flag.a, flag.b), map(_coloured, codes), marked, strict=True)
    return _page("pair.html", book=book, flag=flag, sides=list(sides))


def flag_in(book: Book, a: str, b: str) -> Flag:
    return next(
        (it for it in book.marking.flags if (it.pair.a, it.pair.b) == (a, b)), None
    ) or abort(404)


def _group(book: Book, mark: Mark) -> dict[str, Any]:
    """A form says which entries its page had, so that it overrules no others."""
    group = book.marking.group_of(mark)
    standing = (each for it in (mark, *group) for each in it.decided.standing.values())
    return {"group": group, "seen": " ".join(entry.id for each in standing for entry in each)}


def _sources(book: Book, mark: Mark) -> dict[str, list[Markup]]:
    folder = book.path / "source" / mark.student.folder
    return {
        file.relative_to(folder).as_posix(): _coloured(file.read_text("utf-8", "replace"))
        for file in sorted(folder.rglob("*.py"))
    }


def _coloured(code: str) -> list[Markup]:
    from pygments import highlight
    from pygments.formatters import HtmlFormatter
    from pygments.lexers import PythonLexer

    lines = [line[:500] for line in code.split("\n")]
    lines[MOST_LINES:] = [f"# {_('The rest is not shown.')}"] * (len(lines) > MOST_LINES)
    coloured = highlight("\n".join(lines), PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    return list(map(Markup, coloured.removesuffix("\n").split("\n")))


def language(code: str) -> Any:
    own = url_for(".term")
    back = request.args.get("back", "")
    response: flask.Response = flask.make_response(redirect(back if back.startswith(own) else own))
    response.set_cookie("language", code, path=own, samesite="Strict")
    return response


ROUTES: dict[str, Callable[..., Any]] = {
    "/": term,
    "/language/<code>": language,
    "/a/<name>/": assignment,
    "/a/<name>/student": student,
    "/a/<name>/marking": marking,
    "/a/<name>/pairs": pairs,
    "/a/<name>/pair": pair,
}
