"""What a test concluded about a run, and the signature by which failures are recognised."""

import zlib
from dataclasses import dataclass
from traceback import walk_tb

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
    """

    def __init__(
        self,
        message: str,
        *,
        kind: object = None,
        whole: object = None,
        step: int | None = None,
        expected: str | None = None,
        actual: str | None = None,
        place: tuple[str, int] = ("definition", 0),
        safe: bool = False,
        early: bool = False,
    ) -> None:
        super().__init__(message)
        self.kind = message if kind is None else kind
        self.whole = message if whole is None else whole
        self.step, self.expected, self.actual = step, expected, actual
        self.place, self.safe, self.early = place, safe, early


@dataclass(frozen=True)
class Verdict:
    sign: str
    message: str = ""
    safe_message: str = ""
    step: int | None = None
    expected: str | None = None
    actual: str | None = None
    place: tuple[str, int] = ("definition", 0)

    @property
    def passed(self) -> bool:
        return self.sign == PASSED


_remarks: list[str] = []  # of the test that is running


def remark(text: str) -> None:
    """Something to tell the student if this test passes. A hidden test's remarks are not shown."""
    _remarks.append(text)


def conclude(function: str, run: Run, error: BaseException | None) -> Verdict:
    """The verdict of a test that raised `error`, or nothing. No unfinished run passes."""
    said, _remarks[:] = " ".join(_remarks), []
    if error is None and run.returned:
        return Verdict(PASSED, scrub(said, 2000))
    if run.cause == "absent":
        return Verdict(BLIND, run.detail, run.detail)
    if not run.returned:
        fault, safe_fault = run.fault(), f"Your {function} {run.fault(hidden=True)}."
        if not (isinstance(error, Mismatch) and error.early):
            blind = run.cause == "skipped" or run.kept_state
            sign = BLIND if blind else STOPPED
            return Verdict(sign, f"Your {function} {fault}.", safe_fault, place=("end", 0))
    if not isinstance(error, Mismatch):
        error = _as_mismatch(error, run)
    message = scrub(str(error), 2000)
    safe = message if error.safe else ""
    sign = _sign(error.kind, error.whole if run.returned else "stopped")
    if not run.returned:
        message, safe = f"{message} Later, your {function} {fault}.", safe_fault
    if run.kept_state:
        note = "On its own this case runs differently: something is left over from an earlier call."
        message, safe = f"{message} {note}", note
    if error.kind == BLIND or run.kept_state:
        sign = BLIND
    return Verdict(sign, message, safe, error.step, error.expected, error.actual, error.place)


def _as_mismatch(error: BaseException | None, run: Run) -> Mismatch:
    """An ordinary assertion is known by its line in the suite."""
    lines = [
        line
        for frame, line in walk_tb(error.__traceback__ if error else None)
        if frame.f_code.co_name.startswith("test_")
    ]
    # After the author's message, pytest adds its own account of the assertion.
    text = str(error).partition("\nassert ")[0] or "An assertion of the suite failed."
    if isinstance(error, Exception) and not isinstance(error, AssertionError):
        text = f"The result, {repr(run.result)[:200]}, could not be checked: {error!r}"
    return Mismatch(text, kind=lines[:1], whole=run.data.get("result"))
