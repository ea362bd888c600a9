"""A table of text, as worksheets and traces print it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Table:
    """The first column names each row."""

    headings: list[str]
    rows: list[list[str]]
