"""Warm worker processes. Threads on this machine and tasks on a cluster both call `run_job`."""

import _thread
import atexit
import gc
import os
import queue
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import traceback
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

from grader.batch.job import Job
from grader.errors import KitError
from grader.messages import _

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
    """A worker's life. It ends as soon as its input does, however its parent went."""
    import psutil

    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    folder = Path(sys.argv[1])
    tempfile.tempdir = str(folder)
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def leave(*unused: object) -> None:
        """No exception, which pytest or the grader might catch and take for a result."""
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                child.kill()
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(0)

    def listen() -> None:
        with suppress(EOFError, OSError):
            while True:
                requests.put(_receive(streams[0]))
        _thread.interrupt_main(signal.SIGTERM)  # That thread must start nothing while we clear up.
        requests.put(b"")  # It may be asleep.

    signal.signal(signal.SIGTERM, leave)
    threading.Thread(target=listen, daemon=True).start()
    try:
        _answer(iter(requests.get, b""), streams[1], folder)
    except BrokenPipeError:
        pass
    except Exception:
        traceback.print_exc()
    leave()


def _answer(requests: Iterator[bytes], replies: IO[bytes], folder: Path) -> None:
    try:
        job = Job(next(requests), folder / "course")
    except Exception as error:
        _send(replies, (str(error) or repr(error)).encode("utf-8", "replace"))
        return
    # The key and the libraries are never garbage, and most of the rest is freed as it is dropped.
    gc.freeze()
    gc.set_threshold(50_000)
    _send(replies, b"")
    for work in requests:
        _send(replies, job(work))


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
            raise KitError(_("A worker could not start: {why}.", why=fault.decode()))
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
    raise WorkerLost(_("its process died {count} times", count=TRIES))


def close_idle_workers() -> None:
    with _lock:
        while _idle:
            _idle.pop().close()


@atexit.register
def stop_workers(kit: bytes | None = None) -> None:
    """With a `kit`, another batch on the same cluster is left to go on."""
    with _lock:
        for worker in [it for it in _busy if kit in (None, it.kit)]:
            _busy.remove(worker)
            worker.kill()
    close_idle_workers()
