"""Turning the places that the student's process reports into lines of the student's own files."""

from typing import Any

from grader.model.run import Location
from grader.submission import Chunk, Submission

MAX_PLACES = 100


def chunk_name(submission: Submission, chunk: Chunk) -> str:
    """The file name that a chunk is compiled under."""
    return submission.path.name + (f"#{chunk.cell}" if chunk.cell is not None else "")


class Locator:
    def __init__(self, submission: Submission) -> None:
        self._files: dict[str, tuple[str, int | None, list[str]]] = {
            name: (name, None, [line.decode("utf-8", "replace") for line in source.splitlines()])
            for name, source in submission.helpers.items()
        }
        for chunk in submission.chunks:
            lines = chunk.source.split("\n")
            self._files[chunk_name(submission, chunk)] = (submission.path.name, chunk.cell, lines)

    def first(self, places: Any) -> Location | None:
        """The first of the places that is a real line of the submission. Any may be forged."""
        for place in places[:MAX_PLACES] if isinstance(places, list) else []:
            match place:
                case [str(name), int(line)]:
                    # Helper modules are reported by their full path in the scratch folder.
                    name = name.replace("\\", "/")
                    known = (key for key in self._files if f"/{name}".endswith(f"/{key}"))
                    file, cell, lines = self._files.get(next(known, ""), ("", None, []))
                    if 1 <= line <= len(lines):
                        return Location(file, int(line), cell, lines[line - 1].strip()[:200])
        return None
