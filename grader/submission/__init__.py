"""Step 2, from a file or folder to a `Submission`. Nothing here runs or parses its code."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader.submission.finding import find
from grader.submission.helpers import imported_modules
from grader.submission.model import Chunk, Submission, SubmissionError
from grader.submission.reading import read

__all__ = ["Chunk", "Submission", "SubmissionError", "load"]


def load(path: Path, name: str, functions: Sequence[str]) -> Submission:
    """Read the work on assignment `name`, which asks for `functions`, from a file or folder."""
    try:
        if path.is_dir():
            submission = find(path, name, functions)
        elif path.is_file():
            submission = read(path, name, functions)
        else:
            raise SubmissionError("missing", f"There is no file or folder at {path}.")
        # A file called alice.py, picked out by its path, may well lie beside bob.py.
        among_others = submission.path == path and path.stem.lower() != name.lower()
        helpers, warnings = imported_modules(submission, functions if among_others else ())
    except OSError as error:
        file = Path(error.filename or path).name
        raise SubmissionError("load_error", f"{file} cannot be read: {error.strerror}.") from error
    return replace(submission, helpers=helpers, warnings=(*submission.warnings, *warnings))
