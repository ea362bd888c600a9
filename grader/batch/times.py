"""Dates as platforms and people write them. One that could mean two days is never guessed."""

import re
import warnings
from datetime import datetime

# Parsed against both, a date that lacks its year, month or day shows itself.
_DEFAULTS = (datetime(2000, 1, 1, 23, 59, 59), datetime(2004, 3, 2))


def parse_time(text: str) -> tuple[datetime, bool]:
    """The time, and whether the text gave a time of day. A day alone means its last second."""
    from dateutil import parser

    text = re.sub(r"(\d+)\s*年\s*(\d+)\s*月\s*(\d+)\s*日", r"\1-\2-\3 ", text.strip())
    text = re.sub(r"^(\d\d?)\.(\d\d?)\.(\d{4})", r"\3-\2-\1", text)
    text = re.sub(r"(UTC|GMT)\s*(?=[+-])", "", text)  # dateutil takes UTC+8 to be west of UTC.
    try:
        with warnings.catch_warnings(action="error"):  # An unknown zone is only a warning.
            late, early = (parser.parse(text, default=default) for default in _DEFAULTS)
            other = parser.parse(text, default=late, dayfirst=not re.match(r"\d{4}", text))
            early.utcoffset()
    except (ValueError, OverflowError, ArithmeticError, Warning):
        raise ValueError("is not a date") from None
    if late.date() != early.date() or not 1970 < late.year < 3000:
        raise ValueError("is not a whole date")
    if late != other:
        raise ValueError("could be read with the day or the month first")
    has_time = late.hour == early.hour
    return early if has_time else late, has_time


def platform_time(text: str) -> datetime | None:
    """The time in a download's name or metadata, if it has a usable one."""
    text = re.sub(r"^(\d{4}-\d\d-\d\d)[-_T](\d\d)[-_](\d\d)[-_](\d\d)", r"\1 \2:\3:\4", text)
    text = re.sub(r"(?<=\s)(\d\d?)[_ ]?(\d\d)(?=\s*[AP]M$)", r"\1:\2", text)
    try:
        time, has_time = parse_time(text)
    except ValueError:
        return None
    return time if has_time else None
