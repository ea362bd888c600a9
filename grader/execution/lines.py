"""Lines to and from a process that may leave either of its pipes blocked for ever."""

import os
import queue
import select
import sys
import threading
from contextlib import suppress
from typing import IO

MAX_BYTES = 8 * 2**20  # a longer line is cut here


class Polled:
    """Reads only while a line is wanted, so the process can never get far ahead of us."""

    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        assert sys.platform != "win32"
        self._requests, self._replies = requests, replies
        self._unsent, self._unread, self._searched = b"", bytearray(), 0
        os.set_blocking(requests.fileno(), False)

    def send(self, line: bytes) -> None:
        self._unsent += line
        self._write()

    def receive(self, seconds: float) -> bytes | None:
        """None if no whole line has come yet, and nothing more than it has left if it has ended."""
        assert sys.platform != "win32"
        if line := self._take():
            return line
        pipes = select.poll()
        pipes.register(self._replies, select.POLLIN)
        if self._unsent:
            pipes.register(self._requests, select.POLLOUT)
        for pipe, _event in pipes.poll(1000 * seconds):
            if pipe == self._requests.fileno():
                self._write()
            elif more := os.read(pipe, 2**16):
                self._unread += more
            else:
                rest, self._unread = bytes(self._unread), bytearray()
                return rest
        return self._take()

    def close(self) -> None:
        self._requests.close()
        self._replies.close()

    def _write(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._requests.fileno(), self._unsent) :]
        except BlockingIOError:
            pass
        except OSError:  # it has gone, which reading will show
            self._unsent = b""

    def _take(self) -> bytes | None:
        end = self._unread.find(b"\n", self._searched) + 1
        if not end and len(self._unread) < MAX_BYTES:
            self._searched = len(self._unread)
            return None
        line = bytes(self._unread[: end or MAX_BYTES])
        del self._unread[: len(line)]
        self._searched = 0
        return line


class Carried:
    """The same through a thread, which is slower. Pipes cannot be polled on Windows."""

    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self._errands: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._is_awaited = False
        threading.Thread(target=self._carry, args=(requests, replies), daemon=True).start()

    def send(self, line: bytes) -> None:
        self._errands.put(line)
        self._is_awaited = True

    def receive(self, seconds: float) -> bytes | None:
        if not self._is_awaited:
            self.send(b"")
        try:
            line = self._lines.get(timeout=seconds)
        except queue.Empty:
            return None
        self._is_awaited = False
        return line

    def close(self) -> None:
        self._errands.put(None)

    def _carry(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        """For each errand, writes it and reads one line."""
        for errand in iter(self._errands.get, None):
            with suppress(OSError):
                requests.write(errand)
                requests.flush()
            self._lines.put(replies.readline(MAX_BYTES))
        replies.close()
        with suppress(OSError):
            requests.close()


Lines = Carried if sys.platform == "win32" else Polled
