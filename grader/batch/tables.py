"""Tables as spreadsheets save them, and as spreadsheets can safely open them."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from pathlib import Path

from grader.batch.workbooks import XLS, XLSX, Sheet, read_web_page, read_workbook
from grader.errors import KitError
from grader.messages import _
from grader.text import decode

MAX_TABLE_BYTES = 50 * 2**20
TITLE_ROWS = 30
DELIMITERS = ",;\t|，"
NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")
EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")

IsHeader = Callable[[Sequence[str]], bool]


@dataclass(frozen=True)
class Table:
    name: str
    header: list[str]
    # By line number. Every row is at least as long as the header, and none is empty.
    rows: dict[int, list[str]]
    sheet: Sheet

    def place(self, line: int) -> str:
        return _("{file}, line {line}", file=self.name, line=line)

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
            line: {field: text for field, index in columns.items() if (text := _trim(row[index]))}
            for line, row in self.rows.items()
            if row != self.header
        }


def fold(text: str) -> str:
    """Text without the differences of case and of Unicode form."""
    return unicodedata.normalize("NFKC", text).casefold().strip()


def heading(cell: str) -> str:
    return re.sub(r"[\W_]+", "", fold(cell))


def _trim(cell: str) -> str:
    return INVISIBLE.sub("", cell).strip()


def read_bytes(path: Path) -> bytes:
    if path.stat().st_size > MAX_TABLE_BYTES:
        limit = MAX_TABLE_BYTES // 2**20
        raise KitError(_("{file} is larger than {limit} MB.", file=path.name, limit=limit))
    return path.read_bytes()


def read_sheets(
    name: str, data: bytes, is_header: IsHeader, encoding: str | None = None
) -> list[Sheet]:
    """The contents decide the format, whatever the name ends in."""
    if data.startswith((XLS, XLSX)):
        return read_workbook(name, data)
    try:
        text = decode(data, encoding, errors="strict").replace("\0", "")
    except UnicodeDecodeError as error:
        raise KitError(
            _(
                "{file} is not {encoding} text. Give its --encoding.",
                file=name,
                encoding=error.encoding,
            )
        ) from None
    if text.lstrip().startswith("<") and re.search(r"<tr[\s>]", text, re.IGNORECASE):
        return [read_web_page(text)]
    return [_read_csv(name, io.StringIO(text, newline=None).readlines(), is_header)]


def find_tables(name: str, sheets: Iterable[Sheet], is_header: IsHeader) -> list[Table]:
    """One for each sheet that has a header."""
    tables = []
    for sheet in sheets:
        rows = [(line, row) for line, row in sheet.rows.items() if any(map(_trim, row))]
        if (start := _header_index([row for _line, row in rows], is_header)) is not None:
            header = rows[start][1]
            body = {line: row + [""] * (len(header) - len(row)) for line, row in rows[start + 1 :]}
            tables.append(Table(name, header, body, sheet))
    return tables


def parse_tables(
    name: str, data: bytes, is_header: IsHeader, encoding: str | None = None
) -> list[Table]:
    return find_tables(name, read_sheets(name, data, is_header, encoding), is_header)


def no_header(name: str, columns: str) -> KitError:
    return KitError(_("{file} has no header row with {columns}.", file=name, columns=columns))


def _header_index(rows: Sequence[Sequence[str]], is_header: IsHeader) -> int | None:
    """The fullest row that could be the header: a title such as "Name:, AI 101" has fewer cells."""
    candidates = [index for index, row in enumerate(rows[:TITLE_ROWS]) if is_header(row)]
    return max(candidates, key=lambda index: sum(map(bool, rows[index])), default=None)


def _read_csv(name: str, lines: Sequence[str], is_header: IsHeader) -> Sheet:
    def fit(delimiter: str) -> tuple[int, int]:
        """The right one splits the header into the most cells. With no header, the most rows."""
        first: list[list[str]] = []
        with suppress(csv.Error):
            first += islice(filter(any, csv.reader(lines, delimiter=delimiter)), TITLE_ROWS)
        start = _header_index(first, is_header)
        return (0, sum(len(it) > 1 for it in first)) if start is None else (len(first[start]), 0)

    delimiter = max(DELIMITERS, key=fit)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows = {}
    try:
        for row in reader:
            rows[reader.line_num] = row
    except csv.Error as error:
        raise KitError(
            _(
                "{file}, line {line}: {why}. Check its quotes.",
                file=name,
                line=reader.line_num,
                why=error,
            )
        ) from None
    return Sheet(rows)


def number(value: Decimal | float | None) -> str:
    return "" if value is None else f"{value + 0:.2f}".rstrip("0").rstrip(".")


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


Cell = str | Decimal | float | None
Rows = Iterable[Sequence[Cell]]


def typed_csv(rows: Rows) -> bytes:
    return csv_bytes(
        (as_text(it) if isinstance(it, str) else number(it) for it in row) for row in rows
    )


def xlsx_bytes(sheets: Mapping[str, Rows]) -> bytes:
    """Excel turns the id 0001 in a CSV file into 1. Here text stays text, even =1+1."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, bold = Workbook(write_only=True), Font(bold=True)

    def cell(value: Cell, is_heading: bool) -> object:
        if not isinstance(value, str):
            return None if value is None else float(value)
        text = CONTROLS.sub("\ufffd", value)
        if not (is_heading or text.startswith(("=", "#"))):
            return text or None
        typed = WriteOnlyCell(sheet, text)
        typed.data_type = "s"
        if is_heading:
            typed.font = bold
        return typed

    for title, given in sheets.items():
        sheet, rows = book.create_sheet(re.sub(r"[][*?:/\\]", " ", title)[:31]), list(given)
        sheet.freeze_panes = "B2"
        for index, cells in enumerate(zip(*rows[:200], strict=False), 1):
            widest = max(len(str(it or "").encode("gb18030", "replace")) for it in cells)
            sheet.column_dimensions[get_column_letter(index)].width = min(widest + 3, 60)
        for line, row in enumerate(rows):
            sheet.append([cell(value, not line) for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
