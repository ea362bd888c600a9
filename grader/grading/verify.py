"""The evidence that a suite is fair and sharp: right and wrong solutions, graded for real."""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from grader.course.assignment import MAX_SCORE, Assignment
from grader.grading.document import Document
from grader.grading.pipeline import Grader
from grader.keys.bench import Bench
from grader.keys.build import benches
from grader.keys.cache import key_for
from grader.keys.variants import Reference, Variant
from grader.messages import _
from grader.model.key import Key
from grader.model.points import least_losses
from grader.model.verdict import BLIND, PASSED


@dataclass(frozen=True)
class Evidence:
    solution: str
    score: float
    diagnoses: list[str]
    hidden_cases_failed: int
    fault: str  # what is wrong with the suite, if anything
    is_cheap: bool = False  # a misconception that loses marks, but fewer than its severity asks
    severity: str = ""


def right_styles(assignment: Assignment) -> list[Path]:
    """The files in solutions/, and in its folders named after accepted values of switches."""

    def is_accepted(folders: tuple[str, ...]) -> bool:
        followed = {
            switch: next((it for it in folders if it in values), values[0])
            for switch, values in assignment.choices.items()
        }
        return all(assignment.switches[it] in (value, "either") for it, value in followed.items())

    root = assignment.folder / "solutions"
    files = sorted(root.rglob("*.py"))
    return [it for it in files if it.parent == root or is_accepted(it.relative_to(root).parts)]


def verify(assignment: Assignment, seed: str | None) -> Iterator[Evidence]:
    assignment.handout()  # so that a fault in it is found now, and not by a student
    grader, tables = Grader(assignment, key_for(assignment, seed)), benches(assignment)

    def grade(text: str) -> Document:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, f"{assignment.stem}.py")
            file.write_text(text, encoding="utf-8")
            return grader.grade(file).document

    if all([] in map(list, bench.model.readings.values()) for bench in tables.values()):
        yield _right(_("reference"), grade(Reference(assignment).source))
    for file in right_styles(assignment):
        yield _right(_("style: {name}", name=file.stem), grader.grade(file).document)
    document = grade(assignment.skeleton())
    blank = (document["score"], document["status"], document["diagnoses"]) == (0, "graded", [])
    fault = "" if blank else _("should score 0, with no diagnosis")
    yield _evidence(_("skeleton"), document, fault)
    for name, bench in tables.items():
        yield from _forms(assignment, grader.key, name, bench)


def _forms(assignment: Assignment, key: Key, function: str, bench: Bench) -> Iterator[Evidence]:
    """The function's readings and misconceptions, each graded on that function's cases alone."""
    worth = sum(points for pool, points in assignment.pools().items() if pool[0] == function)
    alone = Grader(
        replace(assignment, functions={function: assignment.functions[function]}),
        replace(key, cases=key.cases_of(function)),
    )

    def assess(variant: Variant) -> Document:
        runs = {case.name: variant.run(case) for case in alone.key.cases}
        document = alone.assess(runs, variant.run).document
        return document | {"score": document["score"] + MAX_SCORE - worth}

    if list(map(list, bench.model.readings.values())) != [[]]:
        for reading, variant in bench.readings.items():
            yield _right(
                _("reference, {function}: {reading}", function=function, reading=reading),
                assess(variant),
            )
    graded = {
        it: [assess(variant) for form in bench.wrong[it.id] for variant in form.values()]
        for it in bench.model.misconceptions
        if function not in assignment.waived or _fails_a_marked_test(key, function, it.id)
    }
    corners = (documents for it, documents in graded.items() if it.severity == "corner")
    dearest_corner = max((MAX_SCORE - it["score"] for each in corners for it in each), default=0)
    least = least_losses(worth, dearest_corner)
    for it, documents in graded.items():
        label = it.id if len(assignment.functions) == 1 else f"{function}: {it.id}"
        marked = [doc for doc in documents if doc["score"] < MAX_SCORE or not assignment.waived]
        rows = [_wrong(label, it.id, document, least[it.severity]) for document in marked]
        row = max(rows, key=lambda row: (bool(row.fault), row.score))
        # How much a mistake costs under a course's own weights is the course's decision.
        if row.is_cheap and not row.fault and not _is_reweighted(assignment):
            row = replace(
                row,
                fault=_("should lose at least {least} points", least=f"{least[it.severity]:.3g}"),
            )
        yield replace(row, severity=it.severity)


def _fails_a_marked_test(key: Key, function: str, mistake: str) -> bool:
    own = (it for it in key.hypotheses[function] if it.ids == (mistake,))
    return any(sign not in (PASSED, BLIND) for it in own for sign in it.signs)


def _is_reweighted(assignment: Assignment) -> bool:
    as_written = Assignment.read(assignment.folder)
    return (
        bool(assignment.extra_cases or assignment.problem)
        or assignment.pools() != as_written.pools()
    )


def _right(name: str, document: Document) -> Evidence:
    fault = ""
    if document["score"] != MAX_SCORE or document["diagnoses"]:
        failed = (test for test in document["tests"] if test["outcome"] != "passed")
        failures = (f"{test['name']}: {test['message']}" for test in failed)
        fault = _("should score 100. {why}", why=document["message"] or next(failures, ""))
    return _evidence(name, document, fault)


def _wrong(name: str, mistake: str, document: Document, least_loss: float) -> Evidence:
    if document["status"] != "graded":
        return _evidence(name, document, document["message"])
    if document["score"] == MAX_SCORE:
        return _evidence(name, document, _("should lose marks"))
    named = [diagnosis["id"] for diagnosis in document["diagnoses"]]
    is_alone = named == [mistake] and not document["observations"]
    row = _evidence(name, document, "" if is_alone else _("should be named, and alone"))
    return replace(row, is_cheap=MAX_SCORE - row.score < least_loss)


def _evidence(name: str, document: Document, fault: str) -> Evidence:
    failed = {t["case"] for t in document["tests"] if t["hidden"] and t["outcome"] != "passed"}
    named = [diagnosis["id"] for diagnosis in document["diagnoses"]]
    return Evidence(name, document["score"], named, len(failed), fault)
