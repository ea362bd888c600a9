"""Feedback as one self-contained page: the score, the findings, the replays and the tests."""

import hashlib
import marshal
from collections.abc import Iterable
from typing import Any, NamedTuple

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from grader.course.assignment import Assignment, aspect_name
from grader.grading.explanations import evidence_lines
from grader.grading.pipeline import Result
from grader.messages import _, language
from grader.model.alignment import expected_run
from grader.model.case import Case, name_of_test
from grader.model.key import Key
from grader.model.run import Location, Run
from grader.report.findings import Finding, Test, distinct_messages, findings, replayed
from grader.report.pages import render
from grader.report.replay import comparing
from grader.report.replay.comparing import Replay
from grader.report.replay.frames import Method
from grader.report.replay.packing import pack
from grader.report.replay.scenes import HALL, ROOM, scene
from grader.report.replay.source import Moment, Source
from grader.report.table import pointers_for
from grader.submission import Submission

MAX_REMEMBERED = 16_000_000  # characters of JSON


class _Shown(NamedTuple):
    title: str
    scene: Markup
    runs: Markup
    code: Markup = Markup("{}")


def page(assignment: Assignment, key: Key, result: Result, staff: bool = False) -> str:
    """Only a `staff` page holds anything of the hidden cases."""
    tests: dict[str, list[Test]] = {}
    for test in result.document["tests"]:
        tests.setdefault(test["case"], []).append(test)
    found, drawn = findings(key, result), _drawn_for(assignment, key)
    source = Source(result.submission) if result.submission else None
    replays = {
        _probe_name(number): drawn.probe(number, it, result, source)
        for number, it in enumerate(found, 1)
        if it.evidence and it.tests[0]["name"] in result.probes
    }
    for case in replayed(key, result, staff):
        lines = (it.blamed for it in found if it.example and it.example[0]["case"] == case.name)
        replays[case.name] = drawn.case(case, result, source, next(lines, None))
    return render(
        "feedback.html",
        title=f"{assignment.name}: {assignment.title}",
        assignment=assignment,
        document=result.document,
        staff=staff,
        findings=found,
        is_unwritten=bool(result.runs)
        and all(it.cause == "unwritten" for it in result.runs.values()),
        cases=[(case, tests[case.name]) for case in key.cases],
        replays=replays,
        source=source.parts() if source and replays else [],
        opening=next((it for it in _openings(found) if it in replays), ""),
        probe_name=_probe_name,
        distinct_messages=lambda tests: distinct_messages(tests, result),
        evidence_lines=evidence_lines,
        aspect_name=aspect_name,
    )


def _probe_name(number: int) -> str:
    return f"finding {number}"


def _openings(found: list[Finding]) -> list[str]:
    """A case with several mistakes in it would show none of them clearly."""
    examples = [it.example[0]["case"] for it in found if it.example]
    return [*examples, _probe_name(1)] if len(found) == 1 else [_probe_name(1), *examples]


def lecture_page(assignment: Assignment, key: Key, case: Case, run: Run) -> str:
    """One right run, on a page that fills the screen."""
    method = method_of(assignment, key, case)
    stage = scene(case, method, HALL)
    runs = pack(comparing.lecture(case, method, run), "tree" in stage["views"])
    replays = {case.name: _Shown(case.name, _embed(stage), _embed(runs))}
    title = f"{assignment.title}: {case.name}"
    return render("lecture.html", title=title, replays=replays, source=[], opening=case.name)


def own_page(assignment: Assignment, key: Key, case: Case, run: Run, submission: Submission) -> str:
    method, source = method_of(assignment, key, case), Source(submission)
    stage, replay = scene(case, method, ROOM), comparing.own(case, method, run)
    runs, code = (
        pack(replay, "tree" in stage["views"]),
        _code(source, map(Moment.of, replay.sides[0].frames), run, None),
    )
    replays = {case.name: _Shown(case.name, _embed(stage), _embed(runs), code)}
    return render(
        "own.html", title=case.name, replays=replays, source=source.parts(), opening=case.name
    )


def method_of(assignment: Assignment, key: Key, case: Case) -> Method:
    rules = key.rules.get(case.function)
    return Method(rules.algorithm if rules else "", pointers_for(assignment, case))


def replay_of(
    assignment: Assignment, key: Key, case: Case, result: Result, drawn: comparing.Drawn
) -> Replay:
    verdicts = ((aspect, result.verdicts[name_of_test(case, aspect)]) for aspect in case.points)
    failed = [(aspect, verdict) for aspect, verdict in verdicts if not verdict.passed]
    expected = expected_run(case, result.readings[case.function])
    method = method_of(assignment, key, case)
    return comparing.comparison(case, method, expected, result.runs[case.name], failed, drawn)


class _Drawn:
    """Remembers what it has drawn: in a class, most runs have been seen before."""

    def __init__(self, assignment: Assignment, key: Key) -> None:
        self.assignment, self.key, self.language = assignment, key, language()
        self._scenes: dict[str, tuple[Markup, bool]] = {}
        self._runs: dict[tuple[str, str, bytes], tuple[Markup, list[Moment]]] = {}
        self._expected: comparing.Drawn = {}
        self._size = 0

    def case(
        self, case: Case, result: Result, source: Source | None, line: Location | None
    ) -> _Shown:
        run, (stage, has_tree) = result.runs[case.name], self._scene(case)
        # This version writes equal values alike, and no forged depth overflows the stack.
        digest = hashlib.sha256(run.identity.encode() + marshal.dumps(run.journal, 2)).digest()
        which = case.name, result.readings[case.function], digest
        if not (known := self._runs.pop(which, None)):
            replay = replay_of(self.assignment, self.key, case, result, self._expected)
            known = _embed(pack(replay, has_tree)), list(map(Moment.of, replay.sides[0].frames))
            self._size += len(known[0])
        runs, moments = self._runs[which] = known
        while self._size > MAX_REMEMBERED:  # the least recently used go first
            self._size -= len(self._runs.pop(next(iter(self._runs)))[0])
        return _Shown(
            f"{case.name}: {_(case.kind)}", stage, runs, _code(source, moments, run, line)
        )

    def probe(self, number: int, finding: Finding, result: Result, source: Source | None) -> _Shown:
        case, run, place = result.probes[finding.tests[0]["name"]]
        stage, has_tree = self._scene(case)
        method, sentence = (
            method_of(self.assignment, self.key, case),
            (finding.evidence or {})["sentence"],
        )
        replay = comparing.probe(case, method, run, place, sentence)
        code = _code(source, map(Moment.of, replay.sides[0].frames), run, finding.blamed)
        title = _("Finding {number}, on its tiny problem", number=number)
        return _Shown(title, stage, _embed(pack(replay, has_tree)), code)

    def _scene(self, case: Case) -> tuple[Markup, bool]:
        if (which := case.request(0)) not in self._scenes:
            stage = scene(case, method_of(self.assignment, self.key, case), ROOM)
            self._scenes[which] = _embed(stage), "tree" in stage["views"]
        return self._scenes[which]


def _code(
    source: Source | None, moments: Iterable[Moment], run: Run, line: Location | None
) -> Markup:
    if source is None:
        return _embed({})
    rows = {"blamed": source.row_at(line), "definition": source.definition(run)}
    return _embed({"code": source.lines_of(list(moments), run), **rows})


_latest: list[_Drawn] = []


def _drawn_for(assignment: Assignment, key: Key) -> _Drawn:
    if not _latest or _latest[0].key is not key or _latest[0].language != language():
        _latest[:] = [_Drawn(assignment, key)]
    return _latest[0]


def _embed(data: Any) -> Markup:
    return htmlsafe_json_dumps(data, separators=(",", ":"))
