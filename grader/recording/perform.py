"""Running one case and reporting what happened. Answer keys are made by this same code."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import Any

from grader import messages
from grader.model.values import TooLarge, decode, encode
from grader.recording.journal import Journal
from grader.recording.watch import Place, Stop, Watch

Function = Callable[..., Any]
MAX_DETAIL = 500


class InputRequested(EOFError):
    """Stands in for the keyboard, which a graded program does not have."""


_CAUSES: dict[type[BaseException], str] = {
    InputRequested: "input",
    SystemExit: "exit",
    KeyboardInterrupt: "interrupt",
    RecursionError: "recursion",
    MemoryError: "memory",
    NotImplementedError: "unwritten",
    TooLarge: "oversized",
}


def call_plainly(function: Function, watch: Watch, **inputs: Any) -> Any:
    """The driver of a function that has none of its own: the inputs are its arguments."""
    return function(*inputs.values())


def explain(error: BaseException) -> tuple[str, str]:
    """The cause, from a fixed list, and the detail, which is the student's text."""
    if isinstance(error, Stop):
        return error.cause, ""
    for kind, cause in _CAUSES.items():
        if isinstance(error, kind):
            return cause, ""
    try:
        text = str(error)[:MAX_DETAIL]
    except Exception:
        text = ""
    return "exception", f"{type(error).__name__}: {text}" if text else type(error).__name__


def frames(error: BaseException) -> list[Place]:
    """Where the error passed through, innermost first."""
    places = []
    link = error.__traceback__
    while link is not None:
        places.append((link.tb_frame.f_code.co_filename, link.tb_lineno or 0))
        link = link.tb_next
    return places[::-1]


def perform(
    load: Callable[[], Function],
    driver: Function,
    inputs: Callable[[], dict[str, Any]],
    before: dict[str, Any] | None,
    budget: int,
    keeps_tables: bool,
    exact: bool = False,
    switches: dict[str, str] | None = None,
    followed: dict[str, Any] | None = None,
) -> dict[str, Any]:
    """Calls a freshly loaded function. Given `before`, checks that it forgets an earlier call."""
    watch = partial(Watch, budget, switches=switches)
    first = watch(keeps_tables or followed is not None, exact=exact)
    if followed is not None:
        first.journal = Journal(first.entries, decode(followed.get("call")))
    run = _call(load(), driver, inputs(), first)
    if before is not None and not run["cause"]:
        function = load()
        _call(function, driver, before, watch(False, "other"))
        for _ in range(2):  # the second time, it also follows a call that was just like it
            again = _call(function, driver, inputs(), watch(keeps_tables, "again"))
            if _gist(again) != _gist(run):
                return again | {"kept_state": True}
    return run


def _gist(run: dict[str, Any]) -> list[Any]:
    """A set of node objects comes in another order on every call, which means nothing."""
    tables = [(after, list(map(sorted, shot.values()))) for after, shot in run["tables"]]
    return [run["cause"], run["order"], tables, run["result"]]


def _call(
    function: Function, driver: Function, inputs: dict[str, Any], watch: Watch
) -> dict[str, Any]:
    result, cause, detail = None, "", ""
    try:
        with watch.journal.following() if watch.journal else nullcontext():
            result = encode(driver(function, watch, **inputs))
    except BaseException as error:
        cause, detail = explain(error)
        watch.places["end"] = frames(error)[:50]
    return report(watch, result, cause, detail)


def report(watch: Watch, result: Any, cause: str, detail: str = "") -> dict[str, Any]:
    if watch.over_budget:  # whether or not the student's code caught it
        result, cause, detail = None, "budget", ""
    return {
        "cause": cause,
        "detail": detail,
        "order": [] if watch.turn == "other" else watch.order,
        "tables": [list(snapshot) for snapshot in watch.tables],
        "result": result,
        "notes": encode(watch.notes),
        "calls": max(watch.calls, watch.trace_calls),
        "tested_goal": watch.goal_tests > 0,
        "traced": watch.trace_calls > 0,
        "trace_fault": messages.to_json(watch.trace_fault),
        "kept_state": watch.turn == "again" and bool(cause),
        "places": watch.places,
    } | ({"journal": watch.journal.to_json()} if watch.journal else {})
