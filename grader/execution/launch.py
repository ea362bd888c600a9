"""Starting a Python for student code: a new one, or on Linux a quicker fork of an idle one."""

import atexit
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from grader.execution.child import HOMES
from grader.paths import ROOT

_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "Agg",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}
ORDINARY_STARTS = 2  # all that most gradings need
_INHERITED = ("SYSTEMROOT", "LD_LIBRARY_PATH")  # without these, some Pythons do not start


def _python(module: str, function: str, home: Path, **streams: Any) -> "subprocess.Popen[bytes]":
    # A virtual environment's python.exe is only a launcher, whose child we could not measure.
    python = getattr(sys, "_base_executable", sys.executable)
    # The folder that holds the package is on the path only until the package is imported.
    boot = f"import sys; sys.path.append(sys.argv.pop()); import {module} as m; m.{function}()"
    inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    return subprocess.Popen(
        [python, "-S", "-s", "-P", "-B", "-c", boot, str(ROOT)],
        cwd=home,
        env=_ENVIRONMENT | dict.fromkeys(HOMES, str(home)) | inherited,
        start_new_session=True,
        **streams,
    )


class Nursery:
    """Our end of `grader.execution.child.nursery`, which ends when we do."""

    def __init__(self) -> None:
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._lock = threading.Lock()
        with theirs:
            streams = {"stdin": theirs, "stdout": subprocess.DEVNULL}
            self._process = _python("grader.execution.child.nursery", "serve", Path("/"), **streams)
        atexit.register(self._close)

    def _close(self) -> None:
        self._socket.close()
        with suppress(subprocess.TimeoutExpired):  # a fork of ours may hold the socket open
            self._process.wait(0.1)

    def ask(self, request: bytes, *pipes: int) -> bytes:
        with self._lock:
            try:
                socket.send_fds(self._socket, [request], pipes)
                if answer := self._socket.recv(64):
                    return answer
                raise ConnectionError("the nursery has ended")
            except BaseException:  # an unread answer must never be taken for the next one
                self._socket.close()
                raise


class Nursling:
    """As much of `subprocess.Popen` as the grader uses."""

    def __init__(self, nursery: Nursery, scratch: Path) -> None:
        (reads, requests), (replies, writes) = os.pipe(), os.pipe()
        self.stdin, self.stdout = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
        self.returncode: int | None = None
        self._nursery = nursery
        try:
            self.pid = int(nursery.ask(os.fsencode(scratch), reads, writes))
        finally:
            os.close(reads)
            os.close(writes)

    def kill(self) -> None:
        if self.returncode is None:  # until we have asked after it, the id cannot be reused
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)

    def wait(self, timeout: float = float("inf")) -> int:
        deadline = time.monotonic() + timeout
        while self.returncode is None:
            if (answer := self._nursery.ask(b"%d" % self.pid)) != b"running":
                self.returncode = int(answer)
            elif time.monotonic() > deadline:
                raise subprocess.TimeoutExpired("student code", timeout)
            else:
                time.sleep(0.001)
        return self.returncode


class Launcher:
    """A nursery takes longer to start than one student's process, so it pays only for many."""

    def __init__(self) -> None:
        self._starts = 0
        self._nursery: Nursery | None = None

    def warm_up(self) -> None:
        """For a process that will make many starts, and is in no hurry now."""
        self._starts = max(self._starts, ORDINARY_STARTS)

    def start(self, scratch: Path) -> "subprocess.Popen[bytes] | Nursling":
        self._starts += 1
        if self._starts > ORDINARY_STARTS and sys.platform == "linux":
            try:
                self._nursery = self._nursery or Nursery()
                return Nursling(self._nursery, scratch)
            except OSError:
                self._nursery = None
        pipe = subprocess.PIPE
        return _python("grader.execution.child.main", "main", scratch, stdin=pipe, stdout=pipe)


launcher = Launcher()
