"""Just enough of Python's lexical rules to see where statements begin and end.

`ast.parse` will not do: it rejects notebook syntax and files with one typo, and hostile source
can make it overflow the stack or run for hours. Everything here takes linear time.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from grader.submission.model import Chunk

_TOKEN = re.compile(
    r"""
      (?P<string> (?P<triple>'{3}|"{3}) (?:\\.|(?!(?P=triple)).)*+ (?P=triple)?
                | (?P<quote>['"]) (?:\\.|(?!(?P=quote))[^\n])*+ (?P=quote)? )
    | (?P<ignored> \#[^\n]* | \\\n )
    | (?P<open> [(\[{] ) | (?P<close> [)\]}] ) | (?P<newline> \n )
    | [^'"\#\\()\[\]{}\n]+ | .
    """,
    re.VERBOSE | re.DOTALL,
)
# Quotes and brackets mean nothing in an IPython escape: `!echo don't` ends with its line.
ESCAPE = re.compile(
    r"(?P<indent>[ \t]*+)(?P<target>\w[\w., \t]*+=[ \t]*+)?"
    r"(?P<escape>(?:!(?!=)|%%?(?=[A-Za-z])|\?)(?:\\\n|[^\n])*+)\n?"
)
_PLACEHOLDER = re.compile(r'r?""|pass|\.\.\.|return(?: None)?|raise NotImplementedError\b.*')
_DEFINITION = re.compile(r"([ \t]*+)def[ \t]++(\w+)")


class Line(NamedTuple):
    """A logical line: as it was written, and on one line without comments or strings' contents."""

    text: str
    code: str


def logical_lines(source: str) -> Iterator[Line]:
    start = 0
    while start < len(source):
        if escape := ESCAPE.match(source, start):
            line = Line(escape[0], "")
        else:
            line = _python_line(source, start)
        yield line
        start += len(line.text)


def _python_line(source: str, start: int) -> Line:
    depth, end, code = 0, start, []
    for token in _TOKEN.finditer(source, start):
        kind, end = token.lastgroup, token.end()
        if kind == "newline" and depth <= 0:
            break
        depth += (kind == "open") - (kind == "close")
        code.append(
            '""' if kind == "string" else " " if kind in ("ignored", "newline") else token[0]
        )
    return Line(source[start:end], "".join(code).rstrip())


def definitions(chunks: Iterable[Chunk]) -> dict[str, bool]:
    """The functions defined, each with whether its body is more than a skeleton's placeholder."""
    written: dict[str, bool] = {}
    for chunk in chunks:
        function, indent = None, ""
        for _, code in logical_lines(chunk.source):
            if function and (not code or code.startswith((indent + " ", indent + "\t"))):
                written[function] |= bool(code) and not _PLACEHOLDER.fullmatch(code.lstrip())
            elif definition := _DEFINITION.match(code):
                indent, function = definition.groups()
                written[definition[2]] = not code.endswith(":")
            else:
                function = None
    return written
