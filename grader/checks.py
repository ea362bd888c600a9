"""The comparisons that suites are written with. Each returns quietly or raises Mismatch."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, zip_longest
from typing import Any

from grader.messages import Message, Text, joined
from grader.model.run import Run
from grader.model.values import is_number, show
from grader.model.verdict import BLIND, Mismatch
from grader.problems import Problem, State

__all__ = [
    "Mismatch",
    "best_first_order",
    "is_number",
    "same_order",
    "same_path",
    "same_tables",
    "same_visits",
    "searched_everything",
    "show",
]


def _first_difference(wanted: Sequence[Any], got: Sequence[Any]) -> int | None:
    return next((i for i, (a, b) in enumerate(zip_longest(wanted, got)) if a != b), None)


def _list(labels: Sequence[str], limit: int = 40) -> Text:
    shown = " ".join([*labels[:limit], *(["..."] if len(labels) > limit else [])])
    return shown or Message("list.empty", "(empty)")


# For each verb: when the runs part, then the three ways in which they can.
_WORDING = {
    "expand": (
        Message("order.after", "After expanding {node}"),
        Message("order.stopped", "{when}, {wanted} should be expanded next, but you stopped."),
        Message(
            "order.went-on", "{when}, nothing more should be expanded, but you expanded {got}."
        ),
        Message("order.other", "{when}, {wanted} should be expanded next, but you expanded {got}."),
    ),
    "evaluate": (
        Message("leaves.after", "After evaluating {node}"),
        Message("leaves.stopped", "{when}, {wanted} should be evaluated next, but you stopped."),
        Message(
            "leaves.went-on", "{when}, nothing more should be evaluated, but you evaluated {got}."
        ),
        Message(
            "leaves.other", "{when}, {wanted} should be evaluated next, but you evaluated {got}."
        ),
    ),
}
_ANY_VERB = (
    Message("steps.after", "After {node}"),
    Message("steps.stopped", "{when}, {wanted} should come next, but you stopped."),
    Message("steps.went-on", "{when}, the search is over, but you went on to {got}."),
    Message("steps.other", "{when}, {wanted} should come next, but you went on to {got}."),
)
_AT_THE_START = Message("when.start", "At the start")


def same_order(run: Run, expected: Run, verb: str = "expand") -> None:
    """The same states were expanded, in the same order. `verb` can also be "evaluate" or such."""
    wanted, got = expected.order, run.order
    step = _first_difference(wanted, got)
    if step is None:
        return
    after, stopped, went_on, other = _WORDING.get(verb, _ANY_VERB)
    yours: Text = "".join(got[step : step + 1])
    if yours in got[:step]:
        yours = Message("order.again", "{node} again", node=yours)
    message = (stopped if step == len(got) else went_on if step == len(wanted) else other).given(
        when=after.given(node=got[step - 1]) if step else _AT_THE_START,
        wanted="".join(wanted[step : step + 1]),
        got=yours,
    )
    first = max(0, step - 20)
    raise Mismatch(
        message,
        kind=(step, got[step : step + 1]),
        whole=got[: len(wanted) + 3],
        step=step + 1,
        expected=_list(wanted[first:]),
        actual=_list(got[first:]),
        place=("order", min(step, len(got) - 1)),
        early=step < len(got),
    )


def same_visits(run: Run, expected: Run, problem: Problem) -> None:
    """`same_order` for a search that may expand the start again, or one state twice running.

    An immediate repeat counts once, and a last walk along the returned path is forgiven.
    """

    def merged(order: list[str]) -> list[str]:
        return [label for label, _ in groupby(order)]

    wanted, got = merged(expected.order), merged(run.order)
    with suppress(TypeError, ValueError, LookupError):  # the result may be anything
        walk = [problem.label(state) for state in run.result[0][:-1]]
        if got in (merged(wanted + walk), merged(wanted + walk[::-1])):
            return
    try:
        same_order(replace(run, order=got), replace(expected, order=wanted))
    except Mismatch as mismatch:
        kept = [i for i, label in enumerate(run.order) if run.order[i - 1 : i] != [label]]
        if kept:  # point at the call in the order as it was recorded
            mismatch.place = "order", kept[mismatch.place[1]]
        if mismatch.step and len(wanted) < len(expected.order):
            try:  # the student's table of passes shows the repeats, so the words must too
                same_order(run, expected)
            except Mismatch as exact:
                if exact.step and len(merged(expected.order[: exact.step])) >= mismatch.step - 1:
                    exact.kind, exact.whole = mismatch.kind, mismatch.whole
                    exact.early = mismatch.early
                    raise exact from None
        raise


def best_first_order(run: Run, f: Mapping[str, float], best: float) -> None:
    """What A* does under every tie-break, given a consistent h. `f` has all states up to `best`."""

    def differ(kind: str, step: int, message: Message, **values: object) -> Mismatch:
        message = message.given(best=best, **values)
        return Mismatch(message, kind=kind, whole=kind, step=step + 1, place=("order", step))

    seen: set[str] = set()
    for step, state in enumerate(run.order):
        if state not in f:
            message = Message(
                "contour.beyond",
                "You expanded {node}, whose f is above the best path's cost of {best}.",
            )
            raise differ("beyond", step, message, node=state)
        if state in seen:
            message = Message("contour.again", "You expanded {node} twice, though h is consistent.")
            raise differ("again", step, message, node=state)
        if step and f[state] < f[before := run.order[step - 1]]:
            message = Message(
                "contour.unsorted", "You expanded {first} (f {high}) before {node} (f {low})."
            )
            values = {"first": before, "high": f[before], "node": state, "low": f[state]}
            raise differ("unsorted", step, message, **values)
        seen.add(state)
    for state, value in f.items():
        if value < best and state not in seen:
            message = Message(
                "contour.skipped",
                "{node} has f {f}, below the best cost {best}: it must be expanded.",
            )
            raise differ("skipped", len(run.order) - 1, message, node=state, f=value)


def same_tables(run: Run, expected: Run, *, ordered: bool = False) -> None:
    """`trace` was given the same tables, pass by pass: by contents, unless `ordered`."""
    if not run.traced:
        message = Message(
            "tables.unseen", "trace was never called, so your tables could not be seen."
        )
        raise Mismatch(message, kind=BLIND, safe=True, early=bool(run.order))
    if run.trace_fault:
        message = Message(
            "tables.unread", "trace could not read its arguments. {why}", why=run.trace_fault
        )
        raise Mismatch(message, kind=BLIND, place=("trace", 0), early=True)
    wanted, got = contents(expected, ordered), contents(run, ordered)
    step = _first_difference(wanted, got)
    if step is None:
        return
    yours = run.tables[step].tables if step < len(got) else None
    ours = expected.tables[step].tables if step < len(wanted) else None
    expanded = run.order[: run.tables[step].after] if yours is not None else []
    when = _WORDING["expand"][0].given(node=expanded[-1]) if expanded else _AT_THE_START
    if yours is None:
        message = Message(
            "tables.too-few",
            "trace should see {wanted} different passes, but it saw {got}.",
            wanted=len(wanted),
            got=len(got),
        )
    elif ours is None:
        message = Message(
            "tables.too-many", "{when}, the search is over, but you traced another pass.", when=when
        )
    else:
        faults = (_table_fault(name, ours[name], yours.get(name, []), ordered) for name in ours)
        fault = _all_of(faults) or Message("tables.differ", "the tables differ")
        message = Message("tables.wrong", "{when}, {fault}.", when=when, fault=fault)
    raise Mismatch(
        message,
        kind=(step, got[step : step + 1]),
        whole=got[: len(wanted) + 2],
        step=step + 1,
        expected=_tables_text(ours),
        actual=_tables_text(yours),
        place=("tables", min(step, len(got) - 1)),
        early=yours is not None,
    )


def contents(run: Run, ordered: bool = False) -> list[list[list[str]]]:
    return [[t if ordered else sorted(t) for t in shot.tables.values()] for shot in run.tables]


def _tables_text(tables: dict[str, list[str]] | None) -> Text:
    if tables is None:
        return Message("tables.no-pass", "(no such pass)")
    return joined((joined([name, _list(table)]) for name, table in list(tables.items())[:8]), "; ")


def _all_of(faults: Iterable[Text]) -> Text:
    whole: Text = ""
    for fault in filter(None, faults):
        whole = (
            Message("both", "{first} and {second}", first=whole, second=fault) if whole else fault
        )
    return whole


def _table_fault(name: str, wanted: list[str], got: list[str], ordered: bool) -> Text:
    if ordered:
        message = Message("table.other", "{table} should be {wanted}, not {got}", table=name)
        return "" if wanted == got else message.given(wanted=_list(wanted), got=_list(got))
    lacking, extra = Counter(wanted) - Counter(got), Counter(got) - Counter(wanted)
    if name == "parent" and lacking:
        child, _, parent = min(lacking).partition("->")
        yours = [pointer.partition("->")[2] for pointer in got if pointer.startswith(f"{child}->")]
        message = Message("pointer.missing", "{node} should point to {parent}")
        if yours:
            message = Message("pointer.other", "{node} should point to {parent}, not {got}")
        return message.given(node=child, parent=parent, got="".join(yours[:1]))
    if repeated := sorted(entry for entry in extra if entry in wanted):
        message = Message("table.repeats", "{table} holds {node} {times} times")
        if (times := got.count(repeated[0])) == 2:
            message = Message("table.twice", "{table} holds {node} twice")
        return message.given(table=name, node=repeated[0], times=times)
    if lacking and extra:
        message = Message("table.both", "{table} lacks {lacking} and should not hold {extra}")
    elif lacking:
        message = Message("table.lacks", "{table} lacks {lacking}")
    elif extra:
        message = Message("table.extra", "{table} should not hold {extra}")
    else:
        return ""
    return message.given(
        table=name, lacking=_list(sorted(lacking), 5), extra=_list(sorted(extra), 5)
    )


def searched_everything(run: Run, expected: Run) -> None:
    """There is no solution, and the function found that out: giving up at once earns nothing."""
    if run.result is not None:
        message = Message(
            "path.not-none",
            "The search should fail and return None, but you returned {got}.",
            got=show(run.result),
        )
        raise Mismatch(message, kind="not None", whole="not None")
    if not set(expected.order) <= set(run.order):
        message = Message(
            "path.gave-up",
            "None is the right answer, but you gave up before the search was complete.",
        )
        raise Mismatch(message, safe=True)


def same_path(
    run: Run, expected: Run, problem: Problem, *, ties: bool = False, best: float | None = None
) -> None:
    """The result is a legal `(path, cost)` that agrees with the reference's.

    With `ties`, any path of the same cost will do. `best` is the optimal cost, for the message.
    """
    if expected.result is None:
        return searched_everything(run, expected)
    wanted, wanted_cost = expected.result

    def text(path: Sequence[State]) -> Text:
        return _list([problem.label(state) for state in path], 12)

    def solution(path: Sequence[State], cost: float) -> Message:
        return Message("path.with-cost", "{path}, cost {cost}", path=text(path), cost=cost)

    returned = show(run.result)

    def differ(kind: str, message: Message, actual: Text = returned) -> Mismatch:
        # When the start is a goal, every way of missing that is the same mistake.
        kind, whole = (kind, (kind, actual)) if len(wanted) > 1 else ("start", "start")
        ours = solution(wanted, wanted_cost)
        return Mismatch(message, kind=kind, whole=whole, expected=ours, actual=actual)

    match run.result:
        case None:
            message = Message("path.none", "You returned None, but there is a path: {wanted}.")
            raise differ("none", message.given(wanted=text(wanted)))
        case [[_, *_] as path, cost] if is_number(cost):
            pass
        case _:
            message = Message(
                "path.shape",
                "Return (path, cost): the states from the start to a goal, then a number. "
                "You returned {got}.",
            )
            raise differ("shape", message.given(got=show(run.result)))
    true_cost = _walk(path, problem)
    if isinstance(true_cost, Message):
        raise differ(true_cost.id, true_cost)
    yours = solution(path, cost)
    if not math.isclose(cost, true_cost, abs_tol=1e-9):
        message = Message(
            "path.reported", "Your path {path} costs {true}, but you reported {cost}."
        )
        raise differ("reported", message.given(path=text(path), true=true_cost, cost=cost), yours)
    if not math.isclose(cost, wanted_cost, abs_tol=1e-9):
        message = Message("path.dearer", "Your path costs {cost}; the best is {wanted_cost}.")
        if best != wanted_cost:
            message = Message(
                "path.other-cost",
                "Your path costs {cost}; the expected one, {wanted}, costs {wanted_cost}.",
            )
        message = message.given(cost=cost, wanted=text(wanted), wanted_cost=wanted_cost)
        raise differ("other", message, yours)
    if not ties and list(path) != list(wanted):
        message = Message("path.other", "Your path is {path}; it should be {wanted}.")
        raise differ("other", message.given(path=text(path), wanted=text(wanted)), yours)
    if len(wanted) == 1 and not run.tested_goal:
        message = Message(
            "path.guess", "You returned the start without testing whether it is a goal."
        )
        raise differ("guess", message)
    return None


def _walk(path: Sequence[Any], problem: Problem) -> float | Message:
    """The path's true cost, or what is wrong with it."""
    if path[0] != problem.start:
        if path[-1] == problem.start:
            return Message(
                "path.backwards", "Backwards: your path ends at the start. It should begin there."
            )
        message = Message("path.start", "A path begins with the start, {start}; yours with {got}.")
        return message.given(start=repr(problem.start), got=show(path[0]))
    here, total = problem.start, 0.0
    for state in path[1:]:
        steps = [(cost, child) for _, child, cost in problem.successors(here) if child == state]
        if not steps:
            message = Message(
                "path.jump", "No step leads from {here} to {there}, but your path takes one."
            )
            is_like = type(state) is type(here)  # otherwise its form may be the mistake
            names = map(problem.label if is_like else show, (here, state))
            return message.given(here=next(names)[:300], there=next(names)[:300])
        cost, here = min(steps)
        total += cost
    if not problem.is_goal(here):
        message = Message("path.short", "Your path ends at {node}, which is not a goal.")
        return message.given(node=problem.label(here))
    return total
