"""GitHub Actions and GitHub Classroom: workflow commands, and the reporter's input."""

import base64
import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from grader.grading.document import Document
from grader.messages import _
from grader.platforms.feedback import Finding, findings, groups, points

_MAX_MESSAGE = 4000
MAX_ANNOTATIONS = 10  # GitHub drops a step's later errors


@dataclass(frozen=True)
class Graded:
    document: Document
    folder: PurePosixPath  # where in the repository the graded file lies
    unwritten: Collection[str] = ()  # the functions that the student has not begun

    def findings(self) -> list[Finding]:
        if self.document["status"] == "missing":
            return []
        return findings(self.document, lambda test: test["function"] not in self.unwritten)

    def not_begun(self) -> str:
        name, functions = (
            self.document["assignment"],
            {it["function"] for it in self.document["tests"]},
        )
        if self.document["status"] == "missing" or functions <= set(self.unwritten):
            return str(name)
        return f"{name} ({', '.join(self.unwritten)})" if self.unwritten else ""


def command(name: str, message: str, **properties: object) -> str:
    """One line, whatever the text holds, so no text can start a command of its own."""

    def escaped(text: str, special: str) -> str:
        return "".join(f"%{ord(sign):02X}" if sign in special else sign for sign in text)

    pairs = [key + "=" + escaped(str(value), "%\r\n:,") for key, value in properties.items()]
    return f"::{name} {','.join(pairs)}::" + escaped(message[:_MAX_MESSAGE], "%\r\n")


def annotations(assignments: Sequence[Graded]) -> list[str]:
    """Causes come before bare failures, and each assignment's first before any one's second."""
    ranked = [
        ((not finding.gives_cause, turn), _annotation(graded, finding))
        for graded in assignments
        for turn, finding in enumerate(graded.findings())
    ]
    lines = [line for _, line in sorted(ranked, key=lambda pair: pair[0])]
    names = ", ".join(filter(None, (graded.not_begun() for graded in assignments)))
    last = [command("error", names, title=_("Not written yet, or not found"))] if names else []
    return lines[: MAX_ANNOTATIONS - len(last)] + last


def _annotation(graded: Graded, finding: Finding) -> str:
    place: dict[str, object] = {}
    if location := finding.location:
        place["file"] = graded.folder / location["file"]
        if "cell" not in location:  # a cell's line is not a line of the file
            place["line"] = location["line"]
    title = f"{graded.document['assignment']}: {finding.title}"
    return command("error", finding.text(), title=title, **place)


def point_notices(documents: Sequence[Document]) -> list[str]:
    """The two annotations from which GitHub Classroom reads a grade."""
    score, most = (sum(document[key] for document in documents) for key in ("score", "max_score"))
    report = f'{{"totalPoints":{score:g},"maxPoints":{most:g}}}'
    return [
        command("notice", f"Points {points(score, most)}", title="Autograding complete"),
        command("notice", report, title="Autograding report"),
    ]


def reporter_input(documents: Sequence[Document]) -> str:
    """What autograding-grading-reporter takes. By group, as it must fit in one variable."""
    tests = [
        {
            "name": f"{document['assignment']}, {group.name}",
            "status": "pass" if group.passed else "fail",
            "score": group.score,
            "line_no": 0,
        }
        for document in documents
        for group in groups(document)
    ]
    result = {
        "version": 1,
        "status": "pass" if all(test["status"] == "pass" for test in tests) else "fail",
        "max_score": sum(document["max_score"] for document in documents),
        "tests": tests,
    }
    return base64.b64encode(json.dumps(result).encode("ascii")).decode("ascii")
