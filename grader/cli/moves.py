"""Telling staff of the marks that have moved."""

from typing import TYPE_CHECKING

from grader.messages import _

if TYPE_CHECKING:
    from grader.batch.book import Book


def say_moves(book: "Book") -> None:
    from grader.batch.book import CAUSES
    from grader.batch.notices import MOST_LISTED
    from grader.report.console import console

    if not book.moved:
        return
    screen = console()
    screen.print("\n" + _("Marks that moved in {assignment}", assignment=book.name), style="bold")
    for move in book.moved[:MOST_LISTED]:
        change = f"{move.before} -> {move.after or _('no mark')}"
        screen.print(f"  - {move.student}: {change} ({_(CAUSES[move.cause])})", soft_wrap=True)
    if more := len(book.moved[MOST_LISTED:]):
        listed = _("and {count} more, listed in {file}", count=more, file=book.path / "moved.csv")
        screen.print(f"  {listed}", soft_wrap=True)
