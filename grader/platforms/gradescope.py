"""Gradescope's results.json."""

from typing import Any

from grader.grading.document import Document
from grader.platforms.feedback import explain, findings


def results(document: Document) -> dict[str, Any]:
    notes = [f"{finding.title}\n{finding.text()}" for finding in findings(document)]
    notes += [f"Warning: {warning}" for warning in document["warnings"]]
    return {
        "score": document["score"],
        "output": "\n\n".join(notes) or "Nothing to report.",
        # The default for `output` renders HTML, and the text can quote the student's.
        "output_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": {key: document[key] for key in ("status", "seed", "protections")},
        "tests": [
            {
                "name": test["name"],
                "score": test["score"],
                "max_score": test["max_score"],
                "status": "passed" if test["outcome"] == "passed" else "failed",
                "output": explain(test),
                "visibility": "after_published" if test["hidden"] else "visible",
            }
            for test in document["tests"]
        ],
    }
