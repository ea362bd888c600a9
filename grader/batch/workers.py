"""Warm worker processes. Threads on this machine and tasks on a cluster both call `run_job`."""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO

from grader.batch.job import Job
from grader.errors import KitError

TRIES = 3
# The parent's import path and no other, so a grader.py in the current folder is never run.
_START = "import sys; sys.path[:] = sys.argv[2:]; from grader.batch.workers import serve; serve()"


class WorkerLost(Exception):
    """Every worker that was given this submission died."""


def _send(stream: IO[bytes], message: bytes) -> None:
    stream.write(len(message).to_bytes(8))
    stream.write(message)
    stream.flush()


def _receive(stream: IO[bytes]) -> bytes:
    header = stream.read(8)
    message = stream.read(size := int.from_bytes(header))
    if len(header) < 8 or len(message) < size:
        raise EOFError
    return message


def serve() -> None:
    """A worker's life. It ends when its input does, so it never outlives its parent for long."""
    requests, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    folder = Path(sys.argv[1])
    tempfile.tempdir = str(folder)
    try:
        kit = _receive(requests)
        try:
            job = Job(kit, folder / "course")
        except Exception as error:
            _send(replies, (str(error) or repr(error)).encode("utf-8", "replace"))
            return
        _send(replies, b"")
        while True:
            _send(replies, job(_receive(requests)))
    except (EOFError, BrokenPipeError):
        pass
    finally:
        shutil.rmtree(folder, ignore_errors=True)


class _Worker:
    def __init__(self, kit: bytes) -> None:
        self.kit, self.is_warm = kit, False
        self.folder = tempfile.mkdtemp(prefix="grade-worker-")
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, self.folder, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Ctrl-C must not reach a student's code and cost it a case.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def run(self, work: bytes) -> bytes:
        if not self.is_warm and (fault := self._ask(self.kit)):
            raise KitError(f"A worker could not start: {fault.decode()}.")
        self.is_warm = True
        return self._ask(work)

    def _ask(self, message: bytes) -> bytes:
        assert self.process.stdin and self.process.stdout
        _send(self.process.stdin, message)
        return _receive(self.process.stdout)

    def kill(self) -> None:
        import psutil

        family = []
        if self.process.poll() is None:
            with suppress(psutil.Error):
                family = psutil.Process(self.process.pid).children(recursive=True)
        self.process.kill()
        for child in family:
            with suppress(psutil.Error):
                child.kill()
        self.process.wait()
        shutil.rmtree(self.folder, ignore_errors=True)

    def close(self) -> None:
        self.kill()
        for stream in filter(None, (self.process.stdin, self.process.stdout)):
            with suppress(OSError):
                stream.close()


_lock = threading.Lock()
_idle: list[_Worker] = []
_busy: set[_Worker] = set()


def run_job(kit: bytes, work: bytes) -> bytes:
    """Grades a packed submission in a warm worker, and in a new one if that dies."""
    for attempt in range(TRIES):
        with _lock:
            for stale in [worker for worker in _idle if worker.kit != kit]:
                _idle.remove(stale)
                stale.close()
            worker = _idle.pop() if _idle and not attempt else _Worker(kit)
            _busy.add(worker)
        result = None
        try:
            with suppress(EOFError, OSError):
                result = worker.run(work)
        finally:
            with _lock:
                was_stopped = worker not in _busy
                _busy.discard(worker)
                if result and not was_stopped:
                    _idle.append(worker)
                else:
                    worker.close()
        if was_stopped:
            break
        if result:
            return result
    raise WorkerLost(f"its process died {TRIES} times")


def close_idle_workers() -> None:
    with _lock:
        while _idle:
            _idle.pop().close()


@atexit.register
def stop_workers() -> None:
    with _lock:
        while _busy:
            _busy.pop().kill()
    close_idle_workers()
