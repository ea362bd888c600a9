"""The comparisons that suites are written with. Each returns quietly or raises Mismatch."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, zip_longest
from typing import Any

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


def _list(labels: Sequence[str], limit: int = 40) -> str:
    return " ".join([*labels[:limit], *(["..."] if len(labels) > limit else [])]) or "(empty)"


def same_order(run: Run, expected: Run, verb: str = "expand") -> None:
    """The same states were expanded, in the same order. `verb` can also be "evaluate" or such."""
    wanted, got = expected.order, run.order
    step = _first_difference(wanted, got)
    if step is None:
        return
    done = f"{verb.removesuffix('e')}ed"
    when = f"After {verb.removesuffix('e')}ing {got[step - 1]}" if step else "At the start"
    again = " again" if step < len(got) and got[step] in got[:step] else ""
    if step == len(got):
        message = f"{when}, {wanted[step]} should be {done} next, but you stopped."
    elif step == len(wanted):
        message = f"{when}, the search is over, but you {done} {got[step]}{again}."
    else:
        message = (
            f"{when}, {wanted[step]} should be {done} next, but you {done} {got[step]}{again}."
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
        if run.traced and mismatch.step and len(wanted) < len(expected.order):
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

    def differ(kind: str, step: int, message: str) -> Mismatch:
        return Mismatch(message, kind=kind, whole=kind, step=step + 1, place=("order", step))

    seen: set[str] = set()
    for step, state in enumerate(run.order):
        if state not in f:
            message = f"You expanded {state}, whose f is above the best path's cost of {best:g}."
            raise differ("beyond", step, message)
        if state in seen:
            raise differ("again", step, f"You expanded {state} twice, though h is consistent.")
        if step and f[state] < f[before := run.order[step - 1]]:
            message = f"You expanded {before} (f {f[before]:g}) before {state} (f {f[state]:g})."
            raise differ("unsorted", step, message)
        seen.add(state)
    for state, value in f.items():
        if value < best and state not in seen:
            message = f"{state} has f {value:g}, below the best cost {best:g}: it must be expanded."
            raise differ("skipped", len(run.order) - 1, message)


def same_tables(run: Run, expected: Run, *, ordered: bool = False) -> None:
    """`trace` was given the same tables, pass by pass: by contents, unless `ordered`."""
    if not run.traced:
        message = "trace was never called, so your tables could not be seen."
        raise Mismatch(message, kind=BLIND, safe=True, early=bool(run.order))
    if run.trace_fault:
        message = f"trace could not read its arguments. {run.trace_fault}"
        raise Mismatch(message, kind=BLIND, place=("trace", 0), early=True)
    wanted, got = contents(expected, ordered), contents(run, ordered)
    step = _first_difference(wanted, got)
    if step is None:
        return
    yours = run.tables[step].tables if step < len(got) else None
    ours = expected.tables[step].tables if step < len(wanted) else None
    expanded = run.order[: run.tables[step].after] if yours is not None else []
    when = f"After expanding {expanded[-1]}" if expanded else "At the start"
    if yours is None:
        message = f"trace should see {len(wanted)} different passes, but it saw {len(got)}."
    elif ours is None:
        message = f"{when}, the search is over, but you traced another pass."
    else:
        faults = (_table_fault(name, ours[name], yours.get(name, []), ordered) for name in ours)
        message = f"{when}, {' and '.join(filter(None, faults)) or 'the tables differ'}."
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


def _tables_text(tables: dict[str, list[str]] | None) -> str:
    if tables is None:
        return "(no such pass)"
    return "; ".join(f"{name} {_list(table)}" for name, table in tables.items())


def _table_fault(name: str, wanted: list[str], got: list[str], ordered: bool) -> str:
    if ordered:
        return "" if wanted == got else f"{name} should be {_list(wanted)}, not {_list(got)}"
    lacking, extra = Counter(wanted) - Counter(got), Counter(got) - Counter(wanted)
    if name == "parent" and lacking:
        child, _, parent = min(lacking).partition("->")
        yours = [pointer.partition("->")[2] for pointer in got if pointer.startswith(f"{child}->")]
        return f"{child} should point to {parent}" + (f", not {yours[0]}" if yours else "")
    if repeated := sorted(entry for entry in extra if entry in wanted):
        times = got.count(repeated[0])
        return f"{name} holds {repeated[0]} {'twice' if times == 2 else f'{times} times'}"
    faults = [f"lacks {_list(sorted(lacking), 5)}"] if lacking else []
    faults += [f"should not hold {_list(sorted(extra), 5)}"] if extra else []
    return f"{name} {' and '.join(faults)}" if faults else ""


def searched_everything(run: Run, expected: Run) -> None:
    """There is no solution, and the function found that out: giving up at once earns nothing."""
    if run.result is not None:
        message = f"The search should fail and return None, but you returned {show(run.result)}."
        raise Mismatch(message, kind="not None", whole="not None")
    if not set(expected.order) <= set(run.order):
        message = "None is the right answer, but you gave up before the search was complete."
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

    def text(path: Sequence[State]) -> str:
        return _list([problem.label(state) for state in path], 12)

    def differ(kind: str, message: str, actual: str = show(run.result)) -> Mismatch:
        # When the start is a goal, every way of missing that is the same mistake.
        kind, whole = (kind, (kind, actual)) if len(wanted) > 1 else ("start", "start")
        ours = f"{text(wanted)}, cost {wanted_cost:g}"
        return Mismatch(message, kind=kind, whole=whole, expected=ours, actual=actual)

    match run.result:
        case None:
            raise differ("none", f"You returned None, but there is a path: {text(wanted)}.")
        case [[_, *_] as path, cost] if is_number(cost):
            pass
        case _:
            shape = "(path, cost): the states from the start to a goal, then a number"
            raise differ("shape", f"Return {shape}. You returned {show(run.result)}.")
    true_cost = _walk(path, problem)
    if isinstance(true_cost, str):
        raise differ(true_cost[:12], true_cost)
    yours = f"{text(path)}, cost {cost:g}"
    if not math.isclose(cost, true_cost, abs_tol=1e-9):
        message = f"Your path {text(path)} costs {true_cost:g}, but you reported {cost:g}."
        raise differ("reported", message, yours)
    if not math.isclose(cost, wanted_cost, abs_tol=1e-9):
        ours = "the best is" if best == wanted_cost else f"the expected one, {text(wanted)}, costs"
        raise differ("other", f"Your path costs {cost:g}; {ours} {wanted_cost:g}.", yours)
    if not ties and list(path) != list(wanted):
        raise differ("other", f"Your path is {text(path)}; it should be {text(wanted)}.", yours)
    if len(wanted) == 1 and not run.tested_goal:
        raise differ("guess", "You returned the start without testing whether it is a goal.")
    return None


def _walk(path: Sequence[Any], problem: Problem) -> float | str:
    """The path's true cost, or what is wrong with it."""
    if path[0] != problem.start:
        if path[-1] == problem.start:
            return "Backwards: your path ends at the start. It should begin there."
        return f"A path begins with the start, {problem.start!r}; yours with {show(path[0])}."
    here, total = problem.start, 0.0
    for state in path[1:]:
        steps = [(cost, child) for _, child, cost in problem.successors(here) if child == state]
        if not steps:
            return f"No step leads from {here!r} to {show(state)}, but your path takes one."
        cost, here = min(steps)
        total += cost
    if not problem.is_goal(here):
        return f"Your path ends at {problem.label(here)}, which is not a goal."
    return total
