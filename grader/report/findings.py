"""Grouping failed tests by cause, so that forty failures with one cause read as one finding."""

from dataclasses import dataclass
from typing import Any

from grader.grading.pipeline import Result
from grader.model.key import Key
from grader.model.verdict import BLIND

Test = dict[str, Any]


@dataclass(frozen=True)
class Finding:
    title: str
    hint: str
    tests: list[Test]
    example: list[Test]  # the failed tests of the one case to show, first difference first

    @property
    def points(self) -> float:
        return float(sum(test["max_score"] for test in self.tests))


def findings(key: Key, result: Result) -> list[Finding]:
    """The diagnoses, then what they leave unexplained, dearest first."""
    if result.document["status"] != "graded":
        return []
    failed = {
        test["name"]: test for test in result.document["tests"] if test["outcome"] != "passed"
    }
    left, found = dict(failed), []
    for diagnosis in result.document["diagnoses"]:
        shown = [failed[name] for name in diagnosis["tests"]]
        tests = [left.pop(name) for name in diagnosis["tests"] if name in left]
        example = _example(key, shown, diagnosis["case"])
        found.append(Finding(diagnosis["title"], diagnosis["hint"], tests, example))
    groups: dict[str, list[Test]] = {}
    for test in left.values():
        groups.setdefault(_cause(test, result), []).append(test)
    rest = [Finding(title, "", tests, _example(key, tests)) for title, tests in groups.items()]
    return found + sorted(rest, key=lambda finding: -finding.points)


def distinct_messages(tests: list[Test], result: Result) -> list[str]:
    """What one case's tests say. That the call did not return is said once."""
    verdicts = [result.verdicts[test["name"]] for test in tests]
    told = any(it.difference and it.ending for it in verdicts) and not tests[0]["hidden"]
    said = (
        t["message"] for t, it in zip(tests, verdicts, strict=True) if it.difference or not told
    )
    return list(dict.fromkeys(filter(None, said)))


def _cause(test: Test, result: Result) -> str:
    run, function = result.runs[test["case"]], test["function"]
    if run.cause == "absent":
        return f"{function} could not be run"
    if run.kept_state:
        return f"{function} remembers something from an earlier call"
    if not run.returned:
        return f"{function} {run.fault(hidden=True)}"
    if result.verdicts[test["name"]].sign == BLIND:
        return f"The tables of {function} could not be seen"
    return f"{function} differs from the handout"


def _example(key: Key, tests: list[Test], case: str | None = None) -> list[Test]:
    rank = {it.name: (it.hidden, it.name != case, it.size) for it in key.cases}
    chosen = min((test["case"] for test in tests), key=rank.__getitem__, default=None)
    shown = [test for test in tests if test["case"] == chosen]
    # Tables numbered n are seen just before expansion n, so they go first among equals.
    return sorted(shown, key=lambda test: (test.get("step", 10**9), test["aspect"] != "tables"))
