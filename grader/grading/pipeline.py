"""One submission's way from a path to a score document."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.course.assignment import Assignment
from grader.errors import KitError
from grader.execution.executor import Executor
from grader.execution.runner import Runner
from grader.execution.supervisor import Sandbox
from grader.grading.document import Document, judged_tests, make_document, unrun_tests
from grader.grading.explanations import explained
from grader.judging.diagnosis import diagnose
from grader.judging.rules.lab import Ask
from grader.judging.suite import choose_reading, without_free_marks
from grader.keys.cache import cache_folder
from grader.messages import _, joined, ngettext
from grader.model.case import Case
from grader.model.key import Key
from grader.model.run import Run, scrub
from grader.model.verdict import Verdict
from grader.submission import Submission, SubmissionError, load
from grader.submission.locations import Locator

if TYPE_CHECKING:
    from grader.grading.following import Probed
    from grader.judging.judge import Judge

# Stands in for our own pytest, which judges after all if this gives None.
Judging = Callable[[], dict[str, Verdict] | None]


@dataclass(frozen=True)
class Result:
    """The document is safe to give to the student. The rest includes the hidden cases."""

    document: Document
    submission: Submission | None = None
    runs: dict[str, Run] = field(default_factory=dict)  # by case
    verdicts: dict[str, Verdict] = field(default_factory=dict)  # by test
    readings: dict[str, str] = field(default_factory=dict)  # by function
    probes: dict[str, "Probed"] = field(default_factory=dict)  # by their diagnosis's first test


class Grader:
    """Grades any number of submissions, one at a time. Student code cannot read `private`."""

    def __init__(
        self,
        assignment: Assignment,
        key: Key,
        private: Sequence[Path] = (),
        executor: Executor | None = None,
    ) -> None:
        self.assignment, self.key = assignment, key
        self.on_hang: Callable[[Case], None] = lambda case: None
        self.on_run: Callable[[str, Run], None] = lambda name, run: None
        self._executor = executor or Sandbox(
            (*private, assignment.folder, assignment.home, cache_folder())
        )

    def grade(self, path: Path, judge: Judging | None = None) -> Result:
        try:
            submission = load(path, self.assignment.stem, list(self.assignment.functions))
        except SubmissionError as error:
            concerns = list(map(vars, error.concerns))
            return self.unsubmitted(error.status, error.args[0], concerns=concerns)
        try:
            return self._grade(submission, judge)
        except (KitError, OSError) as error:
            return self.unsubmitted("grader_error", _("The grader failed: {why}", why=error))

    def unsubmitted(self, status: str, message: str, **fields: Any) -> Result:
        tests = unrun_tests(self.key)
        message = scrub(message, 4000)
        return Result(make_document(self.key, status, tests, message=message, **fields))

    @cached_property
    def _judge(self) -> "Judge":
        from grader.judging.judge import Judge

        return Judge(self.assignment, self.key.cases)

    def _grade(self, submission: Submission, judge: Judging | None) -> Result:
        runner = Runner(self._executor, self.assignment, submission, self.on_hang)
        runs = runner.run(self.key.cases, self.on_run)
        fields = {
            "file": scrub(submission.path.name),
            "protections": runner.protections,
            "warnings": runner.warnings,
            "concerns": list(map(vars, runner.concerns)),
            "output": runner.output,
        }
        if len(runner.absent) == len(self.assignment.functions):
            skipped_cells = [it.message for it in runner.concerns if it.id == "skipped-cell"]
            reasons = str(joined(skipped_cells or dict.fromkeys(runner.absent.values()), "\n"))
            return Result(self.unsubmitted("load_error", reasons, **fields).document, submission)
        if skipped := sum(run.cause == "skipped" for run in runs.values()):
            fields["message"] = ngettext(
                "Grading stopped at its deadline of {seconds} seconds: {count} case was not run.",
                "Grading stopped at its deadline of {seconds} seconds: {count} cases were not run.",
                skipped,
                seconds=self.assignment.limits.total_seconds,
            )
        with closing(runner):
            result = self.assess(runs, runner.probe, runner.locator, judge, **fields)
        return replace(result, submission=submission)

    def assess(
        self,
        runs: dict[str, Run],
        ask: Ask,
        locator: Locator | None = None,
        judge: Judging | None = None,
        **fields: Any,
    ) -> Result:
        """From a run for each case to the document. `ask` runs the code on a probe."""
        readings = {
            name: choose_reading(self.key.cases_of(name), runs)
            for name in self.assignment.functions
        }
        verdicts = (judge and judge()) or self._judge.verdicts(runs, readings)
        verdicts = without_free_marks(self.key, verdicts)
        found, probes = diagnose(self.key, runs, verdicts, ask), {}
        fields |= explained(found, self.key, runs, verdicts, locator)
        if locator and not all(verdict.passed for verdict in verdicts.values()):
            from grader.grading.following import Follower

            follower = Follower(self.key, ask, locator)
            runs, verdicts = follower.cases(found, runs, verdicts, readings)
            probes = follower.probes(found)
        tests = judged_tests(self.key, runs, verdicts, locator)
        document = make_document(self.key, "graded", tests, **fields)
        return Result(document, None, runs, verdicts, readings, probes)
