"""One slow call, prepared and made by a fork on another core while this process does the rest."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any, BinaryIO, TypeVar

T = TypeVar("T")


@contextmanager
def aside(
    prepare: Callable[[], Callable[..., T]], meanwhile: Sequence[str] = ()
) -> Iterator[Callable[..., T]]:
    """Gives a stand-in for `prepare()`, to call once. It imports `meanwhile` as it waits.

    If the fork fails in any way, the call is made here, so a fault is raised as it would have been.
    """

    def here(*arguments: Any) -> T:
        return prepare()(*arguments)

    pid = None
    (asked, ask), (answered, answer) = _pipe(), _pipe()
    if sys.platform == "linux" and threading.active_count() == 1:
        with suppress(OSError):
            pid = os.fork()
    if pid == 0:
        try:
            ask.close()
            answered.close()
            function = prepare()
            pickle.dump(function(*pickle.load(asked)), answer)
            answer.flush()
        finally:
            os._exit(0)
    asked.close()
    answer.close()

    def there(*arguments: Any) -> T:
        with suppress(Exception):
            with ask:
                pickle.dump(arguments, ask)
            for module in meanwhile:
                import_module(module)
            result: T = pickle.load(answered)
            return result
        return here(*arguments)

    try:
        with ask, answered:
            yield there if pid else here
    finally:
        if pid:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)


def _pipe() -> tuple[BinaryIO, BinaryIO]:
    reads, writes = os.pipe()
    return os.fdopen(reads, "rb"), os.fdopen(writes, "wb")
