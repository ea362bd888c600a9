"""Running a submission on every case, restarting its process whenever a case takes it down."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from grader.course.assignment import Assignment
from grader.errors import KitError
from grader.execution import policy, scratch
from grader.execution.child.surroundings import MAX_OUTPUT
from grader.execution.supervisor import Allowance, Ended, Process
from grader.model.case import Case
from grader.model.causes import CAUSES
from grader.model.run import Location, Run, expect, scrub
from grader.submission import Submission
from grader.submission.locations import Locator, chunk_name

# After this many hangs, later cases get a short leash, still far more than a right solution needs.
PATIENT_HANGS = 3
LEASH = 0.15
# After this many hangs in a row, each function that hangs once more is given up.
HOPELESS_HANGS = 12
MAX_LOAD_FAILURES = 3
# Replies are kept until the suite has run. Those far larger than a right one share this much room.
SPARE_REPLY_BYTES = 32 * 2**20
_GRACE_SECONDS = 0.2  # lets the process's own alarm ring first, since that gives a better message


class Runner:
    """Starts the process at once, so that it loads while the caller does something else."""

    def __init__(
        self, assignment: Assignment, submission: Submission, private: Sequence[Path] = ()
    ) -> None:
        self.assignment, self.submission = assignment, submission
        self.locator = Locator(submission)
        self.protections: list[str] = []
        self.warnings: list[str] = list(submission.warnings)
        self.output = ""
        # Why a function cannot be called, by its name, and the line to look at.
        self.absent: dict[str, tuple[str, Location | None]] = {}
        self._private = tuple(private)
        self._definitions: dict[str, Any] = {}
        self._skip: list[int] = []
        self._hangs = self._streak = 0
        self._spare_bytes = SPARE_REPLY_BYTES
        # Loading afresh for each case has one allowance for them all.
        self._reloading = Allowance(*[4 * assignment.limits.load_seconds] * 2)
        self._given_up: set[str] = set()
        self._process: Process | None = None
        self._start()

    def run(self, cases: Sequence[Case]) -> dict[str, Run]:
        self._load_first_time()
        # Public cases go first: what the code shows of itself there cannot hold a hidden input.
        ordered = sorted(cases, key=lambda case: case.hidden)
        return {case.name: self._run_case(case) for case in ordered}

    def close(self) -> None:
        if self._process:
            self._process.close()
            scratch.remove(self._scratch)
            self._process = None

    def _start(self) -> None:
        submission, limits = self.submission, self.assignment.limits
        self._scratch = scratch.create()
        self._process = Process(self._scratch, limits.memory_mb)
        for name, content in submission.helpers.items():
            file = self._scratch / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        own = {name.split("/")[0].removesuffix(".py") for name in submission.helpers}
        self._process.send(
            {
                "policy": policy.plan(self._private),
                "memory_mb": limits.memory_mb,
                "name": self.assignment.name,
                "chunks": [(chunk_name(submission, c), c.source) for c in submission.chunks],
                "own_modules": sorted(own - sys.stdlib_module_names - {"grader"}),
                "driver": self.assignment.driver(),
                "functions": {
                    f.name: len(f.parameters) for f in self.assignment.functions.values()
                },
                "skip": self._skip,
            }
        )

    def _await_loading(self) -> dict[str, Any]:
        """The child's report on the loaded code. `_statement` is the last one it announced."""
        assert self._process
        try:
            self.protections = self._process.receive(Allowance(30, 30))["protections"]
        except Ended as ended:  # no student code has run yet
            raise KitError(f"the process for student code did not start ({ended.cause})") from None
        seconds = self.assignment.limits.load_seconds
        allowance = Allowance(seconds, seconds)
        self._statement: dict[str, Any] = {"statement": -1}
        most = sum(len(chunk.source) for chunk in self.submission.chunks)
        while "statement" in (message := self._process.receive(allowance)):
            index = message["statement"]
            if type(index) is not int or not self._statement["statement"] < index <= most:
                raise Ended("garbled")
            self._statement = message
        return message

    def _load_first_time(self) -> None:
        while True:
            try:
                try:
                    return self._read_report(self._await_loading())
                except (ValueError, TypeError, KeyError):
                    raise Ended("garbled") from None
            except Ended as ended:
                self.close()
                location = self.locator.first(self._statement.get("places"))
                self._warn(location, str(CAUSES[ended.cause]))
                self._skip.append(self._statement["statement"])
                if len(self._skip) == MAX_LOAD_FAILURES:
                    reason = f"Your code could not be loaded. {self.warnings[-1]}"
                    self.absent = dict.fromkeys(self.assignment.functions, (reason, location))
                    return None
                self._start()

    def _read_report(self, report: dict[str, Any]) -> None:
        self.absent = {}
        self._keep_output("while loading", report["output"])
        syntax_error = None
        for fault in expect(report["faults"], list)[:20]:
            location, detail = self.locator.first(fault["places"]), scrub(fault["detail"])
            if fault["cause"] != "syntax":
                self._warn(location, str(Run(fault["cause"], detail).fault()))
                continue
            python2 = " This looks like Python 2." if "parenthes" in detail else ""
            python2 = python2 if "call to" in detail or "exception types" in detail else ""
            line = f"\n    {location.text}" if location else ""
            text = f"Syntax error in {location or 'your code'}: {detail}{python2}{line}"
            syntax_error = syntax_error or (text, location)
            if location and location.cell is not None:
                self.warnings.append(f"A cell was left out. {text}")
        for name, function in self.assignment.functions.items():
            found = report["functions"][name]
            self._definitions[name] = found["places"]
            location = self.locator.first(found["places"])
            wanted = f"def {name}({', '.join(function.parameters)}):"
            if not found["found"]:
                missing = f"{self.submission.path.name} does not define {name}. Expected: {wanted}"
                self.absent[name] = syntax_error or (missing, None)
            elif not found["fits"]:
                yours = f" ({location}: {location.text.removesuffix(':')})" if location else ""
                reason = f"{name} has the wrong parameters{yours}. Expected: {wanted}"
                self.absent[name] = (reason, location)

    def _warn(self, location: Location | None, fault: str) -> None:
        where = f" ({location}: {location.text})" if location else ""
        self.warnings.append(f"Code outside your functions {fault}{where}. Grading went on.")

    def _keep_output(self, when: str, text: Any) -> None:
        if expect(text, str) and len(self.output) < MAX_OUTPUT:
            self.output += f"[{when}]\n{scrub(text, MAX_OUTPUT).rstrip()}\n"
            if len(self.output) >= MAX_OUTPUT:
                self.output = self.output[:MAX_OUTPUT] + "\n[the rest was cut]\n"

    def _run_case(self, case: Case) -> Run:
        if case.function in self.absent:
            return Run("absent", reason=self.absent[case.function][0])
        if case.function in self._given_up:
            return Run("skipped")
        try:
            run = self._ask(case)
        except Ended as ended:
            run = Run(ended.cause)
            self.close()
        if run.cause in ("memory", "recursion"):
            self.close()  # what it filled would count against the next case
        hung = run.cause in ("cpu", "wall", "memory")
        self._hangs += hung
        self._streak = self._streak + 1 if hung else 0
        if self._streak >= HOPELESS_HANGS:
            self._given_up.add(case.function)
        run.places["definition"] = self._definitions[case.function]
        return run

    def _hand_over(self, request: dict[str, Any]) -> Process:
        """A process that has the request, and has loaded the code afresh."""
        if self._process:
            try:
                self._process.send(request)
                self._reloading.cpu_clock = None
                self._process.receive(self._reloading)
                return self._process
            except Ended:  # the last case brought it down after its reply: no fault of this one
                self.close()
        self._start()
        self._await_loading()
        assert self._process
        self._process.send(request)
        self._process.receive(Allowance(1, 1))
        return self._process

    def _ask(self, case: Case) -> Run:
        limits = self.assignment.limits
        scale = case.time_factor * (LEASH if self._hangs >= PATIENT_HANGS else 1)
        cpu, wall = limits.cpu_seconds * scale, limits.wall_seconds * scale
        process = self._hand_over(case.request() | {"seconds": cpu})
        reply = process.receive(Allowance(cpu + _GRACE_SECONDS, wall + _GRACE_SECONDS))
        self._make_room(case, process.last_size)
        try:
            if reply["case"] != case.name or reply["run"]["cause"] in ("absent", "skipped"):
                raise Ended("garbled")
            if not case.hidden:
                self._keep_output(case.name, reply["output"])
            return Run.from_json(reply["run"])
        except (ValueError, TypeError, KeyError):
            raise Ended("garbled") from None

    def _make_room(self, case: Case, size: int) -> None:
        if size > 2**16 and all(size > 10 * len(run.identity) for run in case.expected.values()):
            if size > self._spare_bytes:
                raise Ended("oversized")
            self._spare_bytes -= size
