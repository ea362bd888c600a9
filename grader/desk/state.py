"""What one running desk has open."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from flask import abort, current_app

from grader.batch.book import Book
from grader.batch.marks import Mark
from grader.course.course import Course
from grader.errors import KitError
from grader.term.finding import graded_folders, open_books
from grader.term.totals import Term


class Desk:
    def __init__(
        self, books: Sequence[Book], course: Course, marker: str, paths: Sequence[Path] = ()
    ) -> None:
        """Batch folders that turn up in `paths` are opened too."""
        self._paths, self._folders = paths, graded_folders(paths)
        self.books = {book.name: book for book in books}
        self.course, self.marker = course, marker
        self.fault = ""
        # The language is the whole process's, so requests take turns.
        self.lock = threading.Lock()
        self._settings = self._settings_state()
        self._term: tuple[object, Term] | None = None
        self.term()

    def refresh(self) -> None:
        """Takes in edits of course.toml and of the adjustments, and new runs of `grade batch`."""
        if (state := self._settings_state()) != self._settings:
            try:
                self.course, self.fault = Course.read(self.course.folder), ""
            except KitError as error:
                self.fault = str(error)
            self._settings = state
        if (folders := graded_folders(self._paths)) - self._folders:
            self._folders = folders
            try:
                self.books = {it.name: it for it in open_books(sorted(folders), self.course)}
                self.fault = ""
            except KitError as error:
                self.fault = str(error)
        for book in self.books.values():
            book.course = self.course
            book.refresh()

    def term(self) -> Term:
        state = [self.course, *(book.marking for book in self.books.values())]
        if not self._term or self._term[0] != state:
            self._term = state, Term(list(self.books.values()), self.course)
        return self._term[1]

    def _settings_state(self) -> int | None:
        with suppress(OSError):
            return (self.course.folder / "course.toml").stat().st_mtime_ns
        return None


def desk() -> Desk:
    found: Desk = current_app.extensions["desk"]
    return found


def book_named(name: str) -> Book:
    return desk().books.get(name) or abort(404)


def mark_in(book: Book, key: str) -> Mark:
    """Unmatched work that has been given to a student leads to that student."""
    return book.marking.by_key.get(book.marking.owners.get(key, key)) or abort(404)
