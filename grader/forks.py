"""Work on another core, only to save time: if it gives no result, the caller does the work."""

import os
import pickle
import select
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, BinaryIO, Generic, TypeVar

T = TypeVar("T")


def can_fork() -> bool:
    """Elsewhere a fork is missing or unsafe, and a new Python takes too long to load."""
    return sys.platform == "linux" and threading.active_count() == 1


class Fork(Generic[T]):
    def __init__(self, work: Callable[[Callable[[], Any]], T]) -> None:
        """`work` is given a function that waits for the next thing that we `send`."""
        self._pid = None
        (asked, self._ask), (self._answered, answer) = _pipe(), _pipe()
        if sys.platform == "linux" and can_fork():
            with suppress(OSError):
                self._pid = os.fork()
        if self._pid == 0:
            try:
                self._ask.close()
                self._answered.close()
                answer.write(pickle.dumps(work(lambda: pickle.load(asked))))
                answer.flush()
            finally:
                os._exit(0)
        asked.close()
        answer.close()

    def send(self, message: object) -> None:
        try:
            if self._pid:
                self._ask.write(pickle.dumps(message))
                self._ask.flush()
        except Exception:  # it then reads nothing more, and ends
            with suppress(OSError):
                self._ask.close()

    def is_busy(self, seconds: float) -> bool:
        """Still, after waiting so long for it."""
        return bool(self._pid) and not select.select([self._answered], [], [], seconds)[0]

    def result(self) -> T | None:
        with suppress(Exception):
            found: T = pickle.load(self._answered)
            return found
        return None

    def close(self) -> None:
        if self._pid and sys.platform == "linux":
            os.kill(self._pid, signal.SIGKILL)
            os.waitpid(self._pid, 0)
        for pipe in (self._ask, self._answered):
            with suppress(OSError):
                pipe.close()


def _pipe() -> tuple[BinaryIO, BinaryIO]:
    reads, writes = os.pipe()
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):  # with room for a key's cases, neither side waits for the other
            fcntl.fcntl(writes, fcntl.F_SETPIPE_SZ, 2**20)
    return os.fdopen(reads, "rb"), os.fdopen(writes, "wb")
