"""What student code finds around it: a capped screen, no keyboard, no chance, an alarm for hangs.

None of this is a defence. It makes for steady scores and good messages; limits are kept outside.
"""

import _random
import _thread
import builtins
import io
import os
import signal
import site
import sys
import time
from collections.abc import Callable
from importlib.machinery import PathFinder
from types import FrameType, ModuleType
from typing import Any

from grader import problems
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


class Sleep:
    """A pause that was put in to watch the search must not cost a case."""

    def __init__(self) -> None:
        self._first: list[Place] | None = None

    def __call__(self, seconds: float) -> None:
        if self._first is None:
            caller = sys._getframe(1)
            self._first = [(caller.f_code.co_filename, caller.f_lineno)]

    def take(self) -> list[Place]:
        """Where it was first called. That is told once."""
        places, self._first = self._first or [], None if self._first is None else []
        return places


class _Withheld(ModuleType):
    """Whatever is imported from it stops the code that calls it."""

    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)

        def refuse(*arguments: Any, **named: Any) -> None:
            raise Stop("borrowed")

        return type(name, (), {"__new__": refuse})


class _Shell:
    """A notebook's export calls this where the notebook had a magic. Most calls do nothing."""

    def run_cell_magic(self, name: str, line: str, cell: str) -> None:
        if name in ("time", "timeit", "capture", "prun"):
            exec(cell, sys._getframe(1).f_globals)

    def __getattr__(self, name: str) -> Callable[..., None]:
        return lambda *arguments, **named: None


def withhold(modules: list[str]) -> None:
    for name in modules:
        module = sys.modules[f"{problems.__name__}.{name}"] = _Withheld(name)
        setattr(problems, name, module)


def prepare() -> Sleep:
    """Once, before any student code."""
    time.sleep = sleep = Sleep()  # type: ignore[assignment]
    os.urandom = _noise.take
    # Jupyter provides these two without an import.
    vars(builtins).update(display=lambda *values, **options: print(*values), get_ipython=_Shell)
    sys.meta_path.insert(0, _OnImport())
    for name in _ADJUSTED.keys() & sys.modules.keys():
        _ADJUSTED[name](sys.modules[name])
    return sleep


def install(screen: Screen) -> None:
    """Before each load and each call."""
    sys.stdout = sys.stderr = screen
    sys.stdin = NoKeyboard()
    builtins.print = screen.print
    if not hasattr(builtins, "exit"):
        site.setquit()
    _noise.seed(0)
    for seed in seeders:
        seed(0)


class _Noise(_random.Random):
    """Stands in for the system's, so that the same submission always gets the same score."""

    def take(self, size: int) -> bytes:
        return self.getrandbits(8 * size).to_bytes(size)


_noise = _Noise(0)
seeders: list[Callable[[int], None]] = []


def _seed_numpy(module: Any) -> None:
    seeders.append(module.seed)
    module.seed(0)


def _seed_random(module: Any) -> None:
    original = module.Random.seed

    def seed(self: Any, a: Any = None, version: int = 2) -> None:
        original(self, _noise.getrandbits(64) if a is None else a, version)

    module.Random.seed, module._urandom = seed, _noise.take
    module.seed = module._inst.seed
    seeders.append(module.seed)
    module.seed(0)


def _guard_empty_queues(module: Any) -> None:
    """`while open:` is always true of a Queue, and `get` then waits for ever. Say so at once."""
    original = module.Queue.get

    def get(self: Any, block: bool = True, timeout: float | None = None) -> Any:
        alone = sys.modules["threading"].active_count() == 1
        if block and timeout is None and alone and self.empty():
            raise Stop("blocked")
        return original(self, block, timeout)

    module.Queue.get = get


_ADJUSTED = {"random": _seed_random, "numpy.random": _seed_numpy, "queue": _guard_empty_queues}


class _OnImport:
    """Adjusts those modules wherever they are imported, be it in the middle of a function."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        spec: Any = PathFinder.find_spec(name, path) if name in _ADJUSTED else None
        if spec is not None and spec.loader is not None:
            execute = spec.loader.exec_module

            def execute_and_adjust(module: ModuleType) -> None:
                execute(module)
                _ADJUSTED[name](module)

            # The student's own module of that name is left as it is.
            if os.path.dirname(spec.origin) != os.getcwd():  # noqa: PTH109, PTH120
                spec.loader.exec_module = execute_and_adjust
        return spec


class Alarm:
    """Rings in a call that has used its CPU time, while what it did can still be reported."""

    def __init__(self) -> None:
        self._deadline = float("inf")
        self._ring: Callable[[list[Place]], None] = lambda stack: None
        signal.signal(signal.SIGABRT, self._handle)
        _thread.start_new_thread(self._wait, ())

    def leave(self) -> None:
        """After it has rung. An exception could be caught, so this ends the process."""
        os._exit(0)

    def set(self, seconds: float, ring: Callable[[list[Place]], None]) -> None:
        """`ring` is given the stack, innermost first."""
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
            self._ring(stack_at(frame))


def stack_at(frame: FrameType | None) -> list[Place]:
    stack: list[Place] = []
    while frame and len(stack) < 50:
        # A jump back to the top of a loop may have no line of its own.
        lines = [n for at, _, n in frame.f_code.co_lines() if n and at <= frame.f_lasti]
        stack += [(frame.f_code.co_filename, line) for line in lines[-1:]]
        frame = frame.f_back
    return stack
