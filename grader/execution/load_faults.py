"""What Python says of code that cannot be loaded, put so that its writer can act on it."""

import re
import sys
import unicodedata

from grader.messages import Message, Text, _, joined
from grader.model.run import Location
from grader.submission import Concern, Submission

PYTHON_2 = Message("load.python2", "This looks like Python 2; the course uses Python 3.")
OLD_NAMES = re.compile(r"(name|attribute) '(xrange|has_key|iter(items|keys|values)|maxint)'")
# The interpreter's own words for `print x`, `except A, b` and `lambda (a, b)`.
_OLD_SYNTAX = re.compile("call to 'print'|(types must|cannot) be parenthes")
# Python 3.12's quotes inside f-strings and type parameters, and 3.14's t-strings.
_NEW_SYNTAX = re.compile(r"""\b[ft]r?['"].*\{|^type \w+.*=|^(def|class) \w+\[""", re.IGNORECASE)
_CHARACTER = re.compile(r"invalid (?:non-printable )?character.*U\+([0-9A-F]{4,5})")
# What a Chinese keyboard gives for these keys, where Unicode does not call the two equivalent.
_SAME_KEY = dict(zip("“”‘’。、【】《》·—", "\"\"''.\\[]<>`-", strict=True))


def syntax_error(location: Location | None, detail: str, submission: Submission) -> Text:
    where = str(location) if location else Message("load.your-code", "your code")
    error = Message("load.syntax", "Syntax error in {where}: {detail}", where=where, detail=detail)
    # Mixed tabs and spaces, which Python 2 allowed, can be the first error of such a file.
    prints = any(re.search(r"(?m)^\s*print ['\"]", it.source) for it in submission.chunks)
    newer = newer_python(location, detail)
    advice = [
        PYTHON_2 if prints or _OLD_SYNTAX.search(detail) else "",
        _wide_character(detail),
        newer.message if newer else "",
    ]
    return joined([error, f"    {location.text}" if location else "", *advice], "\n")


def _wide_character(detail: str) -> Text:
    character = chr(int(found[1], 16)) if (found := _CHARACTER.search(detail)) else ""
    plain = _SAME_KEY.get(character) or unicodedata.normalize("NFKC", character)
    if not character or not plain.isascii():
        return ""
    if plain == " ":
        return _("This line has a full-width or non-breaking space. Type its spaces again.")
    return _(
        "{wide} is full-width punctuation. Switch your keyboard to English, and type {plain}",
        wide=character,
        plain=plain,
    )


def newer_python(location: Location | None, detail: str) -> Concern | None:
    """A syntax error that may be none on the student's own computer."""
    if not location or _CHARACTER.search(detail) or not _NEW_SYNTAX.search(location.text):
        return None
    version = "{}.{}".format(*sys.version_info)
    message = _(
        "It was graded with Python {version}. A newer Python may accept that line.", version=version
    )
    return Concern("newer-python", version, message)


def missing_module(detail: str) -> Concern | None:
    if not (found := re.match(r"ModuleNotFoundError: No module named '(\w{1,60})", detail)):
        return None
    message = _(
        "The code imports {module}, which is neither installed here nor among its own files.",
        module=found[1],
    )
    return Concern("missing-module", found[1], message)
