"""Finds all the text that a translator must see."""

import ast
import inspect
import runpy
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_mapping_cfg

from grader.messages.click_words import CLICK_WORDS
from grader.paths import ROOT

Found = Iterator[tuple[int, str, tuple[str, ...], list[str]]]
# Babel's name for each of our marks, and how many arguments are text. An id is a context.
_MARKS = {
    "_": ("gettext", 1),
    "N_": ("gettext", 1),
    "ngettext": ("ngettext", 2),
    "Message": ("pgettext", 2),
}


def marked(file: IO[bytes], *unused: Any, options: Any) -> Found:
    """Babel's own misses a mark in an f-string on 3.11, and takes `_(it["key"])` for text."""
    for node in ast.walk(ast.parse(file.read())):
        match node:
            case ast.Call(ast.Name(mark) | ast.Attribute(attr=mark), given) if mark in _MARKS:
                name, count = _MARKS[mark]
                values = (it.value for it in given[:count] if isinstance(it, ast.Constant))
                texts = tuple(it for it in values if isinstance(it, str) and it)
                if len(texts) == count:
                    yield node.lineno, name, texts, []
            # The help of commands and options needs no mark.
            case ast.keyword("help", ast.Constant(str(text))):
                yield node.lineno, "gettext", (inspect.cleandoc(text),), []
            case ast.FunctionDef(decorator_list=[ast.Call(ast.Attribute(attr=kind)), *_]) if (
                kind in ("command", "group")
            ):
                yield node.lineno, "gettext", (ast.get_docstring(node) or "",), []


def settings(file: IO[bytes], *unused: Any, options: Any) -> Found:
    """An assignment's title, and the names of its aspects."""
    data = tomllib.load(file)
    yield 0, "gettext", (data["title"],), []
    for function in data["functions"].values():
        yield from ((0, "pgettext", ("aspect", it), []) for it in function["points"])


def cases(file: IO[bytes], *unused: Any, options: Any) -> Found:
    """What each case says that it is. Many are put together by code, so the file is run."""
    yield from marked(file, options=options)
    names = runpy.run_path(file.name)
    for case in [*names.get("PUBLIC", []), *names.get("HIDDEN", [])]:
        yield 0, "gettext", (case.kind,), []


def collect(root: Path = ROOT) -> Catalog:
    with (ROOT / "babel.cfg").open(encoding="utf-8") as config:
        methods, options = parse_mapping_cfg(config)  # type: ignore[no-untyped-call]
    catalogue = Catalog()
    for file, _line, text, _comments, context in extract_from_dir(root, methods, options):
        catalogue.add(text, locations=[(file, 0)], context=context)
    for words in CLICK_WORDS:
        catalogue.add(words, locations=[("click", 0)])
    return catalogue
