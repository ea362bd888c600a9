"""The student's process: confines itself, then answers one JSON line with another."""

import json
import os
import sys
from typing import Any

from grader.execution.child.confine import confine
from grader.execution.child.server import Server


class Channel:
    """Takes over the standard streams, so that nothing a student prints lands among our lines."""

    def __init__(self) -> None:
        self._requests = os.fdopen(os.dup(0), "rb")
        self._replies = os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(nowhere, descriptor)
        self._loads, self._dumps = json.loads, json.dumps

    def receive(self) -> Any:
        line = self._requests.readline()
        if not line:
            os._exit(0)
        return self._loads(line)

    def send(self, **message: Any) -> None:
        self._replies.write(self._dumps(message).encode("ascii") + b"\n")
        self._replies.flush()


def main() -> None:
    channel = Channel()
    setup = channel.receive()
    channel.send(protections=confine(setup["policy"], setup["memory_mb"]))
    # Only now: a student's own ctypes.py would otherwise be imported before confinement.
    sys.path[:] = [os.getcwd(), *setup["policy"]["path"]]  # noqa: PTH109
    server = Server(channel.send, channel.receive())
    while True:
        server.answer(channel.receive())
