"""Grading one submission for the command, and giving out the result in each form that was asked."""

import json
import sys
from importlib import import_module
from pathlib import Path

import click

from grader.cli.progress import key_with_progress
from grader.course.assignment import Assignment
from grader.course.settings import validator
from grader.execution.policy import warning
from grader.forks import Fork
from grader.grading.pipeline import Grader, Result
from grader.messages import _, for_programs, language_choice
from grader.model.case import Case
from grader.model.verdict import Verdict


class Marker:
    def __init__(
        self,
        assignment: Assignment,
        seed: str | None,
        as_json: bool,
        output: Path | None,
        html: Path | None,
    ) -> None:
        self.assignment, self.key = assignment, key_with_progress(assignment, seed)
        self.as_json, self._output, self._html = as_json, output, html
        self.grader = Grader(assignment, self.key)
        if sys.stderr.isatty():
            self.grader.on_hang = _report_hang

    def once(self, path: Path, aside: Fork[dict[str, Verdict]]) -> Result:
        """`aside` is running `judge_aside`."""

        def verdicts() -> dict[str, Verdict] | None:
            self._load_reports()
            return aside.result()

        aside.send((language_choice(), self.assignment, self.key.cases))
        self.grader.on_run = lambda *run: aside.send(run)
        result = self.grader.grade(path, verdicts)
        self.report(result)
        return result

    def report(self, result: Result) -> None:
        document = for_programs(result.document)
        if self.as_json:
            click.echo(json.dumps(document, indent=1))
        else:
            from grader.report.terminal import print_feedback

            print_feedback(self.assignment, self.key, result)
        if self._output:
            _write(self._output, json.dumps(document, indent=1) + "\n")
        if self._html:
            from grader.report.findings import replayed
            from grader.report.html import page

            _write(self._html, page(self.assignment, self.key, result))
            if not self.as_json and (replayed(self.key, result) or result.probes):
                click.echo(_("Open {file} in a browser to replay your run.", file=self._html))
            elif not self.as_json:
                click.echo(_("Wrote {file}.", file=self._html))
        is_of_record = result.runs and not document["seed"]["practice"]
        if is_of_record and (text := warning(document["protections"])):
            click.echo(_("Warning: {text}", text=text), err=True)

    def _load_reports(self) -> None:
        validator("score")
        for module in ["terminal"] * (not self.as_json) + ["html"] * bool(self._html):
            import_module(f"grader.report.{module}")


def _report_hang(case: Case) -> None:
    """Each hang takes its whole time limit, so a silent wait could be long."""
    click.echo(
        _("{function} did not finish {case}.", function=case.function, case=case.name), err=True
    )


def _write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")
