"""The score document: the one result that every report and export is made from."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from grader.course.assignment import MAX_SCORE
from grader.course.seeds import PRACTICE_SEED, fingerprint
from grader.course.settings import validate
from grader.messages import _, joined
from grader.model.case import Case, name_of_test
from grader.model.causes import outcome_of
from grader.model.key import Key
from grader.model.run import Run, scrub
from grader.model.verdict import Verdict
from grader.submission.locations import Locator

SCHEMA_VERSION = 1
Document = dict[str, Any]


def make_document(key: Key, status: str, tests: list[dict[str, Any]], **fields: Any) -> Document:
    document = {
        "schema_version": SCHEMA_VERSION,
        "assignment": key.assignment,
        "status": status,
        "score": _tidy(sum(test["score"] for test in tests)),
        "max_score": MAX_SCORE,
        "message": "",
        "file": None,
        "seed": {
            "practice": key.seed_fingerprint == fingerprint(PRACTICE_SEED),
            "fingerprint": key.seed_fingerprint,
        },
        "protections": [],
        "warnings": [],
        "concerns": [],
        "diagnoses": [],
        "observations": [],
        "tests": tests,
        "output": "",
    } | fields
    validate(document, "score", "the score document")
    return document


def unrun_tests(key: Key) -> list[dict[str, Any]]:
    return [_entry(case, aspect, "not_run", "") for case in key.cases for aspect in case.points]


def judged_tests(
    key: Key, runs: Mapping[str, Run], verdicts: Mapping[str, Verdict], locator: Locator | None
) -> list[dict[str, Any]]:
    return [
        _judged(case, aspect, runs[case.name], verdicts[name_of_test(case, aspect)], locator)
        for case in key.cases
        for aspect in case.points
    ]


def location_of(run: Run, place: tuple[str, int], locator: Locator | None) -> dict[str, Any] | None:
    """The student's line behind an event of the run, or else the function's first."""
    if locator is None:
        return None
    event, index = place
    places = run.places.get(event)
    location = locator.first(places[index:] if isinstance(places, list) else None)
    if location := location or locator.first(run.places.get("definition")):
        return {name: value for name, value in asdict(location).items() if value is not None}
    return None


def _judged(
    case: Case, aspect: str, run: Run, verdict: Verdict, locator: Locator | None
) -> dict[str, Any]:
    if verdict.passed:
        return _entry(case, aspect, "passed", "" if case.hidden else verdict.message)
    outcome = "failed" if run.returned else outcome_of(run.cause)
    if case.hidden:
        hidden = _("Hidden case: {kind}.", kind=_(case.kind))
        entry = _entry(case, aspect, outcome, scrub(str(joined([hidden, verdict.safe_message]))))
    else:
        sides = {"expected": verdict.expected, "actual": verdict.actual}
        entry = _entry(case, aspect, outcome, verdict.message)
        entry |= {"step": verdict.step} if verdict.step is not None else {}
        entry |= {name: scrub(str(it), 2000) for name, it in sides.items() if it is not None}
    if location := location_of(run, verdict.place, locator):
        entry["location"] = location
    return entry


def _entry(case: Case, aspect: str, outcome: str, message: str) -> dict[str, Any]:
    points = _tidy(case.points[aspect])
    return {
        "name": name_of_test(case, aspect),
        "case": case.name,
        "function": case.function,
        "aspect": aspect,
        "hidden": case.hidden,
        "outcome": outcome,
        "score": points if outcome == "passed" else 0,
        "max_score": points,
        "message": message,
    }


def _tidy(points: float) -> float:
    return int(points) if points == int(points) else points
