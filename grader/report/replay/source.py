"""The student's source as one numbered listing, and the lines of it that each frame ran."""

from typing import Any, NamedTuple

from grader.messages import _
from grader.model.journal import Place
from grader.model.run import Location, Run, scrub
from grader.report.replay.frames import Frame
from grader.submission import Submission
from grader.submission.locations import Locator

MAX_LINES = 3000
MAX_WIDTH = 300
MAX_VARIABLES = 8


class Part(NamedTuple):
    """A file, or a cell of a notebook."""

    title: str
    first: int  # its first line's place in the listing
    lines: list[str]


class Moment(NamedTuple):
    """All that the listing needs of a frame, which is far larger."""

    lines: list[Place]
    place: Place | None
    turn: int | None
    variables: list[str]

    @classmethod
    def of(cls, frame: Frame) -> "Moment":
        variables = [f"{name} = {it}" for name, it in frame.variables.items()]
        return cls(frame.span.lines, frame.place, frame.turn, variables[-MAX_VARIABLES:])


class Source:
    def __init__(self, submission: Submission) -> None:
        self._locator = Locator(submission)
        self._known: dict[Any, int | None] = {}
        self._parts: dict[tuple[str, int | None], Part] = {}
        name, count = submission.path.name, 0
        texts = [(name, it.cell, it.source) for it in submission.chunks]
        texts += [(k, None, it.decode("utf-8", "replace")) for k, it in submission.helpers.items()]
        for file, cell, text in texts:
            lines = [scrub(it, MAX_WIDTH) for it in text.rstrip().split("\n")[: MAX_LINES - count]]
            title = _("{file}, cell {cell}", file=file, cell=cell) if cell else file
            self._parts[file, cell] = Part(scrub(title), count, lines)
            count += len(lines)

    def parts(self) -> list[Part]:
        return [it for it in self._parts.values() if it.lines]

    def row_at(self, location: Location | None) -> int | None:
        part = self._parts.get((location.file, location.cell)) if location else None
        if part and location and location.line <= len(part.lines):
            return part.first + location.line - 1
        return None

    def definition(self, run: Run) -> int | None:
        return self._recorded(run, "definition", 0, None)

    def _row(self, place: Place) -> int | None:
        if place not in self._known:
            self._known[place] = self.row_at(self._locator.first([list(place)]))
        return self._known[place]

    def lines_of(self, moments: list[Moment], run: Run) -> list[list[Any]]:
        """For each: the line that acts, the others that run, and the numbers held there."""
        found = []
        for it in moments:
            ran = [row for row in map(self._row, dict.fromkeys(it.lines)) if row is not None]
            acting = self._row(it.place) if it.place else None
            if acting is None and it is moments[-1] and not run.returned:
                acting = self._recorded(run, "end", 0, None)
            elif acting is None and it.lines:
                acting = self._last_test(it.lines)
            elif acting is None and it.turn is not None:
                acting = self._recorded(run, "order", it.turn, it.turn + 1)
            found.append([acting, ran, it.variables])
        return found

    def _last_test(self, lines: list[Place]) -> int | None:
        """Of a pass that expands nothing: the `if` at which it turned back."""
        before = None
        for place in lines:
            location = self._locator.first([list(place)])
            text = location.text if location else ""
            if text.startswith(("return", "continue", "break")):
                return self._row(before or place)
            before = place if text.startswith(("if ", "elif ")) else before
        return self._row(before) if before else None

    def _recorded(self, run: Run, event: str, first: int, end: int | None) -> int | None:
        places = run.places.get(event)
        return self.row_at(
            self._locator.first(places[first:end] if isinstance(places, list) else None)
        )
