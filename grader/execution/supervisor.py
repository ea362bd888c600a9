"""Starting the student's process, talking to it, and holding it to its limits from outside."""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from grader.errors import KitError
from grader.execution import lines, policy, scratch
from grader.execution.executor import Allowance, Ended
from grader.execution.launch import launcher
from grader.messages import _

MAX_THREADS = 256
_POLL_SECONDS = 0.05


class Sandbox:
    """The executor on a computer: confined processes, which cannot read `private`."""

    def __init__(self, private: Sequence[Path] = ()) -> None:
        self._private = tuple(private)

    def start(
        self, files: Mapping[str, bytes], memory_mb: int, withheld: Collection[str]
    ) -> "Process":
        return Process(files, memory_mb, partial(policy.plan, self._private, withheld))


class _Meter:
    """Waiting for a busy CPU is free, and the kernel's time, mostly page faults, is discounted."""

    def __init__(self, allowance: Allowance) -> None:
        self.allowance = allowance
        self.cpu_clock: float | None = None
        self._waited = 0.0

    def charge(self, cpu_clock: float, runnable: bool, seconds: float) -> None:
        it = self.allowance
        used = 0 if self.cpu_clock is None else cpu_clock - self.cpu_clock
        self.cpu_clock = cpu_clock
        it.cpu_used += used
        self._waited += seconds
        if not runnable:
            it.asleep += max(0, min(seconds, _POLL_SECONDS) - used)
        if it.cpu_used > it.cpu_seconds:
            raise Ended("cpu")
        if it.cpu_used + it.asleep > it.wall_seconds:
            raise Ended("wall" if it.asleep > it.cpu_used else "cpu")
        if self._waited > 60 + 20 * it.wall_seconds:
            raise Ended("wall")


class Process:
    def __init__(self, files: Mapping[str, bytes], memory_mb: int, plan: Callable[[], Any]) -> None:
        """`plan` is called while the process starts."""
        self._scratch, self._memory_bytes = scratch.create(), memory_mb * 2**20
        self._unmeasured = 0.0
        self._cpu_clock: float | None = None  # at the last look
        self._idle_clock = float("inf")
        self.last_size = 0
        for name, content in files.items():
            file = self._scratch / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        self._child = launcher.start(self._scratch)
        assert self._child.stdin and self._child.stdout
        self._lines = lines.Lines(self._child.stdin, self._child.stdout)
        self.send(json.dumps({"policy": plan(), "memory_mb": memory_mb}))

    def protections(self) -> list[str]:
        try:
            found: list[str] = self.receive(Allowance(30, 30))["protections"]
        except Ended as ended:  # no student code has run yet
            said = _("the process for student code did not start ({cause})", cause=ended.cause)
            raise KitError(said) from None
        return found

    def send(self, message: str) -> None:
        self._lines.send(message.encode("ascii") + b"\n")

    def receive(self, allowance: Allowance) -> dict[str, Any]:
        meter = _Meter(allowance)
        while True:
            # Waits add up across messages, or a steady stream of them would never be measured.
            if self._unmeasured >= _POLL_SECONDS:
                seconds, self._unmeasured = self._unmeasured, 0
                self._measure(meter, seconds)
            began = time.monotonic()
            line = self._lines.receive(_POLL_SECONDS - self._unmeasured)
            self._unmeasured += time.monotonic() - began
            if line is not None:
                return self._parse(line)

    def close(self) -> None:
        if sys.platform != "win32" and self._child.returncode is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.kill()
        self._child.wait()
        self._lines.close()
        scratch.remove(self._scratch)

    def _parse(self, line: bytes) -> dict[str, Any]:
        if not line:
            try:
                code = self._child.wait(timeout=1)
            except subprocess.TimeoutExpired:
                raise Ended("garbled") from None
            # Signals come out negative, and Windows reports its faults as very large codes.
            raise Ended("died" if 0 <= code < 256 else "crashed")
        self.last_size = len(line)
        if len(line) >= lines.MAX_BYTES:
            raise Ended("oversized")
        try:
            message = json.loads(line)
        except (ValueError, RecursionError):
            raise Ended("garbled") from None
        if not isinstance(message, dict):
            raise Ended("garbled")
        # Files that were written between two looks would otherwise be charged to a later case.
        if "run" in message and scratch.is_overfull(self._scratch):
            raise Ended("disk")
        return message

    def _measure(self, meter: _Meter, seconds: float) -> None:
        import psutil

        try:
            child = psutil.Process(self._child.pid)
            with child.oneshot():
                times, resident, status = child.cpu_times(), child.memory_info().rss, child.status()
                threads = child.num_threads()
        except psutil.Error:
            meter.charge(meter.cpu_clock or 0, False, seconds)
            return
        if resident > self._memory_bytes:
            raise Ended("memory")
        if threads > MAX_THREADS:
            raise Ended("threads")
        if scratch.is_overfull(self._scratch):
            raise Ended("disk")
        # Only Linux tells a process that waits for the CPU from one that sleeps. Elsewhere, one
        # that does not run is known to sleep only if a CPU was idle meanwhile.
        if sys.platform == "linux":
            runnable = status in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        else:
            idle, self._idle_clock = self._idle_clock, psutil.cpu_times().idle
            runnable = self._idle_clock - idle < seconds / 2
        before, self._cpu_clock = self._cpu_clock, times.user + times.system / 5
        if meter.cpu_clock is None and before is not None:  # or many short pieces would be free
            meter.allowance.earlier = self._cpu_clock - before
        meter.charge(self._cpu_clock, runnable, seconds)
