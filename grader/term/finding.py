"""The batch folders that a command was given."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from grader.batch.book import Book
from grader.batch.store import MARKER, is_batch_folder
from grader.course.course import Course, natural_order
from grader.errors import KitError
from grader.messages import _


def open_books(paths: Sequence[Path], course: Course) -> list[Book]:
    """Each path is a batch folder, or has some up to two levels below it."""
    books: dict[str, Book] = {}
    for folder in {it.resolve(): it for path in paths for it in _folders(path)}.values():
        (book := Book(folder, course)).refresh()
        if (other := books.setdefault(book.name, book)) is not book:
            raise KitError(
                _(
                    "{one} and {other} both hold {assignment}. Name only one. "
                    "To join two sections, put their downloads in one folder and grade that.",
                    one=other.path,
                    other=folder,
                    assignment=book.name,
                )
            )
    return [books[name] for name in sorted(books, key=natural_order)]


def graded_folders(paths: Sequence[Path]) -> set[Path]:
    """Those whose first run has come to its end."""
    with suppress(KitError):
        return {it.resolve() for path in paths for it in _folders(path) if is_batch_folder(it)}
    return set()


def _folders(path: Path) -> list[Path]:
    for depth in range(3):
        if found := sorted(file.parent for file in path.glob("*/" * depth + MARKER)):
            return found
    raise KitError(_("{folder} holds no folder that `grade batch` wrote.", folder=path))
