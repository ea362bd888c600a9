"""One marker's share of a class, and who is next in it."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from grader.batch.book import Book
from grader.batch.marks import Mark
from grader.errors import KitError
from grader.messages import _


@dataclass(frozen=True)
class Queue:
    section: str = ""
    share: int = 1
    of: int = 1

    @classmethod
    def asked(cls, values: Mapping[str, str]) -> "Queue":
        share, of = (
            int(it) if (it := values.get(name, "")[:3]).isdecimal() else 1
            for name in ("share", "of")
        )
        if not 1 <= share <= of:
            raise KitError(_("There is no share {share} of {of}.", share=share, of=of))
        return cls(values.get("section", ""), share, of)

    @property
    def query(self) -> dict[str, Any]:
        section: dict[str, Any] = {"section": self.section} if self.section else {}
        return section | ({"share": self.share, "of": self.of} if self.of > 1 else {})

    def marks(self, book: Book) -> list[Mark]:
        """A share goes by the work's name, so a late hand-in moves nobody to another marker."""
        return [
            mark
            for mark in book.marks
            if (mark.work or mark.decided.parts)
            and self.section in ("", mark.student.person.section)
            and zlib.crc32((mark.hand_in.owner or mark.student.key).encode()) % self.of
            == self.share - 1
        ]

    def next_unmarked(self, book: Book, after: Mark | None = None) -> Mark | None:
        marks = self.marks(book)
        start = next((n + 1 for n, it in enumerate(marks) if it is after), 0)
        later = marks[start:] + marks[:start]
        return next((it for it in later if it.unmarked and it is not after), None)
