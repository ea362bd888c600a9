"""Running the Python files that staff wrote."""

import runpy
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from grader.errors import KitError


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


def read_module(file: Path) -> dict[str, Any]:
    """Runs a Python file that staff wrote, and gives its names."""
    with staff_code(file):
        return runpy.run_path(str(file))
