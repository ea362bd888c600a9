"""The frames of one call of a local search, made from what it returned."""

from contextlib import suppress
from itertools import pairwise
from typing import Any

from grader.messages import _
from grader.model.case import Case
from grader.model.journal import Span, read_journal
from grader.model.run import Run
from grader.model.values import is_number, spelled
from grader.problems import State, label
from grader.problems.landscapes import DigitSum, LocalProblem
from grader.report.replay.frames import (
    MAX_STEPS,
    Frame,
    Listing,
    Node,
    Row,
    ending_of,
    equation,
    numeral,
)

MAX_NEIGHBOURS = 8


def local_search(case: Case, run: Run, call: Any) -> list[Frame]:
    """`call` is the outcome that a message names. Without one, the first call is shown."""
    problem, journal = case.inputs["problem"], read_journal(run.journal)
    if "generator" in run.notes:
        return [Frame(_("No call is shown, as the same rng must give the same run."))]
    if call is None:
        call = run.result if run.returned else run.notes.get("walk")
        with suppress(TypeError, LookupError):
            call = run.notes["outcomes"][0][0] if "tries" in case.inputs else call
    result = call
    if "tries" in case.inputs:
        result, starts = call if run.returned and _parts(call)[1:] else (None, call)
        frames = _climbs(problem, _states(starts))
    elif {"starts", "population"} & set(case.inputs):
        frames = _groups(problem, [_states(it) for it in _parts(call)], "starts" in case.inputs)
    else:
        frames = _moves(case, problem, _states(call), not run.returned)
    _add_lines(frames, journal)
    end = ending_of(case, run, frames, journal)
    if frames:
        end.current, end.ways = frames[-1].current, frames[-1].ways
    if run.returned:
        end.action = _("Result: {result}", result=_listed(result, "tries" in case.inputs))
    return [*frames, end]


def _listed(result: Any, is_state: bool) -> str:
    """A path, or a list of beams or generations. A state may itself be a tuple of numbers."""
    parts = _parts(result)
    if is_state or not parts:
        return spelled(result)[:400]
    are_groups = all(_parts(it) and not any(map(is_number, _parts(it))) for it in parts)
    groups = map(_parts, parts) if are_groups else [parts]
    return "; ".join(" ".join(map(spelled, it)) for it in groups)[:400]


def _parts(value: Any) -> list[Any]:
    return list(value)[:MAX_STEPS] if isinstance(value, tuple | list) else []


def _states(value: Any) -> list[State]:
    parts = (tuple(it) if isinstance(it, list) else it for it in _parts(value))
    return [it for it in parts if isinstance(it, str | tuple)]


def _name(state: State) -> str:
    return label(state)[:60]


def _measure(problem: Any, name: str, state: State) -> str:
    with suppress(TypeError, LookupError, ValueError):  # a state may be anything
        return numeral(getattr(problem, name)(state))
    return "?"


def _at(problem: LocalProblem, state: State) -> str:
    return f"{_name(state)} (h {_measure(problem, 'h', state)})"


def _moves(case: Case, problem: LocalProblem, path: list[State], is_endless: bool) -> list[Frame]:
    frames, names = [], list(map(_name, path))
    for n, state in enumerate(path):
        here, before = _at(problem, state), _at(problem, path[n - 1])
        action = _("Moves from {here} to {there}.", here=before, there=here)
        if n == 0 or state == path[n - 1]:
            action = _("Stays at {node}.", node=here) if n else _("Begins at {node}.", node=here)
        frame = Frame(action, names[n], turn=n, ways=list(pairwise(names[: n + 1])))
        frame.nodes = {it: Node("closed") for it in names[:n]}
        frame.tone = "loop" * (is_endless and names[n] in names[:n])
        rows = [Row(_name(it), {"h": _measure(problem, "h", it)}) for it in path[: n + 1]]
        frame.tables = [Listing(_("Path"), rows), _neighbours(problem, path[max(0, n - 1)])]
        if n and "temperature" in case.inputs:
            temperature = case.inputs["temperature"] * case.inputs["cooling"] ** (n - 1)
            frame.facts = [_("By the schedule, T = {value}", value=f"{temperature:.4g}")]
            with suppress(TypeError, LookupError, ValueError):
                delta = problem.h(state) - problem.h(path[n - 1])
                frame.facts += [equation("Δ", delta)] * (state != path[n - 1])
        frames.append(frame)
    if (
        frames and not is_endless and "temperature" not in case.inputs
    ):  # the ending shows whether it could go on
        frames.append(Frame(_("Looks no further than {node}.", node=_at(problem, path[-1]))))
        last, frame = frames[-2:]
        frame.current, frame.ways, frame.nodes = last.current, last.ways, last.nodes
        frame.tables, frame.turn = [last.tables[0], _neighbours(problem, path[-1])], len(path)
    return frames


def _neighbours(problem: LocalProblem, state: State) -> Listing:
    near: list[State] = []
    with suppress(TypeError, LookupError, ValueError):
        near = sorted(problem.neighbours(state), key=problem.h)
    name = _("Neighbours of {node}", node=_name(state))
    if near[MAX_NEIGHBOURS:]:
        name = _("Best neighbours of {node}", node=_name(state))
    return Listing(
        name, [Row(_name(it), {"h": numeral(problem.h(it))}) for it in near[:MAX_NEIGHBOURS]]
    )


def _climbs(problem: LocalProblem, starts: list[State]) -> list[Frame]:
    frames, rows, ends = [], [], list[str]()
    for n, start in enumerate(starts):
        end = start
        with suppress(TypeError, LookupError, ValueError):
            end = problem.climb(start)
        rows.append(Row(_name(start), {_("ends at"): _name(end), "h": _measure(problem, "h", end)}))
        action = _(
            "Climb {number} goes from {start} to {end}.",
            number=n + 1,
            start=_name(start),
            end=_at(problem, end),
        )
        frame = Frame(action, _name(end), tables=[Listing(_("Climb from"), list(rows))], turn=n)
        frame.nodes = {it: Node("closed") for it in ends} | {_name(start): Node("open")}
        frames.append(frame)
        ends.append(_name(end))
    return frames


def _groups(
    problem: LocalProblem | DigitSum, groups: list[list[State]], is_beam: bool
) -> list[Frame]:
    measure, column = ("h", "h") if is_beam else ("fitness", _("fitness"))

    def listing(number: int) -> Listing:
        name = _("Beam {number}") if is_beam else _("Generation {number}")
        rows = [Row(_name(it), {column: _measure(problem, measure, it)}) for it in groups[number]]
        return Listing(_(name, number=number + 1), rows)

    frames = []
    for n, group in enumerate(groups):
        table, states = listing(n), " ".join(map(_name, group[:12]))
        frame = Frame(_("{name}: {states}", name=table.name, states=states), turn=n)
        frame.tables = [listing(n - 1), table] if n else [table]
        frame.nodes = {_name(it): Node("closed") for old in groups[:n] for it in old}
        frame.nodes |= {
            row.name: Node("open", note=f"{column}={row.values[column]}")
            for row in table.rows or []
        }
        frames.append(frame)
    return frames


def _add_lines(frames: list[Frame], journal: Span) -> None:
    """Each frame gets the lines that ran until its entry was added to the result."""
    entries = {it.number: it for it in journal.of("entry")}
    start = 0
    for frame in frames:
        is_over = frame is frames[-1] and frame.turn not in entries and frame.turn is not None
        events = [entries[frame.turn]] if frame.turn in entries else []
        if is_over and (frame.turn or 0) - 1 in entries:
            events = journal.of("return")[-1:]
        for event in events:
            frame.place, frame.variables = event.place, event.held.numbers
            frame.span, start = Span([], journal.lines[start : event.at]), event.at
