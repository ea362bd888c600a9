"""One submission's way from a path to a score document."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.course.assignment import Assignment
from grader.errors import KitError
from grader.execution.runner import Runner
from grader.grading.aside import aside
from grader.grading.document import Document, judged_tests, make_document, unrun_tests
from grader.judging.diagnosis import diagnose
from grader.judging.suite import choose_reading
from grader.keys.cache import cache_folder
from grader.model.key import Key
from grader.model.run import Run, scrub
from grader.model.verdict import Verdict
from grader.submission import Submission, SubmissionError, load

if TYPE_CHECKING:
    from grader.judging.judge import Judge

Judging = Callable[[dict[str, Run], dict[str, str]], dict[str, Verdict]]


@dataclass(frozen=True)
class Result:
    """The document is safe to give to the student. The rest includes the hidden cases."""

    document: Document
    submission: Submission | None = None
    runs: dict[str, Run] = field(default_factory=dict)  # by case
    verdicts: dict[str, Verdict] = field(default_factory=dict)  # by test
    readings: dict[str, str] = field(default_factory=dict)  # by function


class Grader:
    """Grades any number of submissions, one at a time. Student code cannot read `private`."""

    def __init__(self, assignment: Assignment, key: Key, private: Sequence[Path] = ()) -> None:
        self.assignment, self.key = assignment, key
        self._private = (*private, assignment.folder, cache_folder())

    def grade_only(self, path: Path, reports: Sequence[str] = ()) -> Result:
        """Quicker for a single submission, whose time is mostly imports: `reports` among them."""
        with aside(lambda: self._judge.verdicts, ["jsonschema", *reports]) as judge:
            return self.grade(path, judge)

    def grade(self, path: Path, judge: Judging | None = None) -> Result:
        try:
            submission = load(path, self.assignment.name, list(self.assignment.functions))
        except SubmissionError as error:
            return self.unsubmitted(error.status, str(error))
        try:
            return self._grade(submission, judge)
        except (KitError, OSError) as error:
            return self.unsubmitted("grader_error", f"The grader failed: {error}")

    def unsubmitted(self, status: str, message: str, **fields: Any) -> Result:
        tests = unrun_tests(self.key)
        message = scrub(message, 4000)
        return Result(make_document(self.key, status, tests, message=message, **fields))

    @cached_property
    def _judge(self) -> "Judge":
        from grader.judging.judge import Judge

        return Judge(self.assignment, self.key.cases)

    def _grade(self, submission: Submission, judge: Judging | None) -> Result:
        runner = Runner(self.assignment, submission, self._private)
        with closing(runner):
            runs = runner.run(self.key.cases)
        fields = {
            "file": scrub(submission.path.name),
            "protections": runner.protections,
            "warnings": runner.warnings,
            "output": runner.output,
        }
        if len(runner.absent) == len(self.assignment.functions):
            reasons = "\n".join(dict.fromkeys(reason for reason, _ in runner.absent.values()))
            return Result(self.unsubmitted("load_error", reasons, **fields).document, submission)
        readings = {
            name: choose_reading(self.key.cases_of(name), runs)
            for name in self.assignment.functions
        }
        verdicts = (judge or self._judge.verdicts)(runs, readings)
        tests = judged_tests(self.key, runs, verdicts, runner.locator)
        diagnoses = [asdict(diagnosis) for diagnosis in diagnose(self.key, runs, verdicts)]
        document = make_document(self.key, "graded", tests, diagnoses=diagnoses, **fields)
        return Result(document, submission, runs, verdicts, readings)
