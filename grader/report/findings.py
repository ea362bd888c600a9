"""Grouping failed tests by cause, so that forty failures with one cause read as one finding."""

import re
from dataclasses import dataclass, replace
from typing import Any

from grader.grading.explanations import textbook_note
from grader.grading.pipeline import Result
from grader.messages import _
from grader.model.case import Case
from grader.model.key import Key
from grader.model.loops import loop_in
from grader.model.run import Location
from grader.model.verdict import BLIND

Test = dict[str, Any]
MAX_KINDS = 3
# A difference shows at these lines, but is never decided there.
_INNOCENT = re.compile(r"def |trace\(")


@dataclass(frozen=True)
class Finding:
    title: str
    hint: str
    tests: list[Test]
    example: list[Test]  # the failed tests of the one case to show, first difference first
    evidence: dict[str, Any] | None = None  # a probe that shows this and nothing else
    textbook: str = ""  # that the code is right by another book
    loop: str = ""  # what the example's run goes round, if it never ends
    line: Location | None = None
    is_decided: bool = False  # on that line. Otherwise the mistake only shows there

    @property
    def where(self) -> str:
        return str(self.line) if self.is_decided else _("Seen at {place}", place=self.line)

    @property
    def blamed(self) -> Location | None:
        return self.line if self.is_decided else None

    @property
    def points(self) -> float:
        return float(sum(test["max_score"] for test in self.tests))

    @property
    def function(self) -> str:
        return str(self.tests[0]["function"])


def findings(key: Key, result: Result) -> list[Finding]:
    """The diagnoses, then what they leave unexplained, and last what is not written yet."""
    document = result.document
    if document["status"] != "graded":
        return []
    left = {test["name"]: test for test in document["tests"] if test["outcome"] != "passed"}
    # Functions that share their code share its mistakes, which are then told once.
    alike: dict[tuple[str, str], list[dict[str, Any]]] = {}
    for it in [*document["diagnoses"], *document["observations"]]:
        sentence = it["evidence"]["sentence"] if "evidence" in it else it["function"]
        alike.setdefault((it.get("id", ""), sentence), []).append(it)
    explained = []
    for (_id, sentence), each in alike.items():
        it, tests = each[0], [left.pop(name) for one in each for name in one["tests"]]
        title = it.get("title", sentence)
        if len(key.lessons) > 1:
            names = [name for name in key.lessons if any(it["function"] == name for it in each)]
            title = f"{', '.join(names)}: {title}"
        example = _example(key, tests, it["case"])
        explained.append(
            Finding(
                title, it.get("hint", ""), tests, example, it.get("evidence"), textbook_note(it)
            )
        )
    groups: dict[tuple[str, str], list[Test]] = {}
    for test in left.values():
        groups.setdefault((test["function"], _cause(test, result)), []).append(test)
    rest = []
    for (_function, cause), tests in groups.items():
        example = _example(key, tests)
        rest.append(Finding(cause or _difference(key, tests, example), "", tests, example))

    def lateness(finding: Finding) -> tuple[bool, bool]:
        run = result.runs[finding.tests[0]["case"]]
        is_untraced = not run.traced and all(it["aspect"] == "tables" for it in finding.tests)
        return run.cause in ("unwritten", "absent"), is_untraced

    found = sorted([*explained, *sorted(rest, key=lambda it: -it.points)], key=lateness)
    return [_pointed(it, found, result) for it in found]


def _pointed(finding: Finding, found: list[Finding], result: Result) -> Finding:
    """Where two mistakes meet in one case, its deciding line may be the other's."""
    line = _line(finding.evidence or {})
    for first in finding.example[:1]:
        run, event = result.runs[first["case"]], result.verdicts[first["name"]].place[0]
        finding = replace(finding, loop="" if first["hidden"] else str(loop_in(run)))
        rivals = (it for it in found if it.evidence and it.tests is not finding.tests)
        is_alone = not any(test["case"] == first["case"] for it in rivals for test in it.tests)
        if event in (first["name"], "end", "trace") and (is_alone or not finding.evidence):
            return replace(finding, line=_line(first), is_decided=True)
        line = line or _line(first)
    return replace(finding, line=None if line and _INNOCENT.match(line.text) else line)


def _line(holder: dict[str, Any]) -> Location | None:
    return Location(**holder["location"]) if "location" in holder else None


def replayed(key: Key, result: Result, staff: bool = False) -> list[Case]:
    """The cases that failed, and have a run to show."""
    failed = {test["case"] for test in result.document["tests"] if test["outcome"] != "passed"}
    return [
        case
        for case in key.cases
        if (staff or not case.hidden) and case.name in failed & result.runs.keys()
        if result.runs[case.name].cause not in ("absent", "skipped", "unwritten")
    ]


def distinct_messages(tests: list[Test], result: Result) -> list[str]:
    """What one case's tests say. That the call did not return is said once."""
    verdicts = [result.verdicts[test["name"]] for test in tests]
    told = any(it.difference and it.ending for it in verdicts) and not tests[0]["hidden"]
    said = (
        t["message"] for t, it in zip(tests, verdicts, strict=True) if it.difference or not told
    )
    return list(dict.fromkeys(filter(None, said)))


def _cause(test: Test, result: Result) -> str:
    """Empty if the call returned, and was seen to do something else than it should."""
    run, function = result.runs[test["case"]], test["function"]
    if run.cause == "absent":
        return _("{function} could not be run", function=function)
    if run.kept_state:
        return _("{function} remembers something from an earlier call", function=function)
    if not run.returned:
        return _("{function} {fault}", function=function, fault=run.fault(hidden=True))
    if result.verdicts[test["name"]].sign == BLIND and test["aspect"] == "tables":
        return _("The tables of {function} could not be seen", function=function)
    return ""


def _difference(key: Key, tests: list[Test], example: list[Test]) -> str:
    """The first thing that goes wrong on the smallest case, or what the hidden cases hold."""
    first = example[0]
    if not first["hidden"]:
        return str(first["message"]).partition("\n")[0]
    failed = {test["case"] for test in tests}
    kinds = list(dict.fromkeys(_(case.kind) for case in key.cases if case.name in failed))
    return _(
        "{function} fails only hidden cases, with: {kinds}",
        function=first["function"],
        kinds="; ".join([*kinds[:MAX_KINDS], *(["..."] if kinds[MAX_KINDS:] else [])]),
    )


def _example(key: Key, tests: list[Test], case: str | None = None) -> list[Test]:
    rank = {it.name: (it.hidden, it.name != case, it.size) for it in key.cases}
    chosen = min((test["case"] for test in tests), key=rank.__getitem__, default=None)
    shown = [test for test in tests if test["case"] == chosen]
    # Tables numbered n are seen just before expansion n, so they go first among equals.
    return sorted(shown, key=lambda test: (test.get("step", 10**9), test["aspect"] != "tables"))
