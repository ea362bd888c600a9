"""Diagnoses in words, as the score document holds them."""

from collections.abc import Mapping
from typing import Any

from grader.grading.document import location_of
from grader.judging.diagnosis import Diagnosis
from grader.judging.rules.lab import Observation
from grader.judging.textbooks import TEXTBOOKS, textbook_of
from grader.messages import _
from grader.model.case import Case, name_of_test
from grader.model.key import Key
from grader.model.passes import numbers_held
from grader.model.run import Run, scrub
from grader.model.values import show
from grader.model.verdict import Verdict
from grader.submission.locations import Locator

Json = dict[str, Any]
MAX_EXPANDED = 14


def explained(
    diagnoses: list[Diagnosis],
    key: Key,
    runs: Mapping[str, Run],
    verdicts: Mapping[str, Verdict],
    locator: Locator | None,
) -> dict[str, list[Json]]:
    """The document's fields `diagnoses` and `observations`."""
    fields: dict[str, list[Json]] = {"diagnoses": [], "observations": []}
    for it in diagnoses:
        entry: Json = {}
        if it.id:
            title, hint = key.lessons[it.function][it.id].worded()
            entry = {"id": it.id, "title": title, "hint": hint}
        entry |= {
            "function": it.function,
            "case": it.case.name if it.case else None,
            "effect": _effect(it.case, it.tests, runs, verdicts) if it.case else "",
            "tests": it.tests,
        }
        if it.observation:
            entry["evidence"] = _evidence(it.observation, locator)
        book = textbook_of(key, it.function, runs)
        if book and it.id in key.textbooks[it.function][book].departures:
            entry["textbook"] = book
        fields["diagnoses" if it.id else "observations"].append(entry)
    return fields


def textbook_note(diagnosis: Json) -> str:
    if "textbook" not in diagnosis:
        return ""
    return _(
        "Your {function} searches as it should in {book}. This course differs at this step.",
        function=diagnosis["function"],
        book=_(TEXTBOOKS[diagnosis["textbook"]]),
    )


def evidence_lines(evidence: Json) -> list[str]:
    """The probe, what the code did on it, and what is wrong with that."""
    expanded = " ".join(evidence["expanded"]) or _("nothing")
    ranks = evidence.get("priorities")
    return [
        *evidence["problem"],
        _("Your code expands: {nodes}", nodes=expanded),
        *([_("Its priorities: {ranks}", ranks=", ".join(ranks))] if ranks else []),
        evidence["ending"],
    ]


def _evidence(seen: Observation, locator: Locator | None) -> Json:
    run, order = seen.probe.run, seen.probe.order
    ending = _("It returns: {result}", result=show(run.result))
    evidence: Json = {
        "problem": seen.probe.case.describe(),
        "expanded": [*order[:MAX_EXPANDED], *(["..."] if order[MAX_EXPANDED:] else [])],
        "ending": scrub(ending if run.returned else _("It {fault}", fault=run.fault())),
        "sentence": scrub(str(seen.sentence)),
    }
    if seen.shows_ranks and (ranks := _priorities(run)):
        evidence["priorities"] = ranks
    location = location_of(run, seen.place, locator)
    if location != location_of(run, ("definition", 0), locator):
        evidence["location"] = location
    return evidence


def _priorities(run: Run) -> list[str]:
    """The numbers that the code itself held for the entries of OPEN, as they changed."""
    seen = (
        f"{node} {rank:g}"
        for shot, held in zip(run.tables, numbers_held(run), strict=False)
        for node, rank in (held.get("f") or held.get("rank", {})).items()
        if node in shot.tables.get("OPEN", ())
    )
    return list(dict.fromkeys(seen))[:MAX_EXPANDED]


def _effect(
    case: Case, tests: list[str], runs: Mapping[str, Run], verdicts: Mapping[str, Verdict]
) -> str:
    run, names = runs[case.name], [name_of_test(case, aspect) for aspect in case.points]
    needed = max(len(expected.order) for expected in case.expected.values())
    if case.problem and verdicts[names[-1]].passed and len(run.order) > needed:
        return _(
            "Your answer is right, but it takes {count} expansions where {needed} are enough.",
            count=len(run.order),
            needed=needed,
        )
    return verdicts[[name for name in names if name in tests][-1]].message
