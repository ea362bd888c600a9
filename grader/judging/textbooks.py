"""Recognising code that is right by another textbook than the course's."""

import hashlib
from collections.abc import Mapping

from grader.messages import N_
from grader.model.case import Case
from grader.model.key import Key
from grader.model.run import Run

TEXTBOOKS = {
    "nilsson": N_("Nilsson's Principles of Artificial Intelligence"),
    "aima": N_("Russell and Norvig's Artificial Intelligence: A Modern Approach"),
    "cs188": N_("Berkeley's CS 188"),
}


def gist(cases: list[Case], runs: Mapping[str, Run]) -> str:
    """Equal for functions that expand alike and answer alike, wherever there is no tie."""

    def plain(result: object) -> object:
        match result:
            case [[*path], int() | float() as cost]:
                return path, float(cost)
        return result

    own = [runs[case.name] for case in cases if not case.has_ties]
    seen = [(run.cause, run.order, plain(run.result)) for run in own]
    return hashlib.sha256(ascii(seen).encode()).hexdigest()[:16]


def textbook_of(key: Key, function: str, runs: Mapping[str, Run]) -> str | None:
    """The book whose version the function follows on every case."""
    if not (books := key.textbooks.get(function)):
        return None
    own = gist(key.cases_of(function), runs)
    return next((book for book, version in books.items() if own in version.gists), None)
