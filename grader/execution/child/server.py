"""Loads a submission, then answers each case with a run. Any executor's worker can host it."""

from collections.abc import Callable
from typing import Any

from grader.execution.child import surroundings
from grader.execution.child.program import Program
from grader.model.values import decode
from grader.recording.perform import Function, call_plainly, perform, report
from grader.recording.watch import Place, Watch


class Server:
    def __init__(self, send: Callable[..., None], setup: dict[str, Any], alarm: Any = None) -> None:
        """A host without threads gives an `alarm` of its own."""
        self.send = send
        surroundings.withhold(setup["withheld"])
        self.drivers: dict[str, Any] = {"__name__": "driver"}
        exec(compile(setup["driver"], "<driver>", "exec"), self.drivers)
        self.screen = surroundings.Screen(surroundings.MAX_OUTPUT)
        self.muted = surroundings.Screen(0)
        self.alarm = alarm or surroundings.Alarm()
        self.sleep = surroundings.prepare()
        surroundings.install(self.screen)
        functions = setup["functions"]
        self.program = Program(
            setup["name"], setup["chunks"], list(functions), setup["own_modules"]
        )
        self.program.leave_out(setup["fatal"], setup["idle"])
        self.program.load(lambda index, place: send(statement=index, places=[place]))
        self.used = self.program.has_trials
        send(
            faults=self.program.faults[:20],
            functions={name: self.program.signature(name, n) for name, n in functions.items()},
            idle=self.program.idle(),
            output=self.screen.take(),
            slept=self.sleep.take(),
        )

    def refresh(self) -> None:
        if self.used:
            surroundings.install(self.muted)
            self.program.reload()
            self.used = False

    def answer(self, request: dict[str, Any]) -> None:
        name = request["function"]

        def reply(run: dict[str, Any]) -> None:
            noise = {"output": self.screen.take(), "slept": self.sleep.take()}
            self.send(case=request["case"], run=run, **noise)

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
                self.alarm.leave()

            self.alarm.set(request["seconds"], give_up)
            try:
                return self.drivers.get(name, call_plainly)(function, watch, **inputs)
            finally:
                self.alarm.cancel()

        self.refresh()
        self.send(ready=True)
        run = perform(
            load,
            drive,
            lambda: decode(request["inputs"], trusted=True),
            decode(request["before"], trusted=True),
            request["budget"],
            request["keeps_tables"],
            request["exact"],
            request["switches"],
            request["followed"],
        )
        reply(run)
