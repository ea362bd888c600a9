"""The student's process: loads the submission, then answers one JSON line with another."""

import json
import os
import sys
from typing import Any

from grader.execution.child import surroundings
from grader.execution.child.confine import confine
from grader.execution.child.program import Program
from grader.model.values import decode
from grader.recording.perform import Function, call_plainly, perform, report
from grader.recording.watch import Place, Watch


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


class Server:
    def __init__(self, channel: Channel, setup: dict[str, Any]) -> None:
        self.channel = channel
        self.drivers: dict[str, Any] = {"__name__": "driver"}
        exec(compile(setup["driver"], "<driver>", "exec"), self.drivers)
        self.screen = surroundings.Screen(surroundings.MAX_OUTPUT)
        self.muted = surroundings.Screen(0)
        self.alarm = surroundings.Alarm()
        self.used = False
        surroundings.install(self.screen)
        functions = setup["functions"]
        self.program = Program(
            setup["name"], setup["chunks"], list(functions), setup["skip"], setup["own_modules"]
        )
        self.program.load(lambda index, place: channel.send(statement=index, places=[place]))
        channel.send(
            faults=self.program.faults[:20],
            functions={name: self.program.signature(name, n) for name, n in functions.items()},
            output=self.screen.take(),
        )

    def refresh(self) -> None:
        if self.used:
            surroundings.install(self.muted)
            self.program.reload()
            self.used = False

    def answer(self, request: dict[str, Any]) -> None:
        name = request["function"]

        def reply(run: dict[str, Any]) -> None:
            self.channel.send(case=request["case"], run=run, output=self.screen.take())

        def load() -> Function:
            self.refresh()
            self.used = True
            surroundings.install(self.screen)
            function: Function = getattr(self.program.module, name)
            return function

        def drive(function: Function, watch: Watch, /, **inputs: Any) -> Any:
            def give_up(stack: list[Place]) -> None:
                watch.places["end"] = self.program.loops_around(stack)
                reply(report(watch, None, "cpu"))
                os._exit(0)

            self.alarm.set(request["seconds"], give_up)
            try:
                return self.drivers.get(name, call_plainly)(function, watch, **inputs)
            finally:
                self.alarm.cancel()

        self.refresh()
        self.channel.send(ready=True)
        run = perform(
            load,
            drive,
            lambda: decode(request["inputs"], trusted=True),
            decode(request["before"], trusted=True),
            request["budget"],
            request["keeps_tables"],
        )
        reply(run)


def main() -> None:
    channel = Channel()
    setup = channel.receive()
    channel.send(protections=confine(setup["policy"], setup["memory_mb"]))
    # Only now: a student's own ctypes.py would otherwise be imported before confinement.
    sys.path[:] = [os.getcwd(), *setup["policy"]["path"]]  # noqa: PTH109
    server = Server(channel, setup)
    while True:
        server.answer(channel.receive())
