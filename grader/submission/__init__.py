"""Step 2, from a file, folder or archive to a `Submission`. Nothing here runs its code."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader.messages import _
from grader.submission.finding import find
from grader.submission.helpers import imported_modules
from grader.submission.model import Chunk, Concern, Submission, SubmissionError
from grader.submission.reading import ARCHIVES, read

__all__ = ["Chunk", "Concern", "Submission", "SubmissionError", "load"]


def load(path: Path, name: str, functions: Sequence[str]) -> Submission:
    """Read the work on assignment `name`, which asks for `functions`."""
    try:
        if path.is_dir():
            try:
                submission = find(path, name, functions)
            except SubmissionError as error:
                if error.status == "missing" and (found := [*filter(_is_archive, path.iterdir())]):
                    return _unpacked(found, name, functions)
                raise
        elif _is_archive(path):
            return _unpacked([path], name, functions)
        elif path.is_file():
            submission = read(path, name, functions)
        else:
            raise SubmissionError("missing", _("There is no file or folder at {path}.", path=path))
        # A file called alice.py, picked out by its path, may well lie beside bob.py.
        among_others = submission.path == path and path.stem.lower() != name.lower()
        helpers, warnings = imported_modules(submission, functions if among_others else ())
    except OSError as error:
        file = Path(error.filename or path).name
        message = _("{file} cannot be read: {why}.", file=file, why=error.strerror)
        raise SubmissionError("load_error", message) from error
    return replace(submission, helpers=helpers, warnings=(*submission.warnings, *warnings))


def _is_archive(path: Path) -> bool:
    return path.name.lower().endswith(ARCHIVES) and path.is_file() and not path.is_symlink()


def _unpacked(files: Sequence[Path], name: str, functions: Sequence[str]) -> Submission:
    from grader.submission.archives import DiskNode, Refused, clean, gather

    nodes = [DiskNode(str(file), clean(file.name), is_folder=False) for file in sorted(files)]
    try:
        gathered = gather({node.name: node for node in nodes})
    except Refused as refusal:
        concern = Concern("unopened", nodes[0].name, refusal.args[0])
        raise SubmissionError("load_error", concern.message, concern) from None
    with gathered.on_disk() as folder:
        return load(folder, name, functions).given(*gathered.unopened)
