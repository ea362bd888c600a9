"""`--watch`: grading again on each save, in a process that has everything loaded."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click

from grader.cli.marker import Marker
from grader.execution.launch import launcher
from grader.execution.runner import HANGS
from grader.grading.document import Document
from grader.grading.pipeline import Result
from grader.messages import _
from grader.model.run import Run
from grader.report.changes import changes
from grader.report.console import console
from grader.submission import SubmissionError
from grader.submission.finding import levels

POLL_SECONDS = 0.015


def watch_saves(marker: Marker, path: Path) -> Document:
    """Until Ctrl-C. Returns the last document."""
    screen, files = console(stderr=marker.as_json), _Files(path, marker.assignment.stem)
    before: Result | None = None

    def give_way(name: str, run: Run) -> None:
        if run.cause in HANGS and files.have_changed():
            raise _Outdated

    marker.grader.on_run = give_way
    launcher.warm_up()
    with suppress(KeyboardInterrupt):
        for _save in files.saves():
            try:
                result = marker.grader.grade(path)
            except _Outdated:
                continue
            screen.clear()
            marker.report(result)
            if before:
                for line, style in changes(marker.key, before, result):
                    screen.print(line, style=style)
            # A file that does not load is no try to compare the next with.
            before = result if result.document["status"] == "graded" or not before else before
            last = result.document
            waiting = _(
                "Graded at {time}. Save to grade again; Ctrl-C stops.",
                time=time.strftime("%H:%M:%S"),
            )
            screen.print(f"\n{waiting}", style="dim")
    if not before:
        raise click.Abort
    return last


class _Outdated(Exception):
    """Code that hangs takes long to grade, and it has been changed meanwhile."""


class _Files:
    """All that may be the work, or be imported by it."""

    def __init__(self, path: Path, name: str) -> None:
        self._path, self._name = path, name
        self._graded = self._state()

    def have_changed(self) -> bool:
        return self._state() != self._graded

    def saves(self) -> Iterator[None]:
        """At once, and then when a change has settled: editors write a file in several steps."""
        seen = self._graded
        yield
        while True:
            began = time.monotonic()
            last, seen = seen, self._state()
            if seen == last != self._graded:
                self._graded = seen
                yield
            else:  # a large folder is looked at less often
                time.sleep(max(POLL_SECONDS, 10 * (time.monotonic() - began)))

    def _state(self) -> dict[Path, tuple[int, int]]:
        files, state = [] if self._path.is_dir() else [self._path], {}
        with suppress(SubmissionError, OSError):
            for level in levels(self._path.parent if files else self._path, self._name):
                files += level
        for file in files:
            with suppress(OSError):
                found = file.stat()
                state[file] = found.st_mtime_ns, found.st_size
        return state
