"""Running an assignment's pytest suite on a submission's runs, and reading its JSON report."""

import hashlib
import io
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any

import pytest
from pytest_jsonreport import plugin as json_report

from grader.course.assignment import Assignment
from grader.errors import KitError
from grader.judging.plugin import Given, Trial, Trials
from grader.messages import _
from grader.model.case import Case
from grader.model.run import Run
from grader.model.verdict import Verdict

MAX_REMEMBERED = 50_000
_UNUSED_PLUGINS = (
    "cacheprovider doctest faulthandler junitxml logging pastebin setuponly setupplan stepwise "
    "threadexception tmpdir unittest unraisableexception warnings"
)
# No configuration file, conftest.py or installed plugin has any say in a score.
_OPTIONS = [
    *("-c", os.devnull, "--noconftest", "--disable-plugin-autoload", "--import-mode=importlib"),
    *("-qq", "--tb=no", "--no-summary", "--capture=no", "--color=no", "--json-report-file=none"),
    *(f"-pno:{plugin}" for plugin in _UNUSED_PLUGINS.split()),
]


class Judge:
    """Remembers its verdicts: in a class, most runs have been seen before."""

    def __init__(self, assignment: Assignment, cases: Sequence[Case]) -> None:
        self._assignment, self._cases = assignment, cases
        self._known: dict[tuple[str, str, bytes], Verdict] = {}

    def verdicts(self, runs: Mapping[str, Run], readings: Mapping[str, str]) -> dict[str, Verdict]:
        """A verdict for every test, by name. The list of tests comes from the key, not pytest."""
        if len(self._known) > MAX_REMEMBERED:
            self._known.clear()
        trials = {}
        for case in self._cases:
            run, reading = runs[case.name], readings[case.function]
            digest = hashlib.sha256(run.identity.encode()).digest()
            for aspect in case.points:
                trial = Trial(case, aspect)
                trials[trial.name, reading, digest] = trial
        if new := {key: trial for key, trial in trials.items() if key not in self._known}:
            found = self._run_pytest(
                list(new.values()), lambda it: (runs[it.name], readings[it.function])
            )
            self._known |= {key: found[trial.name] for key, trial in new.items()}
        return {trial.name: self._known[key] for key, trial in trials.items()}

    def verdicts_when(self, given: Given) -> dict[str, Verdict]:
        """The same, while the runs are still being made: public cases first, as they come."""
        cases = sorted(self._cases, key=lambda case: case.hidden)
        return self._run_pytest([Trial(it, aspect) for it in cases for aspect in it.points], given)

    def _run_pytest(self, trials: list[Trial], given: Given) -> dict[str, Verdict]:
        files = [str(file) for file in self._assignment.suite_files()]
        # Without confcutdir pytest lists every folder above, and fails if one is closed or changes.
        folder = self._assignment.folder
        options = [*files, f"--rootdir={folder}", f"--confcutdir={folder}", *_OPTIONS]
        options += ["--json-report-omit", "collectors", "log", "traceback", "streams", "keywords"]
        reporter = json_report.JSONReport()
        with _on_its_own(files) as log:
            exit_code = pytest.main(options, [json_report, reporter, Trials(trials, given)])
        if exit_code == pytest.ExitCode.INTERRUPTED and "KeyboardInterrupt" in log.getvalue():
            raise KeyboardInterrupt
        verdicts = read_report(reporter.report or {})
        if lost := [trial.name for trial in trials if trial.name not in verdicts]:
            raise KitError(
                _(
                    "the suite gave no verdict on {lost}\n{log}",
                    lost=repr(lost[0]),
                    log=log.getvalue()[-2000:],
                )
            )
        return verdicts


def read_report(report: Mapping[str, Any]) -> dict[str, Verdict]:
    """The report calls an interrupted test passed, so a pass needs a call stage that passed too."""
    verdicts = {}
    for test in report.get("tests", []):
        if "verdict" in (metadata := test.get("metadata", {})):
            verdict = Verdict.from_json(metadata["verdict"])
            outcomes = test["outcome"], test.get("call", {}).get("outcome")
            if not verdict.passed or outcomes == ("passed", "passed"):
                verdicts[metadata["test"]] = verdict
    return verdicts


@contextmanager
def _on_its_own(files: list[str]) -> Iterator[io.StringIO]:
    """Keeps the environment's pytest settings out, and pytest's output and imports in."""
    settings = {name: os.environ.pop(name) for name in list(os.environ) if name[:7] == "PYTEST_"}
    before, log = set(sys.modules), io.StringIO()
    try:
        with redirect_stdout(log), redirect_stderr(log):
            yield log
    finally:
        os.environ.update(settings)
        # Another assignment's suite may have the same module name.
        for name in set(sys.modules) - before:
            if getattr(sys.modules[name], "__file__", None) in files:
                del sys.modules[name]
