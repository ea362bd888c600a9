"""What a test concluded about a run, and the signature by which failures are recognised."""

import zlib
from dataclasses import dataclass
from functools import partial
from traceback import walk_tb
from typing import Any

from grader import messages
from grader.messages import Message, Text, joined
from grader.model.run import Run, scrub


def _sign(kind: object, whole: object) -> str:
    return ".".join(f"{zlib.crc32(ascii(part).encode()):08x}" for part in (kind, whole))


PASSED = ""
STOPPED = _sign("stopped", "stopped")  # it did not return, and had done nothing wrong by then
BLIND = "?"  # a failure that says nothing about the search, so diagnosis ignores it


class Mismatch(AssertionError):
    """Raised by a test to say what differs.

    `kind` identifies the first difference, and `whole` the behaviour in full: two submissions
    with the same misconception agree on them. Both default to the message. A `safe` message
    holds nothing of the case, so it may be shown for a hidden one. `early` marks a difference
    that is there whatever went wrong later. `place` picks the student's line from `Run.places`.
    `mistake` is the id of a misconception that this difference singles out. `exhibit` is JSON
    that tells a replay what the message is about: a "call", an "item", a "route" or "odds".
    """

    def __init__(
        self,
        message: Text,
        *,
        kind: object = None,
        whole: object = None,
        step: int | None = None,
        expected: Text | None = None,
        actual: Text | None = None,
        place: tuple[str, int] = ("definition", 0),
        safe: bool = False,
        early: bool = False,
        mistake: str = "",
        exhibit: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.kind = message if kind is None else kind
        self.whole = message if whole is None else whole
        self.step, self.expected, self.actual = step, expected, actual
        self.place, self.safe, self.early, self.mistake = place, safe, early, mistake
        self.exhibit = exhibit


@dataclass(frozen=True)
class Verdict:
    sign: str
    difference: Text = ""  # or, on a pass, a remark
    ending: Text = ""  # why the call did not return, if it did not
    safe_message: Text = ""  # what may be said of a hidden case
    step: int | None = None
    expected: Text | None = None
    actual: Text | None = None
    place: tuple[str, int] = ("definition", 0)
    mistake: str = ""
    exhibit: dict[str, Any] | None = None
    figure: int = 0  # see `remark`

    @property
    def passed(self) -> bool:
        return self.sign == PASSED

    @property
    def message(self) -> str:
        """In words, for showing."""
        return scrub(str(joined([self.difference, self.ending])), 2000)

    def to_json(self) -> dict[str, Any]:
        texts = {name: getattr(self, name) for name in _TEXTS}
        return vars(self) | {name: it and messages.to_json(it) for name, it in texts.items()}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Verdict":
        read = partial(messages.from_json, depth=99, parts=999)  # our own suite wrote them
        texts: dict[str, Any] = {name: data[name] and read(data[name]) for name in _TEXTS}
        return cls(**data | texts)


_TEXTS = "difference", "ending", "safe_message", "expected", "actual"


_remarks: list[tuple[Text, int]] = []  # of the test that is running


def remark(text: Text, figure: int = 0) -> None:
    """Something to tell the student if this test passes. A hidden test's remarks are not shown.

    Staff see the class ranked by `figure`, lowest first.
    """
    _remarks.append((text, figure))


def conclude(function: str, run: Run, error: BaseException | None) -> Verdict:
    """The verdict of a test that raised `error`, or nothing. No unfinished run passes."""
    said, _remarks[:] = list(_remarks), []
    if error is None and run.returned:
        figure = max((it for _text, it in said), default=0)
        return Verdict(PASSED, joined(text for text, _it in said), figure=figure)
    if run.cause == "absent":
        return Verdict(BLIND, "", run.reason, run.reason)
    if not run.returned:
        ended = Message("run.ended", "Your {function} {fault}.", function=function)
        safe_ending = ended.given(fault=run.fault(hidden=True))
        if not (isinstance(error, Mismatch) and error.early):
            sign = BLIND if run.cause == "skipped" or run.kept_state else STOPPED
            return Verdict(sign, "", ended.given(fault=run.fault()), safe_ending, place=("end", 0))
    if not isinstance(error, Mismatch):
        error = _as_mismatch(error, run)
    difference = error.message
    ending: Text = ""
    safe = difference if error.safe else ""
    sign = _sign(error.kind, error.whole if run.returned else "stopped")
    if not run.returned:
        later = Message("run.ended-later", "Later, your {function} {fault}.", function=function)
        ending, safe = later.given(fault=run.fault()), safe_ending
    if run.kept_state:
        safe = Message(
            "run.kept-state",
            "On its own this case runs differently: something is left over from an earlier call.",
        )
        difference = joined([difference, safe])
    if error.kind == BLIND or run.kept_state:
        sign = BLIND
    details = error.step, error.expected, error.actual, error.place, error.mistake
    return Verdict(sign, difference, ending, safe, *details, error.exhibit)


def _as_mismatch(error: BaseException | None, run: Run) -> Mismatch:
    """An ordinary assertion is known by its line in the suite."""
    lines = [
        line
        for frame, line in walk_tb(error.__traceback__ if error else None)
        if frame.f_code.co_name.startswith("test_")
    ]
    # After the author's message, pytest adds its own account of the assertion.
    text: Text = str(error).partition("\nassert ")[0]
    text = text or Message("suite.assertion", "An assertion of the suite failed.")
    if isinstance(error, Exception) and not isinstance(error, AssertionError):
        text = Message(
            "suite.unchecked",
            "The result, {result}, could not be checked: {error}",
            result=repr(run.result)[:200],
            error=repr(error),
        )
    return Mismatch(text, kind=lines[:1], whole=run.data.get("result"))
