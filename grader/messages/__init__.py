"""Text for people, as data until it is shown. The catalogues beside this file translate it.

`Message` is for whatever is stored, compared or sent between processes. `_` is for text that is
shown at once. Neither formats with `str.format`, since a student's process can send a template.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

DOMAIN = "grader"
FOLDER = os.path.dirname(__file__)  # noqa: PTH120 (pathlib is slow to import in every process)
MAX_LENGTH = 4000
_FIELD = re.compile(r"\{(\w+)\}")
_WIDE_STOPS = "。！？；：，"  # these bring their own space
_catalogue: Any = None
_language, _is_chosen = "en", False


def languages() -> list[str]:
    folders = (it.name for it in os.scandir(FOLDER) if it.is_dir())
    return ["en", *sorted(it for it in folders if not it.startswith("_"))]


def use_language(language: str, is_chosen: bool = True, folder: str = FOLDER) -> None:
    """From now on, text comes from `folder/LANGUAGE/LC_MESSAGES/`. What it lacks stays English."""
    import gettext

    global _catalogue, _language, _is_chosen
    _language, _is_chosen, _catalogue = language, is_chosen, None
    if language != "en":
        _catalogue = gettext.translation(DOMAIN, folder, [language], fallback=True)


@contextmanager
def speaking(language: str, is_chosen: bool = True) -> Iterator[None]:
    """The language is the whole process's, so no other thread may word anything meanwhile."""
    before = language_choice()
    use_language(language, is_chosen)
    try:
        yield
    finally:
        use_language(*before)


def language() -> str:
    return _language


def language_choice() -> tuple[str, bool]:
    """What another process needs to word things as this one does: `use_language`'s arguments."""
    return _language, _is_chosen


class Translated(str):
    """Text in the reader's language that still knows its English, which JSON may need."""

    english: str

    def __str__(self) -> str:
        return self


def reworked(text: str, change: Callable[[str], str]) -> str:
    """`change(text)`, without losing its English."""
    changed = change(text)
    return _pair(changed, change(text.english)) if isinstance(text, Translated) else changed


def for_programs(data: Any) -> Any:
    """JSON follows a language only if somebody chose it, or it would vary with the machine."""
    if _is_chosen or not _catalogue:
        return data
    if isinstance(data, dict):
        return {name: for_programs(it) for name, it in data.items()}
    return list(map(for_programs, data)) if isinstance(data, list) else _english(data)


def _(text: str, /, **values: Any) -> str:
    if not (values or _catalogue):
        return text
    return _worded(text, _catalogue.gettext(text) if _catalogue and text else text, values)


def ngettext(one: str, many: str, count: int, /, **values: Any) -> str:
    english = one if count == 1 else many
    text = _catalogue.ngettext(one, many, count) if _catalogue else english
    return _worded(english, text, values | {"count": count})


def N_(text: str) -> str:
    """Marks text that is stored in English, for `_` to translate when it is shown."""
    return text


class Message:
    """What is meant is the id and the values. The English only words it, and is never compared."""

    __slots__ = ("english", "id", "values")

    def __init__(self, id: str, english: str, /, **values: Any) -> None:
        self.id, self.english, self.values = id, english, values

    def given(self, **values: Any) -> "Message":
        return Message(self.id, self.english, **self.values | values)

    def __str__(self) -> str:
        if self.id:
            text = _catalogue.pgettext(self.id, self.english) if _catalogue else self.english
            whole = _worded(self.english, text, self.values)
        else:
            whole = _in_a_row(list(map(_word, self.values.values())), self.english)
        return reworked(whole, lambda it: it[:MAX_LENGTH])

    def __repr__(self) -> str:
        words = (it if isinstance(it, Message) else _word(it) for it in self.values.values())
        return f"<{self.id} {list(words)!r}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(repr(self))


Text = Message | str  # a str is a name, a value, or an author's or a student's own words


def joined(parts: Iterable[Text], separator: str = " ") -> Text:
    """Whole sentences or lines, one after another. Empty parts are left out."""
    kept = [part for part in parts if part]
    if len(kept) < 2:
        return kept[0] if kept else ""
    return Message("", separator, **{str(number): part for number, part in enumerate(kept)})


def to_json(text: Any) -> Any:
    if isinstance(text, Message):
        return [text.id, text.english, {name: to_json(it) for name, it in text.values.items()}]
    return _word(text)


def from_json(data: Any, depth: int = 3, parts: int = 8) -> Text:
    """Raises ValueError on what `to_json` cannot have written, or with more levels or parts."""
    match data:
        case str():
            return _whole(data)
        case [str(id), str(english), dict(values)] if depth and len(values) <= parts:
            inner = {_whole(name): from_json(it, depth - 1, parts) for name, it in values.items()}
            return Message(_whole(id), _whole(english), **inner)
    raise ValueError("not a message")


def _whole(text: str) -> str:
    """Without broken surrogates, which no file or terminal would take."""
    return text[:MAX_LENGTH].encode("utf-8", "replace").decode("utf-8")


def _word(value: Any) -> str:
    return f"{value + 0:g}" if isinstance(value, float) else str(value)


def _english(text: Any) -> Any:
    return text.english if isinstance(text, Translated) else text


def _pair(text: str, english: str) -> str:
    if text == english:
        return english
    both = Translated(text)
    both.english = english
    return both


def _worded(english: str, text: str, values: dict[str, Any]) -> str:
    words = {name: _word(value) for name, value in values.items()}
    if not _catalogue:
        return _fill(text, words)
    english_words = {name: _english(it) for name, it in words.items()}
    return _pair(_fill(text, words), _fill(_english(english), english_words))


def _in_a_row(parts: list[str], separator: str) -> str:
    gaps = ("" if separator == " " and it[-1:] in _WIDE_STOPS else separator for it in parts[:-1])
    text = "".join(part + gap for part, gap in zip(parts, [*gaps, ""], strict=False))
    return _pair(text, separator.join(map(_english, parts)))


def _fill(text: str, words: dict[str, str]) -> str:
    return _FIELD.sub(lambda field: words.get(field[1], field[0]), text) if words else text
