"""Feedback as one self-contained page: the score, the findings, the replays and the tests."""

import hashlib
from typing import Any

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from grader.course.assignment import Assignment
from grader.grading.explanations import evidence_lines
from grader.grading.pipeline import Result
from grader.model.case import Case, name_of_test
from grader.model.key import Key
from grader.model.run import Location, Run
from grader.report import replay
from grader.report.findings import Test, distinct_messages, findings
from grader.report.pages import render
from grader.report.table import pointers_for

MAX_REMEMBERED = 20_000_000  # characters
_NOT_RUN = ("absent", "skipped", "unwritten")


def page(assignment: Assignment, key: Key, result: Result, staff: bool = False) -> str:
    """Only a `staff` page holds anything of the hidden cases."""
    tests: dict[str, list[Test]] = {}
    for test in result.document["tests"]:
        tests.setdefault(test["case"], []).append(test)
    found = findings(key, result)
    shown = [
        case
        for case in key.cases
        if (staff or not case.hidden)
        and case.name in result.runs
        and result.runs[case.name].cause not in _NOT_RUN
        and any(test["outcome"] != "passed" for test in tests[case.name])
    ]
    replays = _replays_of(key)
    return render(
        "feedback.html",
        title=f"{assignment.name}: {assignment.title}",
        document=result.document,
        staff=staff,
        findings=found,
        cases=[(case, tests[case.name]) for case in key.cases],
        replays={case.name: replays.of(assignment, case, result) for case in shown},
        opening=next((it.example[0]["case"] for it in found if it.example), ""),
        distinct_messages=lambda tests: distinct_messages(tests, result),
        evidence_lines=evidence_lines,
        place=lambda location: Location(**location),
    )


def lecture_page(assignment: Assignment, case: Case, run: Run) -> str:
    """The same view of one right run."""
    pointers = pointers_for(assignment, case)
    parts = _embed(replay.scene(case, pointers)), _embed(replay.lecture(case, run, pointers))
    title = f"{assignment.title}: {case.name}"
    return render("lecture.html", title=title, replays={case.name: parts}, opening=case.name)


class _Replays:
    """Remembers what it has drawn: in a class, most runs have been seen before."""

    def __init__(self, key: Key) -> None:
        self.key = key
        self._scenes: dict[str, Markup] = {}
        self._runs: dict[tuple[str, str, bytes], Markup] = {}
        self._size = 0

    def of(self, assignment: Assignment, case: Case, result: Result) -> tuple[Markup, Markup]:
        pointers = pointers_for(assignment, case)
        run, reading = result.runs[case.name], result.readings[case.function]
        if case.name not in self._scenes:
            self._scenes[case.name] = _embed(replay.scene(case, pointers))
        if self._size > MAX_REMEMBERED:
            self._runs, self._size = {}, 0
        which = case.name, reading, hashlib.sha256(run.identity.encode()).digest()
        if which not in self._runs:
            verdicts = (result.verdicts[name_of_test(case, aspect)] for aspect in case.points)
            failed = [verdict for verdict in verdicts if not verdict.passed]
            compared = replay.comparison(case, case.expected[reading], run, failed, pointers)
            self._runs[which] = _embed(compared)
            self._size += len(self._runs[which])
        return self._scenes[case.name], self._runs[which]


_latest: list[_Replays] = []


def _replays_of(key: Key) -> _Replays:
    if not _latest or _latest[0].key is not key:
        _latest[:] = [_Replays(key)]
    return _latest[0]


def _embed(data: Any) -> Markup:
    return htmlsafe_json_dumps(data, separators=(",", ":"))
