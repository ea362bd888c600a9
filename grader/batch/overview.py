"""The staff page: how the class did, what it misunderstands, and who needs a look."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, median
from typing import Any

from grader.batch.marks import STATUSES, Mark, concerned, number, sentences
from grader.course.assignment import MAX_SCORE, Assignment
from grader.grading.document import unrun_tests
from grader.messages import _, language, ngettext
from grader.model.key import Key, Lesson

BIN = 10


def overview(
    assignment: Assignment,
    key: Key,
    marks: Sequence[Mark],
    notices: Sequence[str],
    uploads: Sequence[str] = (),
) -> str:
    import jinja2

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"number": number, "sentences": sentences}
    templates.globals |= {"_": _, "ngettext": ngettext, "language": language}
    graded = [mark for mark in marks if mark.summary.status == "graded"]
    scores = [mark.score for mark in marks if mark.student.attempts and mark.score is not None]
    bins = Counter(int(score // BIN) * BIN for score in scores)
    return templates.get_template("index.html").render(
        assignment=assignment,
        key=key,
        marks=marks,
        notices=notices,
        uploads=uploads,
        statuses=STATUSES,
        has_sections=any(mark.student.person.section for mark in marks),
        maximum=MAX_SCORE,
        graded=len(graded),
        missing=sum(not mark.student.attempts for mark in marks),
        concerned=concerned(marks),
        mean=mean(scores) if scores else None,
        median=median(scores) if scores else None,
        histogram=[(low, bins[low]) for low in range(0, MAX_SCORE + 1, BIN)],
        misconceptions=_misconceptions(key, graded),
        unexplained=_unexplained(graded),
        tests=_pass_rates(key, graded),
    )


def lessons_of(key: Key, mark: Mark) -> dict[str, Lesson]:
    """An id counts once for a student, in however many functions they have it."""
    found = mark.summary.diagnoses
    return {name: Lesson(*key.lessons[function][name].worded()) for function, name in found}


def _misconceptions(key: Key, graded: Sequence[Mark]) -> list[dict[str, Any]]:
    holders: dict[str, list[Mark]] = defaultdict(list)
    lessons = {}
    for mark in graded:
        for name, lesson in lessons_of(key, mark).items():
            holders[name].append(mark)
            lessons[name] = lesson
    ranked = sorted(holders, key=lambda name: (-len(holders[name]), name))
    return [{"id": name, "lesson": lessons[name], "marks": holders[name]} for name in ranked]


def _unexplained(graded: Sequence[Mark]) -> list[list[Mark]]:
    alike = defaultdict(list)
    for mark in graded:
        if mark.summary.has_replay and not mark.summary.diagnoses:
            alike[mark.summary.behaviour].append(mark)
    return sorted(alike.values(), key=len, reverse=True)


def _pass_rates(key: Key, graded: Sequence[Mark]) -> list[dict[str, Any]]:
    patterns = Counter(mark.summary.passed for mark in graded)
    kinds = {case.name: case.kind for case in key.cases}
    rates = [
        test
        | {
            "kind": _(kinds[test["case"]]),
            "passed": sum(count for passed, count in patterns.items() if passed[index] == "1"),
        }
        for index, test in enumerate(unrun_tests(key))
    ]
    return sorted(rates, key=lambda test: test["passed"]) if graded else []
