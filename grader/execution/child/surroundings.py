"""What student code finds around it: a capped screen, no keyboard, and an alarm for hangs.

None of this is a defence. It makes for better messages; the limits are enforced from outside.
"""

import _thread
import builtins
import io
import os
import signal
import site
import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import Any

from grader.recording.perform import InputRequested
from grader.recording.watch import Place, Stop

MAX_OUTPUT = 4000
_print = builtins.print


class Screen(io.TextIOBase):
    """Keeps the start of what is printed and drops the rest at no cost."""

    encoding = "utf-8"

    def __init__(self, room: int) -> None:
        self.room = room
        self.text = ""
        self.buffer = open(os.devnull, "wb")  # noqa: PTH123, SIM115

    def write(self, text: str) -> int:
        if len(self.text) < self.room:
            self.text += text[: self.room - len(self.text)]
        return len(text)

    def print(self, *values: Any, **options: Any) -> None:
        if len(self.text) < self.room or (options.get("file") or sys.stdout) is not self:
            _print(*values, **options)

    def take(self) -> str:
        text, self.text = self.text, ""
        self.room -= len(text)
        return text

    def fileno(self) -> int:
        return self.buffer.fileno()

    def reconfigure(self, **options: Any) -> None:
        """Students on Windows call this to print Chinese."""

    def close(self) -> None:
        """Later cases still print here."""


class NoKeyboard(io.TextIOBase):
    def read(self, size: int | None = -1) -> str:
        raise InputRequested

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        raise InputRequested


def install(screen: Screen) -> None:
    sys.stdout = sys.stderr = screen
    sys.stdin = NoKeyboard()
    builtins.print = screen.print
    if not hasattr(builtins, "exit"):
        site.setquit()
    if random := sys.modules.get("random"):
        random.seed(0)  # the same submission always gets the same score
    queue = sys.modules.get("queue")
    if queue and not hasattr(queue.Queue.get, "guarded"):
        _guard_empty_queues(queue.Queue)


def _guard_empty_queues(kind: Any) -> None:
    """`while open:` is always true of a Queue, and `get` then waits for ever. Say so at once."""
    original = kind.get

    def get(self: Any, block: bool = True, timeout: float | None = None) -> Any:
        alone = sys.modules["threading"].active_count() == 1
        if block and timeout is None and alone and self.empty():
            raise Stop("blocked")
        return original(self, block, timeout)

    get.guarded = True  # type: ignore[attr-defined]
    kind.get = get


class Alarm:
    """Rings in a call that has used its CPU time, while what it did can still be reported."""

    def __init__(self) -> None:
        self._deadline = float("inf")
        self._ring: Callable[[list[Place]], None] = lambda stack: None
        signal.signal(signal.SIGABRT, self._handle)
        _thread.start_new_thread(self._wait, ())

    def set(self, seconds: float, ring: Callable[[list[Place]], None]) -> None:
        """`ring` is given the stack, innermost first. An exception could be caught, so it exits."""
        self._deadline, self._ring = os.times().user + seconds, ring

    def cancel(self) -> None:
        self._deadline = float("inf")

    def _wait(self, sleep: Any = time.sleep) -> None:
        while True:
            sleep(0.05)
            if os.times().user > self._deadline:
                _thread.interrupt_main(signal.SIGABRT)

    def _handle(self, number: int, frame: FrameType | None) -> None:
        if os.times().user > self._deadline:
            self.cancel()
            stack = []
            while frame:
                # A jump back to the top of a loop may have no line of its own.
                lines = [n for at, _, n in frame.f_code.co_lines() if n and at <= frame.f_lasti]
                stack += [(frame.f_code.co_filename, line) for line in lines[-1:]]
                frame = frame.f_back
            self._ring(stack[:50])
