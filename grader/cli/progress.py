"""Progress bars, which show only on a terminal."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from grader.course.assignment import Assignment
from grader.keys.cache import key_for
from grader.messages import _
from grader.model.key import Key
from grader.report.console import console

T = TypeVar("T")


def tracked(items: Iterable[T], total: int, title: str) -> Iterable[T]:
    from rich.progress import track

    screen = console(stderr=True)
    return track(
        items, title, total, console=screen, transient=True, disable=not screen.is_terminal
    )


def key_with_progress(assignment: Assignment, seed: str | None = None) -> Key:
    @contextmanager
    def bar() -> Iterator[Callable[[float], None]]:
        from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

        screen = console(stderr=True)
        with Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TimeElapsedColumn(),
            console=screen,
            auto_refresh=False,  # with that thread, the key could not be built in forks
            transient=True,
            disable=not screen.is_terminal,
        ) as it:
            task = it.add_task(
                _("Preparing the cases of {name}, once", name=assignment.name), total=1
            )
            yield lambda share: it.update(task, completed=share, refresh=True)

    return key_for(assignment, seed, bar)
