"""What the page asks of Python. This runs in the browser, in the grader's own interpreter."""

import base64
import json
from contextlib import closing
from dataclasses import replace
from pathlib import Path, PurePath
from random import Random
from typing import Any

from grader.course.course import Course
from grader.errors import KitError
from grader.execution.browser import Browser, Call
from grader.execution.runner import Runner
from grader.exercises.lecture import MAX_PASSES, own_case
from grader.exercises.practice import Practice
from grader.exercises.questions.marking import mark
from grader.exercises.questions.model import Question
from grader.exercises.questions.showing import is_clear, section
from grader.exercises.questions.topics import topics_of
from grader.grading.pipeline import Grader
from grader.keys.cache import key_for
from grader.messages import _, use_language
from grader.report.findings import findings
from grader.report.html import own_page, page
from grader.report.results import result_text
from grader.submission import SubmissionError, load
from grader.submission.reading import read

WORK = Path("/work")


class Service:
    def __init__(self, name: str, language: str, call: Call) -> None:
        use_language(language)
        self.course = Course(Path("/"))
        self.assignment = self.course.assignment(name)
        self.key, self.executor = (
            key_for(self.assignment),
            Browser(call, self.assignment.limits.load_seconds),
        )
        self.grader = Grader(self.assignment, self.key, executor=self.executor)
        self._practice: Practice | None = None
        self._question: Question | None = None
        self._asked = 0
        WORK.mkdir(exist_ok=True)

    def answer(self, request: str) -> str:
        """`request` is a method's name and its arguments, as JSON."""
        method, *arguments = json.loads(request)
        try:
            return json.dumps(getattr(self, method)(*arguments))
        except (KitError, SubmissionError) as error:
            return json.dumps({"error": str(error.args[0])})

    def ready(self) -> dict[str, Any]:
        return {}

    def warm(self) -> dict[str, Any]:
        """Spends on the skeleton the time that a first grading takes, while the handout is read."""
        self.grade(self.assignment.skeleton())
        return {}

    def grade(self, code: str) -> dict[str, Any]:
        result = self.grader.grade(self._saved(code))
        places = ((it.line, it) for it in findings(self.key, result))
        lines = [
            {"line": at.line, "title": it.title, "decided": it.is_decided}
            for at, it in places
            if at
        ]
        return {
            "document": result.document,
            "lines": lines,
            "page": page(self.assignment, self.key, result),
        }

    def play(self, code: str, name: str, text: str) -> dict[str, Any]:
        """Runs the function of a public case on it, or on the `text` that was made of it."""
        case, warnings = self.key.public_case(name), list[str]()
        if text:
            case, warnings = own_case(
                self.assignment, self.key, text, Path(_("Problem")), case.function
            )
        case = replace(case, budget=max(case.budget, 8 * MAX_PASSES), before=None)
        submission = load(self._saved(code), self.assignment.stem, list(self.assignment.functions))
        with closing(Runner(self.executor, self.assignment, submission)) as runner:
            run = runner.run([case])[case.name]
            if run.cause == "absent":
                raise KitError(str(run.reason))
            if run.cause not in ("cpu", "wall", "memory", "crashed", "died"):
                run = runner.probe(
                    replace(case, is_inspected=True, followed={} if run.calls < 1000 else None)
                )
        returned = _("Result: {result}", result=result_text(case, run.result))
        outcome = returned if run.returned else _("Your code {fault}.", fault=run.fault())
        if place := runner.locator.first(run.places.get("end")):
            outcome += f" ({place})"
        return {
            "said": [*warnings, *runner.warnings, outcome],
            "output": runner.output,
            "page": own_page(self.assignment, self.key, case, run, submission),
        }

    def opened(self, name: str, data: str) -> dict[str, Any]:
        """A script in any encoding, or the code of a notebook, as text for the editor."""
        (file := WORK / f"opened{''.join(PurePath(name).suffixes[-2:])}").write_bytes(
            base64.b64decode(data)
        )
        submission = read(file, self.assignment.stem, list(self.assignment.functions))
        if "\0" in (
            code := "\n\n\n".join(
                it.source.rstrip() for it in submission.chunks if it.source.strip()
            )
        ):
            raise KitError(_("{file} is neither a Python file nor a notebook.", file=name))
        if submission.helpers:
            raise KitError(
                _(
                    "This notebook writes files of its own. Put all of your code into ordinary "
                    "cells."
                )
            )
        return {"code": f"{code}\n"}

    def question(self, memory: str) -> dict[str, Any]:
        """`memory` is what `check` last gave, even on an earlier visit."""
        if not self._practice:
            (file := WORK / "practice.json").write_text(memory, encoding="utf-8")
            self._practice = Practice(
                topics_of(self.course, self.assignment, every=True), Random(), file
            )
        while not is_clear(question := self._practice.next()):
            pass
        self._question, self._asked = question, self._asked + 1
        return {"html": section(question, "answer", self._asked - 1)}

    def check(self, typed: list[str]) -> dict[str, Any]:
        if not (self._practice and self._question):
            raise KitError(_("Python was restarted. Take the next question."))
        marked = mark(self._question, typed)
        self._practice.answered(all(marked.passed))
        html = section(self._question, "marked", self._asked - 1, marked=marked, typed=typed)
        return {"html": html, "memory": self._practice.memory.read_text(encoding="utf-8")}

    def _saved(self, code: str) -> Path:
        (file := WORK / f"{self.assignment.stem}.py").write_text(code, "utf-8", "replace")
        return file
