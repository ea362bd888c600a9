"""Tables as spreadsheets save them, and as spreadsheets can safely open them."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from pathlib import Path
from typing import Any

from grader.errors import KitError
from grader.text import decode

MAX_TABLE_BYTES = 50 * 2**20
TITLE_ROWS = 30
DELIMITERS = ",;\t|"
NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")

IsHeader = Callable[[Sequence[str]], bool]


@dataclass(frozen=True)
class Table:
    name: str
    header: list[str]
    # By line number. Every row is at least as long as the header, and none is empty.
    rows: dict[int, list[str]]

    def columns(self, headings: Mapping[str, Sequence[str]]) -> dict[str, int]:
        """Where each field is: under the first of its headings that the table has."""
        found = [heading(cell) for cell in self.header]
        return {
            field: found.index(present[0])
            for field, names in headings.items()
            if (present := [name for name in names if name in found])
        }

    def records(self, columns: Mapping[str, int]) -> dict[int, dict[str, str]]:
        """The cells that are filled in, by field. A header repeated further down is no record."""
        return {
            line: {field: text for field, index in columns.items() if (text := row[index].strip())}
            for line, row in self.rows.items()
            if row != self.header
        }


def fold(text: str) -> str:
    """Text without the differences of case and of Unicode form."""
    return unicodedata.normalize("NFKC", text).casefold().strip()


def heading(cell: str) -> str:
    return re.sub(r"[\W_]+", "", fold(cell))


def read_table(path: Path, is_header: IsHeader, wanted: str, encoding: str | None = None) -> Table:
    if path.stat().st_size > MAX_TABLE_BYTES:
        raise KitError(f"{path.name} is larger than {MAX_TABLE_BYTES // 2**20} MB.")
    return parse_table(path.name, path.read_bytes(), is_header, wanted, encoding)


def parse_table(
    name: str, data: bytes, is_header: IsHeader, wanted: str, encoding: str | None = None
) -> Table:
    """`wanted` describes the header, for the message when there is none."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise KitError(f"{name} is an old or protected Excel file. Save it as .xlsx or CSV.")
    is_workbook = data.startswith(b"PK\x03\x04")
    for sheet in _sheets(name, data) if is_workbook else [_csv(name, data, is_header, encoding)]:
        rows = [(line, row) for line, row in sheet.items() if any(cell.strip() for cell in row)]
        start = _header_index([row for _, row in rows], is_header)
        if start is not None:
            header = rows[start][1]
            body = {line: row + [""] * (len(header) - len(row)) for line, row in rows[start + 1 :]}
            return Table(name, header, body)
    raise KitError(f"{name} has no header row with {wanted}.")


def _header_index(rows: Sequence[Sequence[str]], is_header: IsHeader) -> int | None:
    """The fullest row that could be the header: a title such as "Name:, AI 101" has fewer cells."""
    candidates = [index for index, row in enumerate(rows[:TITLE_ROWS]) if is_header(row)]
    return max(candidates, key=lambda index: sum(map(bool, rows[index])), default=None)


def _csv(name: str, data: bytes, is_header: IsHeader, encoding: str | None) -> dict[int, list[str]]:
    import clevercsv

    try:
        text = decode(data, encoding, errors="strict").replace("\0", "")
    except UnicodeDecodeError as error:
        raise KitError(f"{name} is not {error.encoding} text. Give its --encoding.") from None
    lines = io.StringIO(text, newline=None).readlines()
    # A title says nothing about the dialect, so the sample begins at the header.
    start = _header_index([re.split(f"[{DELIMITERS}]", x) for x in lines[:TITLE_ROWS]], is_header)
    sample = "".join(lines[start:][:50])
    dialect = clevercsv.Detector().detect(sample, delimiters=list(DELIMITERS))
    reader = csv.reader(lines, delimiter=(dialect and dialect.delimiter) or ",", strict=True)
    rows = {}
    try:
        for row in reader:
            rows[reader.line_num] = row
    except csv.Error as error:
        raise KitError(f"{name}, line {reader.line_num}: {error}. Check its quotes.") from None
    return rows


def _sheets(name: str, data: bytes) -> list[dict[int, list[str]]]:
    import openpyxl

    try:
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in sheets:
            sheet.reset_dimensions()
        return [
            {line: [_shown(cell) for cell in row] for line, row in enumerate(sheet.iter_rows(), 1)}
            for sheet in sheets
        ]
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise.
        raise KitError(f"{name} is not a readable .xlsx file: {error}") from None


def _shown(cell: Any) -> str:
    """A cell as the spreadsheet shows it: 7 in the format 0000 is the id 0007."""
    value = cell.value
    if isinstance(value, datetime) and value.time() == time() and "h" not in cell.number_format:
        return value.date().isoformat()
    if isinstance(value, int | float):
        if "%" in cell.number_format:
            return f"{value * 100:g}%"
        if value == int(value):
            zeros = re.fullmatch("0+", cell.number_format)
            return str(int(value)).zfill(len(zeros[0]) if zeros else 0)
    return "" if value is None else str(value)


def as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    cell = CONTROLS.sub("\ufffd", cell)
    # Where Excel expects semicolons, it ignores our quotes and begins a cell after each of these.
    cell = re.sub(r'(?<=[;\n])(?="*[=+@-])', "'", cell)
    runs = fold(cell).startswith(("=", "+", "-", "@")) and cell != "-"
    return f"'{cell}" if runs and not NUMBER.fullmatch(cell) else cell


def csv_bytes(rows: Iterable[Iterable[str]]) -> bytes:
    """Excel needs the byte-order mark to read UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")
