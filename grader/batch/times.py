"""Dates as platforms and people write them. One that could mean two days is never guessed."""

import re
import unicodedata
import warnings
from contextlib import suppress
from datetime import date, datetime
from functools import cache
from typing import Any

from grader.messages import N_

# Parsed against both, a date that lacks its year, month or day shows itself.
_DEFAULTS = (datetime(2000, 1, 1, 23, 59, 59), datetime(2004, 3, 2))
_SHORT_YEAR = re.compile(r"(?<![\w:./-])(\d\d?)([-/.])(\d\d?)\2(\d\d?)(?![\d:./-])")
_CLOCK = re.compile(r"\d\d?:\d\d(:\d\d)?")
_WORD = re.compile(r"[^\W\d]+")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august", "september"),
    *("october", "november", "december"),
)
_NO_DATE = N_("{text} is not a date.")
_NOT_WHOLE = N_("{text} is not a whole date.")
_DAY_OR_MONTH = N_("{text} could be read with the day or the month first.")
_YEAR_OR_DAY = N_("{text} is ambiguous: any of its numbers could be the year, or the day.")
_TWO_MONTHS = N_("{text} is ambiguous: languages differ on which month that is.")


class BadTime(ValueError):
    """Its argument is a sentence for `_`, with the field `text`."""


def parse_time(text: str) -> tuple[datetime, bool]:
    """The time, and whether the text gave a time of day. A day alone means its last second."""
    text = unicodedata.normalize("NFKC", text).strip()
    text = re.sub(r"(\d{4})\s*年\s*(\d+)\s*月\s*(\d+)\s*[日号號]", r"\1-\2-\3 ", text)
    text = re.sub(r"(\d)[时時点點](?:(\d\d?)分?)?$", lambda it: f"{it[1]}:{it[2] or 0:0>2}", text)
    text = re.sub(r"\([^\W\d]{1,3}\)", " ", text)  # A weekday, as in 10月1日(四).
    text = re.sub(r"^(\d\d?)\.(\d\d?)\.(\d{4})", r"\3-\2-\1", text)
    text = re.sub(r"(UTC|GMT)\s*(?=[+-])", "", text)  # dateutil takes UTC+8 to be west of UTC.
    text = _SHORT_YEAR.sub(_with_whole_year, text)
    text, is_midnight = re.subn(r"(?<=\s)24:00(:00)?$", "23:59:59", text)
    time, has_time = _in_english(text) or _in_any_language(text)
    if not 1970 < time.year < 3000:
        raise BadTime(_NOT_WHOLE)
    return time, has_time or bool(is_midnight)


def _with_whole_year(found: re.Match[str]) -> str:
    first, second, third = map(int, found.group(1, 3, 4))
    orders = [(first, second, third)] * (len(found[1]) == 2)
    orders += [(third, second, first), (third, first, second)] * (len(found[4]) == 2)
    days = set()
    for year, month, day in orders:
        with suppress(ValueError):
            days.add(date(2000 + year, month, day))
    if len(days) != 1:
        is_year_known = len({day.year for day in days}) == 1
        raise BadTime(_DAY_OR_MONTH if is_year_known else _YEAR_OR_DAY if days else _NO_DATE)
    return str(days.pop())


def _in_english(text: str) -> tuple[datetime, bool] | None:
    """Most dates are read here, which spares a run the loading of every language."""
    from dateutil import parser

    try:
        with warnings.catch_warnings(action="error"):  # An unknown zone is only a warning.
            late, early = (parser.parse(text, default=default) for default in _DEFAULTS)
            other = parser.parse(text, default=late, dayfirst=not re.match(r"\d{4}", text))
            early.utcoffset()
    except Warning:
        raise BadTime(_NO_DATE) from None
    except (ValueError, OverflowError, ArithmeticError):
        return None
    if late.date() != early.date():
        raise BadTime(_NOT_WHOLE)
    if late != other:
        raise BadTime(_DAY_OR_MONTH)
    has_time = late.hour == early.hour
    return early if has_time else late, has_time


def _in_any_language(text: str) -> tuple[datetime, bool]:
    if not re.search(r"[^\W\d]", text) or len(text) > 100:
        raise BadTime(_NO_DATE)
    if not re.search(r"\d{4}", text):
        raise BadTime(_NOT_WHOLE if re.search(r"\d", text) else _NO_DATE)
    orders = ["YMD"] if re.match(r"\d{4}", text) else ["DMY", "MDY"]
    readings = [_parser(order).get_date_data(text) for order in orders]
    if not (readings := [it for it in readings if it.date_obj]):
        raise BadTime(_NO_DATE)
    time: datetime = readings[0].date_obj
    if time != readings[-1].date_obj:
        raise BadTime(_DAY_OR_MONTH)
    is_month_a_word = len(re.findall(r"\d+", _CLOCK.sub("", text))) < 3
    if is_month_a_word and len(_months(frozenset(_WORD.findall(text.casefold())))) > 1:
        raise BadTime(_TWO_MONTHS)
    if readings[0].period == "time":
        return time, True
    return time.replace(hour=23, minute=59, second=59), False


@cache
def _months(words: frozenset[str]) -> set[str]:
    """In every language that has all these words. Listopada is November, but not in Croatia."""
    from dateparser.data.languages_info import language_order
    from dateparser.languages.loader import default_loader

    months = set()
    for locale in default_loader.get_locales(languages=language_order):
        lists = {key: it for key, it in locale.info.items() if isinstance(it, list)}
        known = {key: set(_WORD.findall(str(it).casefold())) for key, it in lists.items()}
        if words <= set().union(*known.values()):
            months |= {key for key in _MONTHS if known.get(key, set()) & words}
    return months


@cache
def _parser(order: str) -> Any:
    from dateparser.date import DateDataParser

    return DateDataParser(
        try_previous_locales=False,
        settings={
            "PARSERS": ["absolute-time"],
            "STRICT_PARSING": True,
            "RETURN_TIME_AS_PERIOD": True,
            "DATE_ORDER": order,
        },
    )


def platform_time(text: str) -> datetime | None:
    """The time in a download's name or metadata, if it has a usable one."""
    text = re.sub(r"^(\d{4}-\d\d-\d\d)[-_T](\d\d)[-_](\d\d)[-_](\d\d)", r"\1 \2:\3:\4", text)
    # A file name cannot hold a colon.
    if clock := re.fullmatch(r"(.*\d{4}[^:]*[^\d:+-])(\d\d?)[_ ]?(\d\d)(\D*)", text):
        text = f"{clock[1]}{clock[2]}:{clock[3]}{clock[4]}"
    try:
        time, has_time = parse_time(text)
    except BadTime:
        return None
    return time if has_time else None
