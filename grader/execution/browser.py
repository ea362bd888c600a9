"""The executor in a browser. Its worker is a second Python in the same Web Worker."""

import json
from collections import deque
from collections.abc import Callable, Collection, Mapping
from typing import Any

from grader.execution.executor import Allowance, Ended
from grader.execution.lines import MAX_BYTES

# Takes a method of `child.guest.Guest` and its arguments as JSON. Gives the lines that were sent,
# why the guest has ended if it has, and the seconds used.
Call = Callable[[str], str]


class Browser:
    def __init__(self, call: Call, load_seconds: float) -> None:
        self.call, self.load_seconds = call, load_seconds
        self.current: _Visit | None = None

    def start(
        self, files: Mapping[str, bytes], memory_mb: int, withheld: Collection[str]
    ) -> "_Visit":
        self.current = _Visit(self, files, memory_mb)
        return self.current


class _Visit:
    """There is one guest, so a new visit ends the last. Its session then starts another."""

    def __init__(self, browser: Browser, files: Mapping[str, bytes], memory_mb: int) -> None:
        self._browser, self._memory_mb = browser, memory_mb
        self._files: str | None = json.dumps(
            {name: it.decode("latin-1") for name, it in files.items()}
        )
        self._lines: deque[str] = deque()
        self._cause, self._seconds, self.last_size = "", 0.0, 0

    def protections(self) -> list[str]:
        return []

    def send(self, message: str) -> None:
        if self._cause or self._browser.current is not self:
            return
        asked = (
            ["answer", message]
            if self._files is None
            else ["start", self._files, message, self._browser.load_seconds]
        )
        case = json.loads(message).get("case", "")
        request = {"call": asked, "case": case, "memory_mb": self._memory_mb}
        lines, self._cause, self._seconds = json.loads(self._browser.call(json.dumps(request)))
        self._lines += lines
        self._files = None

    def receive(self, allowance: Allowance) -> dict[str, Any]:
        allowance.cpu_used, self._seconds = self._seconds, 0
        if not self._lines:
            raise Ended(self._cause or "died")
        self.last_size = len(line := self._lines.popleft())
        if self.last_size >= MAX_BYTES:
            raise Ended("oversized")
        message: dict[str, Any] = json.loads(line)
        return message

    def close(self) -> None:
        self._cause = "died"
        self._lines.clear()
