"""Turn a notebook cell into plain Python, leaving every line at its number."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.submission.lexer import ESCAPE, Line, logical_lines

# Colab lets comments, such as its `#@title`, come before a cell magic.
_CELL_MAGIC = re.compile(r"(?:[ \t]*+(?:#[^\n]*+)?\n)*+[ \t]*+%%(\w+)([^\n]*+)\n?")
_RUNS_ITS_BODY = {"time", "timeit", "capture", "prun", "memit", "debug", "python", "python3"}
_WRITES_ITS_BODY = {"writefile", "file"}
_TIMED = re.compile(r"%time[ \t]++(?![%!?])(.+)", re.DOTALL)
_RUN = re.compile(r"%run[ \t]++(?:-i[ \t]++)?(?:\./)?(\w+)(?:\.py)?[ \t]*")
_HELP_OR_INSTALL = re.compile(r"([ \t]*+)(?:[\w.*]++\?\??|(?:pip3?|conda) install .*)")
_INSTALL = re.compile(r"(?m)^[ \t]*+[!%](?:python3? -m )?(?:pip3?|conda) install .*")
_MAY_ESCAPE = re.compile(r"(?m)^[ \t]*+(?:\w[\w., \t]*+=[ \t]*+)?[!%?]")


class Cell(NamedTuple):
    source: str
    writes: str | None = None  # the relative path that `%%writefile` gives the source to
    appends: bool = False
    skipped_for: str = ""  # the magic that makes it something other than Python


def clean(text: str) -> Cell:
    """Plain Python comes back as it is. A cell in another language comes back empty."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").removeprefix("\ufeff")
    start = 0
    while magic := _CELL_MAGIC.match(text, start):
        start = magic.end()
        if magic[1] not in _RUNS_ITS_BODY:
            break
    body = "\n" * text.count("\n", 0, start) + text[start:]
    if not magic:
        return Cell("".join(map(_python, logical_lines(_without_margin(body)))))
    if magic[1] not in _WRITES_ITS_BODY:
        return Cell("", skipped_for=f"%%{magic[1]}")
    words = magic[2].split()
    target = next((word.strip("'\"") for word in words if not word.startswith("-")), "")
    appends = "-a" in words or "--append" in words
    return Cell(body, str(PurePosixPath(target.removeprefix("/content/"))), appends)


def without_magics(script: str) -> str:
    """A script that Colab saved still has the notebook's shell lines."""
    if not _MAY_ESCAPE.search(script):
        return script
    return "".join(
        _python(it) if ESCAPE.match(it.text) else it.text for it in logical_lines(script)
    )


def installs(text: str) -> list[str]:
    """The lines that would have installed a package."""
    return [line.strip()[:200] for line in _INSTALL.findall(text)]


def _without_margin(source: str) -> str:
    """IPython accepts a cell that is indented as a whole, or pasted with its prompts."""
    first = next((line.code for line in logical_lines(source) if line.code), "")
    if first.lstrip().startswith(">>>"):
        return re.sub(r"(?m)^[ \t]*+(?:>>>|\.\.\.)(?: |$)", "", source)
    margin = first[: len(first) - len(first.lstrip(" \t"))]
    return "\n".join(line.removeprefix(margin) for line in source.split("\n"))


def _python(line: Line) -> str:
    line_ends = "\n" * line.text.count("\n")
    if other := _HELP_OR_INSTALL.fullmatch(line.code):
        return f"{other[1]}pass{line_ends}"
    escape = ESCAPE.match(line.text)
    if not escape:
        return line.text
    indent, target = escape["indent"], escape["target"] or ""
    if timed := _TIMED.fullmatch(escape["escape"]):
        return indent + target + line.text[escape.start("escape") + timed.start(1) :]
    if run := _RUN.fullmatch(escape["escape"]):
        return f"{indent}from {run[1]} import *{line_ends}"
    # `pass`, not nothing: the line may be all that a block holds.
    return f"{indent}pass{line_ends}"
