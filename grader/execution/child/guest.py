"""Student code in a browser: a Python of its own, reset where a process would be replaced.

site/app/guest.js calls this. When the time is up, it has SIGABRT delivered until the call ends.
"""

import builtins
import json
import os
import queue
import random
import shutil
import signal
import sys
import time
from collections.abc import Callable
from importlib import invalidate_caches
from pathlib import Path
from types import FrameType
from typing import Any

from grader import problems
from grader.execution.child import surroundings
from grader.execution.child.server import Server
from grader.problems import effort, games, landscapes, puzzles  # noqa: F401 (to put them back)
from grader.recording.watch import Place, Stop

SCRATCH = Path("/scratch")
# All that `surroundings` changes, and a student is likely to.
_CHANGED = (builtins, os, time, random, problems, random.Random, queue.Queue)


class Guest:
    def __init__(self, allow: Callable[[float, str], bool]) -> None:
        """`allow` starts the clock for so many seconds, and says if that work may be done."""
        self._allow = allow
        self._names = [(it, dict(vars(it))) for it in _CHANGED]
        self._modules, self._finders = dict(sys.modules), list(sys.meta_path)
        self._path, self._depth = list(sys.path), sys.getrecursionlimit()
        self._sent: list[str] = []
        self._ring: Callable[[list[Place]], None] | None = None
        self._is_over = False
        self._load_seconds = 0.0

    def start(self, files: str, setup: str, load_seconds: float) -> None:
        self._reset()
        for name, text in json.loads(files).items():
            (SCRATCH / name).parent.mkdir(parents=True, exist_ok=True)
            (SCRATCH / name).write_bytes(text.encode("latin-1"))
        self._load_seconds = load_seconds
        self._server = Server(self._send, json.loads(setup), self)

    def answer(self, request: str) -> None:
        self._allow(self._load_seconds, "")
        self._server.answer(json.loads(request))

    def take(self) -> str:
        """The lines that were sent, and whether the time ran out."""
        sent, self._sent = self._sent, []
        return json.dumps([sent, self._is_over])

    # As `surroundings.Alarm` has them.

    def set(self, seconds: float, ring: Callable[[list[Place]], None]) -> None:
        self._ring = ring
        self._allow(seconds, "")

    def cancel(self) -> None:
        self._ring = None
        if not self._is_over:
            self._allow(self._load_seconds, "")

    def leave(self) -> None:
        self._is_over = True
        raise Stop("cpu")

    def _handle(self, number: int, frame: FrameType | None) -> None:
        if ring := self._ring:
            self._ring = None
            self._allow(self._load_seconds, "")  # to report what was done
            try:
                ring(surroundings.stack_at(frame))
            finally:
                self._allow(0, "")
        self.leave()

    def _send(self, **message: Any) -> None:
        if self._is_over:
            raise Stop("cpu")
        self._sent.append(json.dumps(message))
        index = message.get("statement")
        if index is not None and not self._allow(self._load_seconds, f"statement {index}"):
            self.leave()

    def _reset(self) -> None:
        for owner, names in self._names:
            for name, value in names.items():
                if vars(owner).get(name) is not value:
                    setattr(owner, name, value)
        for name, module in list(sys.modules.items()):
            if str(getattr(module, "__file__", "")).startswith(str(SCRATCH)):
                del sys.modules[name]
        sys.modules.update(self._modules)
        sys.meta_path[:], sys.path[:] = self._finders, [str(SCRATCH), *self._path]
        sys.setrecursionlimit(self._depth)
        sys.settrace(None)
        surroundings.seeders.clear()
        os.chdir("/")
        shutil.rmtree(SCRATCH, ignore_errors=True)
        SCRATCH.mkdir()
        os.chdir(SCRATCH)
        invalidate_caches()
        signal.signal(signal.SIGABRT, self._handle)
        self._sent, self._ring, self._is_over = [], None, False
