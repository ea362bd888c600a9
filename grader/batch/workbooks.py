"""Excel's files, old and new: their cells as text, and a copy with some cells filled in."""

import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, time
from html.parser import HTMLParser
from typing import Any

from grader.errors import KitError
from grader.messages import _

XLS, XLSX = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"

# By the sheet's position, the line from 1 and the column from 0.
Cells = Mapping[tuple[int, int, int], str | float]


@dataclass(frozen=True)
class Sheet:
    # By line number.
    rows: dict[int, list[str]]
    title: str = ""
    position: int = 0


def read_workbook(name: str, data: bytes) -> list[Sheet]:
    """The sheets that are not hidden."""
    try:
        return _read_xls(data) if data.startswith(XLS) else _read_xlsx(data)
    except Exception as error:  # The libraries pass on whatever their zip and XML readers raise.
        raise KitError(
            _(
                "{file} is not a readable Excel file ({why}). "
                "Save it again as .xlsx or CSV, with no password.",
                file=name,
                why=error,
            )
        ) from None


def _read_xlsx(data: bytes) -> list[Sheet]:
    import openpyxl

    book, sheets = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True), []
    for position, sheet in enumerate(book.worksheets):
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()
            rows = ([_shown(it.value, it.number_format) for it in row] for row in sheet.iter_rows())
            sheets.append(Sheet(dict(enumerate(rows, 1)), sheet.title, position))
    return sheets


def _open_xls(data: bytes) -> Any:
    import xlrd

    return xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO())


def _read_xls(data: bytes) -> list[Sheet]:
    import xlrd

    book = _open_xls(data)

    def shown(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
        is_date = cell.ctype == xlrd.XL_CELL_DATE
        value = xlrd.xldate_as_datetime(cell.value, book.datemode) if is_date else cell.value
        form = book.format_map.get(book.xf_list[cell.xf_index].format_key)
        return _shown(value, form and form.format_str)

    return [
        Sheet({n: list(map(shown, row)) for n, row in enumerate(it.get_rows(), 1)}, it.name, index)
        for index, it in enumerate(book.sheets())
        if not it.visibility
    ]


def _shown(value: object, form: str | None) -> str:
    """A cell as the spreadsheet shows it: 7 in the format 0000 is the id 0007."""
    form = form or ""
    if isinstance(value, datetime) and value.time() == time() and "h" not in form.lower():
        return value.date().isoformat()
    if isinstance(value, int | float):
        if "%" in form:
            return f"{value * 100:g}%"
        if value == int(value):
            return str(int(value)).zfill(len(form) if re.fullmatch("0+", form) else 0)
    return "" if value is None else str(value)


def read_web_page(text: str) -> Sheet:
    """Many registrars' systems export a web page's table under the name .xls."""
    page = _Page()
    page.feed(text)
    rows = ([" ".join(cell.split()) for cell in row] for row in page.rows)
    return Sheet(dict(enumerate(rows, 1)))


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[str]] = []
        self.cell: int | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "tr":
            self.rows.append([])
            self.cell = None
        elif tag in ("td", "th") and self.rows:
            span = dict(attrs).get("colspan") or ""
            self.cell = len(self.rows[-1])
            self.rows[-1] += [""] * (int(span) if re.fullmatch(r"[1-9]\d?", span) else 1)

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table"):
            self.cell = None

    def handle_data(self, data: str) -> None:
        if self.cell is not None:
            self.rows[-1][self.cell] += data


def filled_workbook(data: bytes, cells: Cells) -> bytes:
    """In the same format, with its styles. Text is never taken for a formula."""
    file = io.BytesIO()
    (_fill_xls if data.startswith(XLS) else _fill_xlsx)(data, cells).save(file)
    return file.getvalue()


def _fill_xlsx(data: bytes, cells: Cells) -> Any:
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(data))
    for (position, line, column), value in cells.items():
        cell: Any = book.worksheets[position].cell(line, column + 1)
        if not isinstance(cell, openpyxl.cell.MergedCell):
            cell.value = value
            cell.data_type = "s" if isinstance(value, str) else "n"
    return book


def _fill_xls(data: bytes, cells: Cells) -> Any:
    from xlutils.filter import XLRDReader, XLWTWriter, process

    old, writer = _open_xls(data), XLWTWriter()
    process(XLRDReader(old, "sheet.xls"), writer)
    book = writer.output[0][1]
    for (position, line, column), value in cells.items():
        style = writer.style_list[old.sheet_by_index(position).cell_xf_index(line - 1, column)]
        book.get_sheet(position).write(line - 1, column, value, style)
    return book
