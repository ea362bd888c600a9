"""The staff page: how the class did, what it misunderstands, and who needs a look."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import mean, median
from typing import Any

from grader.batch.marks import Mark, concerned, counted_scores
from grader.batch.record import Record
from grader.course.assignment import MAX_SCORE
from grader.messages import _
from grader.model.key import Lesson

BIN = 10


def overview(record: Record, marks: Sequence[Mark]) -> dict[str, Any]:
    """The values of overview.html."""
    graded = [mark for mark in marks if mark.summary.status == "graded"]
    scores = counted_scores(marks)
    bins = Counter(int(score // BIN) * BIN for score in scores)
    sections = Counter(mark.student.person.section for mark in graded)
    return {
        "record": record,
        "title": _(record.title),
        "marks": marks,
        "has_sections": any(mark.student.person.section for mark in marks),
        "sections": sorted(sections.items()) if len(sections) > 1 else [],
        "graded": len(graded),
        "missing": sum(not mark.work for mark in marks),
        "no_code": sum(bool(mark.work) and mark.summary.status == "missing" for mark in marks),
        "concerned": concerned(marks),
        "mean": mean(scores) if scores else None,
        "median": median(scores) if scores else None,
        "histogram": [(low, bins[low]) for low in range(0, MAX_SCORE + 1, BIN)],
        "misconceptions": misconceptions(record, graded),
        "lessons_of": lessons_of,
        "unexplained": _unexplained(graded),
        "ranking": sorted(
            (it for it in graded if it.summary.figure), key=lambda it: it.summary.figure
        ),
        "tests": _pass_rates(record, graded),
    }


def lessons_of(record: Record, mark: Mark) -> dict[str, Lesson]:
    """An id counts once for a student, in however many functions they have it."""
    found = mark.summary.diagnoses
    return {name: Lesson(*record.lessons[function][name].worded()) for function, name in found}


def misconceptions(record: Record, marks: Sequence[Mark]) -> list[dict[str, Any]]:
    holders: dict[str, list[Mark]] = defaultdict(list)
    for mark in marks:
        for name in dict.fromkeys(name for _function, name in mark.summary.diagnoses):
            holders[name].append(mark)
    return [
        {
            "id": name,
            "lesson": lessons_of(record, holders[name][0])[name],
            "marks": holders[name],
            "sections": Counter(mark.student.person.section for mark in holders[name]),
        }
        for name in sorted(holders, key=lambda name: (-len(holders[name]), name))
    ]


def _unexplained(graded: Sequence[Mark]) -> list[list[Mark]]:
    alike = defaultdict(list)
    for mark in graded:
        if mark.summary.first_failure and not mark.summary.diagnoses:
            alike[mark.summary.behaviour].append(mark)
    return sorted(alike.values(), key=len, reverse=True)


def _pass_rates(record: Record, graded: Sequence[Mark]) -> list[dict[str, Any]]:
    patterns = Counter(mark.summary.passed for mark in graded)
    rates: list[dict[str, Any]] = [
        {
            "name": test.name,
            "kind": _(test.kind),
            "passed": sum(count for passed, count in patterns.items() if passed[index] == "1"),
        }
        for index, test in enumerate(record.tests)
    ]
    return sorted(rates, key=lambda test: test["passed"]) if graded else []
