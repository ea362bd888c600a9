"""Starting the student's process, talking to it, and holding it to its limits from outside."""

import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.execution.launch import launcher
from grader.execution.scratch import is_overfull

MAX_MESSAGE_BYTES = 8 * 2**20
MAX_THREADS = 256
_POLL_SECONDS = 0.05


class Ended(Exception):
    """The process is gone or must go. `cause` is a key of `grader.model.run.CAUSES`."""

    def __init__(self, cause: str) -> None:
        self.cause = cause


@dataclass
class Allowance:
    """Time for one piece of work. What depends on the machine is not charged to it in full.

    Waiting for a busy CPU is free, and the kernel's time, mostly page faults, is discounted.
    """

    cpu_seconds: float
    wall_seconds: float
    cpu_used: float = 0
    asleep: float = 0
    waited: float = 0
    cpu_clock: float | None = None

    def charge(self, cpu_clock: float, runnable: bool, seconds: float) -> None:
        used = 0 if self.cpu_clock is None else cpu_clock - self.cpu_clock
        self.cpu_clock = cpu_clock
        self.cpu_used += used
        self.waited += seconds
        if not runnable:
            self.asleep += max(0, min(seconds, _POLL_SECONDS) - used)
        if self.cpu_used > self.cpu_seconds:
            raise Ended("cpu")
        if self.cpu_used + self.asleep > self.wall_seconds:
            raise Ended("wall" if self.asleep > self.cpu_used else "cpu")
        if self.waited > 60 + 20 * self.wall_seconds:
            raise Ended("wall")


class Process:
    def __init__(self, scratch: Path, memory_mb: int) -> None:
        self._scratch, self._memory_bytes = scratch, memory_mb * 2**20
        self._unmeasured = 0.0
        self.last_size = 0  # of the latest message, in bytes
        self._child = launcher.start(scratch)
        self._errands: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._awaited = False
        # Pipes cannot be polled on Windows, and a student can leave either of them blocked.
        threading.Thread(target=self._carry, daemon=True).start()

    def send(self, message: dict[str, Any]) -> None:
        self._errands.put(json.dumps(message).encode("ascii") + b"\n")
        self._awaited = True

    def receive(self, allowance: Allowance) -> dict[str, Any]:
        if not self._awaited:
            self._errands.put(b"")
        self._awaited = False
        while True:
            # Waits add up across messages, or a steady stream of them would never be measured.
            if self._unmeasured >= _POLL_SECONDS:
                seconds, self._unmeasured = self._unmeasured, 0
                self._measure(allowance, seconds)
            began = time.monotonic()
            try:
                with suppress(queue.Empty):
                    return self._parse(self._lines.get(timeout=_POLL_SECONDS - self._unmeasured))
            finally:
                self._unmeasured += time.monotonic() - began

    def close(self) -> None:
        if sys.platform != "win32" and self._child.returncode is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.kill()
        self._child.wait()
        self._errands.put(None)

    def _carry(self) -> None:
        """For each errand, writes it and reads one line: the child can never get ahead of us."""
        requests, replies = self._child.stdin, self._child.stdout
        assert requests and replies
        for errand in iter(self._errands.get, None):
            with suppress(OSError):
                requests.write(errand)
                requests.flush()
            self._lines.put(replies.readline(MAX_MESSAGE_BYTES))
        replies.close()
        with suppress(OSError):
            requests.close()

    def _parse(self, line: bytes) -> dict[str, Any]:
        if not line:
            try:
                code = self._child.wait(timeout=1)
            except subprocess.TimeoutExpired:
                raise Ended("garbled") from None
            # Signals come out negative, and Windows reports its faults as very large codes.
            raise Ended("died" if 0 <= code < 256 else "crashed")
        self.last_size = len(line)
        if len(line) >= MAX_MESSAGE_BYTES:
            raise Ended("oversized")
        try:
            message = json.loads(line)
        except (ValueError, RecursionError):
            raise Ended("garbled") from None
        if not isinstance(message, dict):
            raise Ended("garbled")
        return message

    def _measure(self, allowance: Allowance, seconds: float) -> None:
        import psutil

        try:
            child = psutil.Process(self._child.pid)
            with child.oneshot():
                times, resident, status = child.cpu_times(), child.memory_info().rss, child.status()
                threads = child.num_threads()
        except psutil.Error:
            allowance.charge(allowance.cpu_clock or 0, False, seconds)
            return
        if resident > self._memory_bytes:
            raise Ended("memory")
        if threads > MAX_THREADS:
            raise Ended("threads")
        if is_overfull(self._scratch):
            raise Ended("disk")
        # Only Linux tells a process that waits for the CPU from one that sleeps.
        waits = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        runnable = sys.platform == "linux" and status in waits
        allowance.charge(times.user + times.system / 5, runnable, seconds)
