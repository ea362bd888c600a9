"""A submission in one worker: loading it, asking it about a case, and starting it again."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from grader.course.assignment import Assignment
from grader.execution.executor import Allowance, Ended, Executor, Worker
from grader.model.case import Case
from grader.submission import Submission
from grader.submission.locations import chunk_name

_GRACE_SECONDS = 0.2  # lets the process's own alarm ring first, since that gives a better message


class Clock:
    """The one deadline of a submission. It counts what the allowances count."""

    def __init__(self, seconds: float) -> None:
        self.left = seconds

    def receive(self, worker: Worker, cpu: float, wall: float) -> dict[str, Any]:
        allowance = Allowance(cpu, wall)
        try:
            return worker.receive(allowance)
        finally:
            self.left -= allowance.cpu_used + allowance.asleep + allowance.earlier


class Session:
    def __init__(
        self,
        executor: Executor,
        assignment: Assignment,
        submission: Submission,
        withheld: frozenset[str],
        clock: Clock,
    ) -> None:
        self._executor, self._assignment, self._submission = executor, assignment, submission
        self._withheld, self._clock = withheld, clock
        self._worker: Worker | None = None
        self._statement: dict[str, Any] = {"statement": -1}  # the last that the worker announced
        self.protections: list[str] = []
        self.fatal: list[int] = []  # the top-level statements that ended a worker
        self.idle: list[int] = []  # those that the graded functions have no need of

    def load(self, read: Callable[[Any], None], ended: Callable[[str, Any], None]) -> bool:
        """`read` gets the worker's report. `ended` hears the cause and place of each failure."""
        while self._clock.left > 0:
            try:
                report = self._start()
                try:
                    read(report)
                    self.idle += [int(index) for index in report["idle"][:1000]]
                    return True
                except (ValueError, TypeError, KeyError, OverflowError):
                    raise Ended("garbled") from None
            except Ended as end:
                self.close()
                ended(end.cause, self._statement.get("places"))
                if self._statement["statement"] in (-1, *self.fatal):
                    break  # leaving it out did not help
                self.fatal.append(self._statement["statement"])
                self._clock.left -= _GRACE_SECONDS  # even a quick death is not free for ever
        return False

    def ask(self, case: Case) -> tuple[dict[str, Any], int]:
        """The worker's reply, and its size."""
        limits = self._assignment.limits
        cpu, wall = limits.cpu_seconds * case.time_factor, limits.wall_seconds * case.time_factor
        worker = self._hand_over(case.request(cpu))
        reply = self._clock.receive(worker, cpu + _GRACE_SECONDS, wall + _GRACE_SECONDS)
        return reply, worker.last_size

    def close(self) -> None:
        if self._worker:
            self._worker.close()
            self._worker = None

    def _start(self) -> dict[str, Any]:
        assignment, submission = self._assignment, self._submission
        memory_mb = assignment.limits.memory_mb
        self._worker = worker = self._executor.start(submission.helpers, memory_mb, self._withheld)
        self._statement = {"statement": -1}
        own = {name.split("/")[0].removesuffix(".py") for name in submission.helpers}
        setup = {
            "name": assignment.stem,
            "chunks": [(chunk_name(submission, it), it.source) for it in submission.chunks],
            "own_modules": sorted(own),
            "withheld": sorted(self._withheld),
            "driver": assignment.driver(),
            "functions": {it.name: len(it.parameters) for it in assignment.functions.values()},
            "fatal": self.fatal,
            "idle": self.idle,
        }
        self.protections = worker.protections()
        worker.send(json.dumps(setup))
        most = sum(len(chunk.source) for chunk in submission.chunks)
        while "statement" in (message := self._await_loading(worker)):
            index = message["statement"]
            if type(index) is not int or not self._statement["statement"] < index <= most:
                raise Ended("garbled")
            self._statement = message
        return message

    def _await_loading(self, worker: Worker) -> dict[str, Any]:
        if self._clock.left <= 0:
            raise Ended("skipped")
        seconds = self._assignment.limits.load_seconds
        return self._clock.receive(worker, seconds, seconds)

    def _hand_over(self, request: str) -> Worker:
        """A worker that has the request, and has loaded the code afresh."""
        if self._worker:
            # The last case may have brought it down, or replied twice: no fault of this one.
            with suppress(Ended):
                self._worker.send(request)
                if "ready" in self._await_loading(self._worker):
                    return self._worker
            self.close()
        self._start()
        assert self._worker
        self._worker.send(request)
        self._await_loading(self._worker)
        return self._worker
