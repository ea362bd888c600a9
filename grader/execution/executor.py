"""What the grader needs of a place in which student code runs. `supervisor` is one such place."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Protocol


class Ended(Exception):
    """The worker is gone or must go. `cause` is a key of `grader.model.causes.CAUSES`."""

    def __init__(self, cause: str) -> None:
        self.cause = cause


@dataclass
class Allowance:
    """Time for one piece of work. The worker adds up what is used; a busy machine uses none."""

    cpu_seconds: float
    wall_seconds: float
    cpu_used: float = 0
    asleep: float = 0
    earlier: float = 0  # CPU time of work before this, which only the deadline counts


class Worker(Protocol):
    """One `child.server.Server`, spoken to in JSON. Whatever it sends may be forged."""

    last_size: int  # of the latest message, in bytes

    def protections(self) -> list[str]:
        """Waits until it is ready for student code. Ask before the first `receive`."""

    def send(self, message: str) -> None:
        """One line of JSON."""

    def receive(self, allowance: Allowance) -> dict[str, Any]:
        """Raises Ended if the worker dies or overruns."""

    def close(self) -> None: ...


class Executor(Protocol):
    def start(
        self, files: Mapping[str, bytes], memory_mb: int, withheld: Collection[str]
    ) -> Worker:
        """A worker that can import `files`, and not the `withheld` of `grader.problems`."""
