"""The evidence that a suite is fair and sharp: right and wrong solutions, graded for real."""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from grader.course.assignment import MAX_SCORE, Assignment
from grader.grading.document import Document
from grader.grading.pipeline import Grader
from grader.keys.build import benches
from grader.keys.cache import key_for
from grader.keys.variants import Reference, Variant

MIN_LOSS = 5  # points, or a tenth of the function's points if that is less


@dataclass(frozen=True)
class Evidence:
    solution: str
    score: float
    diagnoses: list[str]
    hidden_cases_failed: int
    fault: str  # what is wrong with the suite, if anything
    is_cheap: bool = False  # a misconception that loses marks, but fewer than MIN_LOSS


def right_styles(assignment: Assignment) -> list[Path]:
    """The files in solutions/, and in its folders named after an accepted value of a switch."""
    values = assignment.switches.values()
    return [
        file
        for file in sorted((assignment.folder / "solutions").rglob("*.py"))
        if file.parent.name in ("solutions", *values) or "either" in values
    ]


def verify(assignment: Assignment, seed: str | None) -> Iterator[Evidence]:
    assignment.handout()  # so that a fault in it is found now, and not by a student
    grader, tables = Grader(assignment, key_for(assignment, seed)), benches(assignment)

    def grade(text: str) -> Document:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, f"{assignment.stem}.py")
            file.write_text(text, encoding="utf-8")
            return grader.grade(file).document

    yield _right("reference", grade(Reference(assignment).source))
    for file in right_styles(assignment):
        yield _right(f"style: {file.stem}", grader.grade(file).document)
    document = grade(assignment.skeleton())
    blank = (document["score"], document["status"], document["diagnoses"]) == (0, "graded", [])
    fault = "" if blank else "should score 0, with no diagnosis"
    yield _evidence("skeleton", document, fault)
    for name, bench in tables.items():
        worth = sum(points for pool, points in assignment.pools().items() if pool[0] == name)
        # A form of one function is graded on that function's cases alone.
        key = replace(grader.key, cases=grader.key.cases_of(name))
        alone = Grader(replace(assignment, functions={name: assignment.functions[name]}), key)

        def assess(variant: Variant, by: Grader = alone) -> Document:
            return by.assess({case.name: variant.run(case) for case in by.key.cases}).document

        for reading, variant in bench.readings.items() if len(bench.readings) > 1 else ():
            document = assess(variant)
            whole = document | {"score": document["score"] + MAX_SCORE - worth}
            yield _right(f"reference, {name}: {reading}", whole)
        for mistake, forms in bench.wrong.items():
            label = mistake if len(tables) == 1 else f"{name}: {mistake}"
            documents = [assess(variant) for form in forms for variant in form.values()]
            totals = [it | {"score": it["score"] + MAX_SCORE - worth} for it in documents]
            rows = [_wrong(label, mistake, document, worth) for document in totals]
            row = max(rows, key=lambda row: (bool(row.fault), row.score))
            # How much a mistake costs under a course's own weights is the course's decision.
            if row.is_cheap and not row.fault and not _is_reweighted(assignment):
                row = replace(row, fault=f"should lose at least {_least_loss(worth):g} points")
            yield row


def _is_reweighted(assignment: Assignment) -> bool:
    as_written = Assignment.read(assignment.folder)
    return bool(assignment.extra_cases) or assignment.pools() != as_written.pools()


def _least_loss(worth: float) -> float:
    return min(MIN_LOSS, worth / 10)


def _right(name: str, document: Document) -> Evidence:
    fault = ""
    if document["score"] != MAX_SCORE or document["diagnoses"]:
        failed = (test for test in document["tests"] if test["outcome"] != "passed")
        failures = (f"{test['name']}: {test['message']}" for test in failed)
        fault = f"should score 100. {document['message'] or next(failures, '')}"
    return _evidence(name, document, fault)


def _wrong(name: str, mistake: str, document: Document, worth: float) -> Evidence:
    if document["status"] != "graded":
        return _evidence(name, document, document["message"])
    if document["score"] == MAX_SCORE:
        return _evidence(name, document, "should lose marks")
    named = [diagnosis["id"] for diagnosis in document["diagnoses"]]
    row = _evidence(name, document, "" if named == [mistake] else "should be named, and alone")
    return replace(row, is_cheap=MAX_SCORE - row.score < _least_loss(worth))


def _evidence(name: str, document: Document, fault: str) -> Evidence:
    failed = {t["case"] for t in document["tests"] if t["hidden"] and t["outcome"] != "passed"}
    named = [diagnosis["id"] for diagnosis in document["diagnoses"]]
    return Evidence(name, document["score"], named, len(failed), fault)
