"""`--watch`: grading again on each save, in a process that has everything loaded."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click

from grader.cli.marker import Marker
from grader.execution.launch import launcher
from grader.grading.document import Document
from grader.grading.pipeline import Result
from grader.messages import _
from grader.report.changes import changes
from grader.report.console import console
from grader.submission import SubmissionError
from grader.submission.finding import levels

POLL_SECONDS = 0.015


def watch_saves(marker: Marker, path: Path) -> Document:
    """Until Ctrl-C. Returns the last document."""
    screen = console(stderr=marker.as_json)
    before: Result | None = None
    launcher.warm_up()
    with suppress(KeyboardInterrupt):
        for _save in _saves(path, marker.assignment.stem):
            result = marker.grader.grade(path)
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


def _saves(path: Path, name: str) -> Iterator[None]:
    """At once, and then when a change has settled: editors write a file in several steps."""
    graded = seen = _state(path, name)
    yield
    while True:
        began = time.monotonic()
        last, seen = seen, _state(path, name)
        if seen == last != graded:
            graded = seen
            yield
        else:  # a large folder is looked at less often
            time.sleep(max(POLL_SECONDS, 10 * (time.monotonic() - began)))


def _state(path: Path, name: str) -> dict[Path, tuple[int, int]]:
    """Of all that may be the work, or be imported by it."""
    files, state = [] if path.is_dir() else [path], {}
    with suppress(SubmissionError, OSError):
        for level in levels(path.parent if files else path, name):
            files += level
    for file in files:
        with suppress(OSError):
            found = file.stat()
            state[file] = found.st_mtime_ns, found.st_size
    return state
