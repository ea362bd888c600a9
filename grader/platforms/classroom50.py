"""Classroom 50's result.json, which takes whole numbers only."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from grader.errors import KitError
from grader.grading.document import Document
from grader.messages import _
from grader.platforms.feedback import groups

_REQUIRED = ("CLASSROOM", "ASSIGNMENT", "SUBMISSION_TAG", "COMMIT_URL", "RELEASE_URL")


def result(document: Document, environment: Mapping[str, str]) -> dict[str, Any]:
    if unset := [name for name in _REQUIRED if not environment.get(name)]:
        raise KitError(
            _(
                "Classroom 50's runner sets {names}, but here they are not set",
                names=", ".join(unset),
            )
        )
    rows, most = groups(document), document["max_score"]
    # Halves round up, but only full marks are shown as full marks.
    total = min(int(document["score"] + 0.5), most - (document["score"] < most))
    maxima = _whole(most, [row.max_score for row in rows], [most] * len(rows))
    earned = [
        row.score * maximum / row.max_score if row.max_score else 0
        for row, maximum in zip(rows, maxima, strict=True)
    ]
    scores = _whole(total, earned, maxima)
    return {
        "schema": "classroom50/result/v1",
        "classroom": environment["CLASSROOM"],
        "assignment": environment["ASSIGNMENT"],
        "assignment_type": environment.get("ASSIGNMENT_TYPE") or "individual",
        "owner": environment.get("OWNER") or environment.get("USERNAME", ""),
        "submission": environment["SUBMISSION_TAG"],
        "commit": environment["COMMIT_URL"],
        "release": environment["RELEASE_URL"],
        "review": environment.get("REVIEW_URL") or environment["COMMIT_URL"],
        "datetime": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "score": total,
        "max-score": most,
        "tests": [
            {"test-name": row.name, "passed": row.passed, "score": score, "max-score": maximum}
            for row, score, maximum in zip(rows, scores, maxima, strict=True)
        ],
    }


def _whole(total: int, shares: Sequence[float], caps: Sequence[int]) -> list[int]:
    """Whole numbers near the shares that add up to the total: largest remainders get the rest."""
    whole = [0] * len(shares)
    for _point in range(total):
        with_room = (n for n, cap in enumerate(caps) if whole[n] < cap)
        whole[max(with_room, key=lambda n: shares[n] - whole[n])] += 1
    return whole
