"""Running a submission on every case, so that whatever one case does costs that case alone."""

from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any

from grader.course.assignment import Assignment
from grader.execution import load_faults
from grader.execution.child.surroundings import MAX_OUTPUT
from grader.execution.executor import Ended, Executor
from grader.execution.session import Clock, Session
from grader.messages import Message, Text, _, joined, reworked
from grader.model.case import Case
from grader.model.causes import CAUSES
from grader.model.run import Location, Run, expect, scrub
from grader.submission import Concern, Submission
from grader.submission.locations import Locator

# Replies are kept until the suite has run. Those far larger than a right one share this much room.
SPARE_REPLY_BYTES = 32 * 2**20
MAX_FAULTS = 20
HANGS = ("cpu", "wall")


class Runner:
    def __init__(
        self,
        executor: Executor,
        assignment: Assignment,
        submission: Submission,
        on_hang: Callable[[Case], None] = lambda case: None,
    ) -> None:
        self.assignment, self.submission = assignment, submission
        self.locator = Locator(submission)
        self.protections: list[str] = []
        self.warnings: list[str] = list(submission.warnings)
        self.concerns = list(submission.concerns)
        self.output = ""
        self.absent: dict[str, Text] = {}  # why a function cannot be called, by its name
        self._definitions: dict[str, Any] = {}
        self._spare_bytes = SPARE_REPLY_BYTES
        self._on_hang = on_hang
        self._clock = Clock(assignment.limits.total_seconds)
        # A function is graded in a process that lacks the ready-made answer to it.
        groups = dict.fromkeys(map(self._withheld, assignment.functions))
        self._sessions = {
            it: Session(executor, assignment, submission, it, self._clock) for it in groups
        }

    def run(
        self, cases: Sequence[Case], tell: Callable[[str, Run], None] = lambda name, run: None
    ) -> dict[str, Run]:
        """`tell` hears of each run as it is made, by its case."""
        runs = {}
        for withheld, session in self._sessions.items():
            own = [case for case in cases if self._withheld(case.function) == withheld]
            with closing(session):
                if own and self._clock.left > 0:
                    self._load(session, withheld)
                # Public cases go first: what the code shows of itself there holds no hidden input.
                for case in sorted(own, key=lambda case: case.hidden):
                    runs[case.name] = self._run_case(session, case)
                    tell(case.name, runs[case.name])
        return runs

    def probe(self, case: Case) -> Run:
        """After `run`, in a process that has seen no hidden case. Call `close` after the last."""
        return self._run_case(self._sessions[self._withheld(case.function)], case)

    def close(self) -> None:
        for session in self._sessions.values():
            session.close()

    def _withheld(self, function: str) -> frozenset[str]:
        return frozenset(self.assignment.functions[function].withheld)

    def _load(self, session: Session, withheld: frozenset[str]) -> None:
        names = [name for name in self.assignment.functions if self._withheld(name) == withheld]
        if self._definitions:  # what was learnt in the first process spares this one the wait
            first = next(iter(self._sessions.values()))
            session.fatal = first.fatal.copy()

        def ended(cause: str, places: Any) -> None:
            if cause != "skipped":
                self._warn(self.locator.first(places), CAUSES[cause])

        loaded = session.load(lambda report: self._read_report(report, names), ended)
        if not loaded and self._clock.left > 0:  # otherwise its cases are put down to the deadline
            reason = Message("load.failed", "Your code could not be loaded.")
            self.absent |= dict.fromkeys(names, joined([reason, *self.warnings[-1:]]))
            self._definitions |= dict.fromkeys(names)
        self.protections = session.protections

    def _read_report(self, report: dict[str, Any], names: list[str]) -> None:
        if not self._definitions:
            self._keep_output(_("while loading"), report["output"])
        self._note_sleep(report)
        syntax_error: Text = ""
        for fault in expect(report["faults"], list)[:MAX_FAULTS]:
            location, detail = self.locator.first(fault["places"]), scrub(fault["detail"])
            if fault["cause"] == "syntax":
                why = load_faults.syntax_error(location, detail, self.submission)
                syntax_error = syntax_error or why
                self._doubt(load_faults.newer_python(location, detail))
                if location and location.cell is not None:
                    self._say(_("A cell was left out. {why}", why=why))
            elif fault["cause"] != "borrowed":  # a try-out with a problem that is withheld here
                self._warn(location, Run(fault["cause"], detail).fault())
                self._doubt(load_faults.missing_module(detail))
        found = {name: report["functions"][name] for name in names}
        reasons = {name: self._absence(name, it, syntax_error) for name, it in found.items()}
        self._definitions |= {name: it["places"] for name, it in found.items()}
        self.absent |= {name: reason for name, reason in reasons.items() if reason}

    def _doubt(self, concern: Concern | None) -> None:
        if concern and concern not in self.concerns and len(self.concerns) < MAX_FAULTS:
            self.concerns.append(concern)

    def _absence(self, name: str, found: dict[str, Any], syntax_error: Text) -> Text:
        wanted = f"def {name}({', '.join(self.assignment.functions[name].parameters)}):"
        if not found["found"]:
            missing = Message("load.missing", "{file} does not define {name}. Expected: {wanted}")
            file = scrub(self.submission.path.name)
            return syntax_error or missing.given(file=file, name=name, wanted=wanted)
        if found["fits"]:
            return ""
        location = self.locator.first(found["places"])
        return Message(
            "load.parameters",
            "{name} has the wrong parameters{where}. Expected: {wanted}",
            name=name,
            where=_quoted(location, ":"),
            wanted=wanted,
        )

    def _say(self, warning: str) -> None:
        if warning not in self.warnings and len(self.warnings) < 2 * MAX_FAULTS:
            self.warnings.append(warning)

    def _warn(self, location: Location | None, fault: Message) -> None:
        where = _quoted(location)
        said = _("Code outside your functions {fault}{where}.", fault=fault, where=where)
        self._say(str(joined([said, _("Grading went on.")])))

    def _note_sleep(self, reply: dict[str, Any]) -> None:
        if location := self.locator.first(reply["slept"]):
            self._say(_("sleep takes no time while grading ({where}).", where=location))

    def _keep_output(self, when: str, text: Any) -> None:
        if expect(text, str) and len(self.output) < MAX_OUTPUT:
            room = MAX_OUTPUT - len(self.output)
            heading = reworked(when, "[{}]".format)
            cut = reworked(_("the rest was cut"), "[{}]".format) if len(text) >= room else ""
            lines = [heading, scrub(text, room).rstrip(), cut]
            before = reworked(self.output, str.rstrip)
            self.output = reworked(str(joined([before, *lines], "\n")), "{}\n".format)

    def _run_case(self, session: Session, case: Case) -> Run:
        if case.function in self.absent:
            return Run("absent", reason=self.absent[case.function])
        if self._clock.left <= 0:
            return Run("skipped")
        try:
            run = self._read_reply(case, *session.ask(case))
        except Ended as ended:
            run = Run(ended.cause)
            session.close()
        if run.cause in ("cpu", "memory", "recursion"):
            session.close()  # it has gone, or what it filled would count against the next case
        if run.cause in HANGS and not case.is_inspected and case.followed is None:
            self._on_hang(case)
        if run.detail and not case.hidden:
            self._doubt(load_faults.missing_module(run.detail))
            if load_faults.OLD_NAMES.search(run.detail):
                self._say(str(load_faults.PYTHON_2))
        run.places["definition"] = self._definitions[case.function]
        return run

    def _read_reply(self, case: Case, reply: dict[str, Any], size: int) -> Run:
        if size > 2**16 and all(size > 10 * len(run.identity) for run in case.expected.values()):
            if size > self._spare_bytes:
                raise Ended("oversized")
            self._spare_bytes -= size
        try:
            if reply["case"] != case.name or reply["run"]["cause"] in ("absent", "skipped"):
                raise Ended("garbled")
            if not case.hidden and not case.is_inspected and case.followed is None:
                self._keep_output(case.name, reply["output"])
                self._note_sleep(reply)
            return Run.from_json(reply["run"])
        except (ValueError, TypeError, KeyError):
            raise Ended("garbled") from None


def _quoted(location: Location | None, without: str = "") -> str:
    if not location:
        return ""
    return _(" ({place}: {line})", place=location, line=location.text.removesuffix(without))
