"""What the page's script needs to replay a case: a picture, and each run's steps."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

from grader.messages import _
from grader.model.case import Case
from grader.model.passes import Step, first_difference, path_of, steps_of, without_tables
from grader.model.run import Run, Snapshot
from grader.model.values import is_number
from grader.model.verdict import Verdict
from grader.problems import Queens, SlidingPuzzle
from grader.problems.games import TicTacToe
from grader.problems.landscapes import NQueens
from grader.report.pages import svg
from grader.report.pictures import drawing_of
from grader.report.results import result_text
from grader.report.table import verb_for

ROOM = 540, 420  # for a picture, in CSS pixels
MAX_STEPS = 400
MAX_ENTRIES = 200  # of one table
MAX_LISTED = 300_000  # characters in all of a run's tables
CONTEXT = 12  # steps that are kept beyond the expected run's end, or before a late difference
Json = dict[str, Any]


def scene(case: Case, pointers: str) -> Json:
    """The part that is the same for every run."""
    found: Json = {"name": case.name, "kind": case.kind, "lines": case.describe()}
    found |= {"pointers": pointers, "verb": verb_for(case)}
    match case.inputs.get("problem"):
        case Queens() as queens:
            return found | {"queens": queens.size, "blocked": queens.blocked}
        case NQueens() as board:
            return found | {"queens": board.size, "blocked": []}
        case SlidingPuzzle() as puzzle:
            return found | {"puzzle": [puzzle.label(puzzle.start), puzzle.label(puzzle.goal)]}
        case TicTacToe() as game:
            return found | {"noughts": game.start}
    drawing = drawing_of(case.inputs, ROOM)
    return found | {"svg": svg(drawing)} if drawing else found


def lecture(case: Case, run: Run, pointers: str) -> Json:
    """One right run, from its beginning."""
    steps = steps_of(_window(run, 0, MAX_STEPS), case.problem, pointers)
    sides = [_side(_("The run"), case, run, steps, cut=len(run.order) > MAX_STEPS)]
    return {"sides": sides, "opens": 0, "differs": None, "skipped": 0, "messages": []}


def comparison(
    case: Case, expected: Run, run: Run, failed: Sequence[Verdict], pointers: str
) -> Json:
    """The student's run beside the expected one, and the step at which to open them."""
    pairs = zip(expected.order, run.order, strict=False)
    shared = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
    stepwise = [verdict.step for verdict in failed if verdict.step]
    ties = case.has_ties
    focus = min(stepwise, default=0) if ties else shared
    skipped = focus - CONTEXT if focus > MAX_STEPS - CONTEXT else 0
    length = min(MAX_STEPS, max(len(expected.order), len(expected.tables), focus) + CONTEXT)
    ours, yours = (
        steps_of(_window(it, skipped, length), None if skipped else case.problem, pointers)
        for it in (expected, run)
    )
    if "tables" in case.points and (run.trace_fault or not any(step.tables for step in yours)):
        ours, yours = without_tables(ours), without_tables(yours)
    differs = None
    if ties:
        differs = min(max(0, focus - 1 - skipped), len(yours)) if stepwise else None
    elif stepwise or not run.returned:
        ordered = not any("OPEN" in (step.tables or {}) for step in ours)
        differs = first_difference(ours, yours, ordered)
        if differs is None and stepwise:
            differs = max(0, min(stepwise) - 1 - skipped)
    sides = [
        _side(title, case, it, steps[:length], max(len(it.order) - skipped, len(steps)) > length)
        for title, it, steps in ((_("Your run"), run, yours), (_("Expected"), expected, ours))
    ]
    return {
        "sides": sides,
        "opens": min(length, len(yours) if differs is None else differs),
        "differs": differs,
        "skipped": skipped,
        "ties": ties,
        "messages": list(dict.fromkeys(verdict.message for verdict in failed)),
    }


def _window(run: Run, skipped: int, length: int) -> Run:
    """No more of a run than a page can hold: a student's process can send what it likes."""
    order, room = run.order[skipped : skipped + length], MAX_LISTED
    shots: list[Snapshot] = []
    for shot in [] if skipped else run.tables[: length + 1]:
        tables = {name: it[:MAX_ENTRIES] for name, it in list(shot.tables.items())[:8]}
        room -= sum(len(" ".join([name, *it])) for name, it in tables.items())
        if room < 0 or not (shots[-1].after if shots else 0) <= shot.after <= len(order):
            break
        shots.append(Snapshot(shot.after, tables))
    return replace(run, order=order, tables=shots)


def _side(title: str, case: Case, run: Run, steps: list[Step], cut: bool) -> Json:
    """Each text is stored once, in `texts`, and a node's costs only when they change."""
    numbers: dict[str, int] = {}

    def number(text: str | None) -> int | None:
        return None if text is None else numbers.setdefault(text, len(numbers))

    known: dict[str, tuple[float | None, str | None]] = {}
    packed = []
    for step in steps:
        tables = [[number(name), *map(number, it)] for name, it in (step.tables or {}).items()]
        changes = []
        for node in step.g | step.parent | known:
            now = step.g.get(node), step.parent.get(node)
            if known.get(node) != now:
                known[node] = now
                costs = [_finite(now[0]), _finite(step.h.get(node))]
                changes.append([number(node), number(now[1]), *costs])
        packed.append([number(step.expands), tables, changes])
    return {
        "title": title,
        "steps": packed,
        "texts": list(numbers),
        "cut": cut,
        "ending": _("Result: {result}", result=result_text(case, run.result))
        if run.returned
        else _("It {fault}", fault=run.fault()),
        "path": path_of(case, run.result)[:MAX_STEPS],
    }


def _finite(value: float | None) -> float | None:
    return value if is_number(value) and abs(value) < float("inf") else None
