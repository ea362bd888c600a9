"""Running the Python files that staff wrote."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.errors import KitError
from grader.messages import _
from grader.text import DECLARATION, decode, plain_lines, read_text

STAFF_MODULE = "<staff>"
_STAFF_IMPORT = re.compile(
    r"^ *(from|import) +[\w.]*\breference\b.*|^ *from +[\w.]+ +import .*\b(load_)?reference\b.*",
    re.MULTILINE,
)


@contextmanager
def staff_code(*files: Path) -> Iterator[None]:
    """An error in one of these files is its author's to mend, so it is reported with its line."""
    try:
        yield
    except KitError:
        raise
    except Exception as error:
        import traceback

        places = [(it.filename, it.lineno) for it in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            places.append((str(error.filename), error.lineno))
        own = [f"{name}, line {line}" for name, line in places if Path(name) in files]
        raise KitError(f"{(own or files)[-1]}: {type(error).__name__}: {error}") from error


def read_source(file: Path) -> str:
    """Staff who name an encoding in a `coding` line are taken at their word, as by Python."""
    data = file.read_bytes()
    encoding = line[2] if (line := DECLARATION.match(data.decode("latin-1"))) else None
    with staff_code(file):
        return plain_lines(decode(data, encoding, code=True, errors="strict"))


def read_module(file: Path) -> dict[str, Any]:
    """Runs a Python file that staff wrote, and gives its names."""
    # A dataclass looks its module up by name.
    module = ModuleType(f"{STAFF_MODULE}{file}")
    sys.modules[module.__name__] = module
    module.__file__ = str(file)
    with staff_code(file):
        exec(compile(read_source(file), file, "exec"), vars(module))
    return vars(module)


def refuse_staff_imports(file: Path) -> None:
    """For a file that students are given."""
    source = read_text(file) if file.exists() else ""
    if found := _STAFF_IMPORT.search(source):
        raise KitError(
            _(
                "{file}: `{strip}` cannot work, because students get this file and not the "
                "reference. Work out what a test needs in cases.py, where "
                "`load_reference(__file__)` gives your functions: return it from a case's "
                '`study=`, and read it as `case.facts`. See "Using your own functions" in '
                "docs/authoring.md.",
                file=file,
                strip=found[0].strip(),
            )
        )
