"""Gradescope's results.json."""

from typing import Any

from grader.grading.document import Document
from grader.messages import _
from grader.platforms.feedback import cut_short, explain, findings


def results(document: Document) -> dict[str, Any]:
    # The top-level output shows at once, so it is made from the public tests alone.
    public = findings(document, lambda test: not test["hidden"])
    notes = [f"{finding.title}\n{finding.text()}" for finding in public]
    notes += [_("Warning: {text}", text=warning) for warning in document["warnings"]]
    return {
        "score": document["score"],
        "output": "\n\n".join(notes) or _("Every public test passed."),
        # The default for `output` renders HTML, and the text can quote the student's.
        "output_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": {key: document[key] for key in ("status", "seed", "protections")}
        | {"cut_short": cut_short(document)},
        "tests": [
            {
                "name": test["name"],
                "score": test["score"],
                "max_score": test["max_score"],
                "status": "passed" if test["outcome"] == "passed" else "failed",
                "output": "\n\n".join([explain(test), *_held_back(document, test)]),
                "visibility": "after_published" if test["hidden"] else "visible",
            }
            for test in document["tests"]
        ],
    }


def _held_back(document: Document, test: dict[str, Any]) -> list[str]:
    """A diagnosis that no public case shows comes out with the hidden tests that it explains."""
    return [
        f"{diagnosis['title']}\n{diagnosis['hint']}"
        for diagnosis in document["diagnoses"]
        if test["hidden"] and not diagnosis["case"] and test["name"] in diagnosis["tests"]
    ]
