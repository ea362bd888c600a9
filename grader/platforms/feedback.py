"""A score document in brief: its totals by group, its findings, and both as Markdown."""

import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from grader.course.assignment import aspect_name
from grader.grading.document import Document
from grader.grading.explanations import evidence_lines, textbook_note
from grader.messages import N_, _

MAX_UNDIAGNOSED = 3


@dataclass
class Group:
    name: str  # platforms store it, so it is the same in every language
    title: str
    score: float = 0
    max_score: float = 0
    passed: bool = True


@dataclass(frozen=True)
class Finding:
    title: str  # the kit's own words
    detail: str  # may quote the student's
    location: dict[str, Any] | None = None
    gives_cause: bool = True  # false for a failure that no diagnosis explains

    def text(self) -> str:
        if not (place := self.location):
            return self.detail
        if "cell" in place:
            return self.detail + "\n" + _("At {file}, cell {cell}, line {line}.", **place)
        return self.detail + "\n" + _("At {file}, line {line}.", **place)


def points(score: float, max_score: float) -> str:
    return f"{score:g}/{max_score:g}"


def groups(document: Document) -> list[Group]:
    """One for each function and aspect, public and hidden: the rows of the handout's points."""
    found: dict[str, Group] = {}
    for test in document["tests"]:
        name = f"{test['function']}: {test['aspect']} ({'hidden' if test['hidden'] else 'public'})"
        title = (
            N_("{function}: {aspect} (hidden)")
            if test["hidden"]
            else N_("{function}: {aspect} (public)")
        )
        title = _(title, function=test["function"], aspect=aspect_name(test["aspect"]))
        group = found.setdefault(name, Group(name, title))
        group.score += test["score"]
        group.max_score += test["max_score"]
        group.passed &= test["outcome"] == "passed"
    return list(found.values())


def findings(
    document: Document, counts: Callable[[dict[str, Any]], bool] = lambda test: True
) -> list[Finding]:
    """Each diagnosis, then the first few failures that none explains, of the tests that count."""
    if document["status"] != "graded":
        return [Finding(_("Not graded"), document["message"])]
    failed = [test for test in document["tests"] if test["outcome"] != "passed" and counts(test)]
    left_out = {test["name"] for test in document["tests"] if not counts(test)}
    failed.sort(key=lambda test: test["hidden"])
    found, explained = [], set()
    for diagnosis in [*document["diagnoses"], *document.get("observations", [])]:
        if diagnosis["tests"] and left_out.issuperset(diagnosis["tests"]):
            continue
        explained.update(diagnosis["tests"])
        tests = [test for test in failed if test["name"] in diagnosis["tests"]]
        shown = [test for test in tests if test["case"] == diagnosis["case"]] or tests
        lines, evidence = (
            [textbook_note(diagnosis), diagnosis.get("hint")],
            diagnosis.get("evidence"),
        )
        location = shown[0].get("location") if shown else None
        if evidence:
            lines += [_("On a tiny problem:"), *evidence_lines(evidence), evidence["sentence"]]
            location = evidence.get("location", location)
        if diagnosis["case"]:
            lines.append(_("On the case {case}: {effect}", **diagnosis))
        title = diagnosis.get("title") or _(
            "{function} breaks a rule of its algorithm", **diagnosis
        )
        found.append(Finding(title, "\n".join(filter(None, lines)), location))
    others: dict[str, Finding] = {}
    for test in failed:
        if test["name"] not in explained:
            finding = Finding(test["name"], explain(test), test.get("location"), gives_cause=False)
            others.setdefault(test["message"], finding)
    return found + list(others.values())[:MAX_UNDIAGNOSED]


def cut_short(document: Document) -> str:
    """What to say if the deadline left cases unrun. Nothing else gives a graded one a message."""
    return str(document.get("message", "")) if document["status"] == "graded" else ""


def explain(test: dict[str, Any]) -> str:
    words = {"expected": N_("expected: {value}"), "actual": N_("actual: {value}")}
    sides = [_(text, value=test[side]) for side, text in words.items() if side in test]
    return "\n".join([test["message"], *sides])


def markdown(document: Document) -> str:
    parts = [f"## {document['assignment']}: {points(document['score'], document['max_score'])}"]
    if deadline := cut_short(document):
        parts.append(_escaped(deadline))
    for finding in findings(document):
        parts += [f"### {_escaped(finding.title)}", _verbatim(finding.text())]
    if document["warnings"]:
        parts += ["### " + _("Warnings"), _verbatim("\n".join(document["warnings"]))]
    if document["status"] == "graded":
        rows = (
            f"| {_escaped(g.title)} | {points(g.score, g.max_score)} |" for g in groups(document)
        )
        parts.append("\n".join([f"| {_('Tests')} | {_('Points')} |", "|---|--:|", *rows]))
    return "\n\n".join(parts) + "\n\n"


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&$~])", r"\\\1", text)


def _verbatim(text: str) -> str:
    """A code block that nothing in the text can close, wrapped because a code block is not."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    lines = (textwrap.fill(line, 100) for line in text.splitlines())
    return "\n".join([f"{fence}text", *lines, fence])
