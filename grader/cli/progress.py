"""A progress bar, which shows only on a terminal."""

from collections.abc import Iterable
from typing import TypeVar

from grader.report.console import console

T = TypeVar("T")


def tracked(items: Iterable[T], total: int, title: str) -> Iterable[T]:
    from rich.progress import track

    screen = console(stderr=True)
    return track(
        items, title, total, console=screen, transient=True, disable=not screen.is_terminal
    )
