"""For one submission, pytest loads and starts in a fork on another core while the code runs."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, BinaryIO

from grader.messages import language_choice, use_language


class Aside:
    """Make it before the rest of the grader is imported."""

    def __init__(self, forks: bool = True) -> None:
        self._pid = None
        (asked, self._ask), (self._answered, answer) = _pipe(), _pipe()
        if sys.platform == "linux" and forks and threading.active_count() == 1:
            with suppress(OSError):
                self._pid = os.fork()
        if self._pid == 0:
            try:
                self._ask.close()
                self._answered.close()
                _judge(asked, answer)
            finally:
                os._exit(0)
        asked.close()
        answer.close()

    def prepare(self, assignment: Any, cases: Any) -> None:
        self._send((language_choice(), assignment, cases))

    def verdicts(self, runs: Any, readings: Any, meanwhile: Callable[[], object]) -> Any:
        """None if the fork failed in any way. Judging here then raises whatever fault there is."""
        self._send((runs, readings))
        meanwhile()
        with suppress(Exception):
            return pickle.load(self._answered)
        return None

    def close(self) -> None:
        if self._pid:
            os.kill(self._pid, signal.SIGKILL)
            os.waitpid(self._pid, 0)
        for pipe in (self._ask, self._answered):
            with suppress(OSError):
                pipe.close()

    def _send(self, message: object) -> None:
        if not self._pid:
            return
        try:
            self._ask.write(pickle.dumps(message))
            self._ask.flush()
        except Exception:  # the fork then reads nothing more, and ends
            with suppress(OSError):
                self._ask.close()


def _judge(asked: BinaryIO, answer: BinaryIO) -> None:
    from grader.judging.judge import Judge

    language, assignment, cases = pickle.load(asked)
    use_language(*language)
    pickle.dump(Judge(assignment, cases).verdicts_when(cache(lambda: pickle.load(asked))), answer)
    answer.flush()


def _pipe() -> tuple[BinaryIO, BinaryIO]:
    reads, writes = os.pipe()
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):  # with room for the cases, neither side waits for the other
            fcntl.fcntl(writes, fcntl.F_SETPIPE_SZ, 2**20)
    return os.fdopen(reads, "rb"), os.fdopen(writes, "wb")
