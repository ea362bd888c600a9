"""GitHub Actions and GitHub Classroom: workflow commands, and the reporter's input."""

import base64
import json
from collections.abc import Sequence
from pathlib import PurePosixPath

from grader.grading.document import Document
from grader.platforms.feedback import findings, groups, points

_MAX_MESSAGE = 4000


def command(name: str, message: str, **properties: object) -> str:
    """One line, whatever the text holds, so no text can start a command of its own."""

    def escaped(text: str, special: str) -> str:
        return "".join(f"%{ord(sign):02X}" if sign in special else sign for sign in text)

    pairs = [key + "=" + escaped(str(value), "%\r\n:,") for key, value in properties.items()]
    return f"::{name} {','.join(pairs)}::" + escaped(message[:_MAX_MESSAGE], "%\r\n")


def annotations(document: Document, folder: PurePosixPath) -> list[str]:
    """`folder` is where in the repository the graded file lies."""
    lines = []
    for finding in findings(document):
        place: dict[str, object] = {}
        if location := finding.location:
            place["file"] = folder / location["file"]
            if "cell" not in location:  # a cell's line is not a line of the file
                place["line"] = location["line"]
        title = f"{document['assignment']}: {finding.title}"
        lines.append(command("error", finding.text(), title=title, **place))
    return lines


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
