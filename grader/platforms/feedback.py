"""A score document in brief: its totals by group, its findings, and both as Markdown."""

import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from grader.grading.document import Document
from grader.grading.explanations import evidence_lines, textbook_note
from grader.messages import _

MAX_UNDIAGNOSED = 3


@dataclass
class Group:
    name: str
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
        cell = f", cell {place['cell']}" if "cell" in place else ""
        return f"{self.detail}\nAt {place['file']}{cell}, line {place['line']}."


def points(score: float, max_score: float) -> str:
    return f"{score:g}/{max_score:g}"


def groups(document: Document) -> list[Group]:
    """One for each function and aspect, public and hidden: the rows of the handout's points."""
    found: dict[str, Group] = {}
    for test in document["tests"]:
        name = f"{test['function']}: {test['aspect']} ({'hidden' if test['hidden'] else 'public'})"
        group = found.setdefault(name, Group(name))
        group.score += test["score"]
        group.max_score += test["max_score"]
        group.passed &= test["outcome"] == "passed"
    return list(found.values())


def findings(
    document: Document, counts: Callable[[dict[str, Any]], bool] = lambda test: True
) -> list[Finding]:
    """Each diagnosis, then the first few failures that none explains, of the tests that count."""
    if document["status"] != "graded":
        return [Finding("Not graded", document["message"])]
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
    sides = [f"{side}: {test[side]}" for side in ("expected", "actual") if side in test]
    return "\n".join([test["message"], *sides])


def markdown(document: Document) -> str:
    parts = [f"## {document['assignment']}: {points(document['score'], document['max_score'])}"]
    if deadline := cut_short(document):
        parts.append(_escaped(deadline))
    for finding in findings(document):
        parts += [f"### {_escaped(finding.title)}", _verbatim(finding.text())]
    if document["warnings"]:
        parts += ["### Warnings", _verbatim("\n".join(document["warnings"]))]
    if document["status"] == "graded":
        rows = (
            f"| {_escaped(g.name)} | {points(g.score, g.max_score)} |" for g in groups(document)
        )
        parts.append("\n".join(["| Tests | Points |", "|---|--:|", *rows]))
    return "\n\n".join(parts) + "\n\n"


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&$~])", r"\\\1", text)


def _verbatim(text: str) -> str:
    """A code block that nothing in the text can close, wrapped because a code block is not."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    lines = (textwrap.fill(line, 100) for line in text.splitlines())
    return "\n".join([f"{fence}text", *lines, fence])
