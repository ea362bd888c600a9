"""The frames of a function that answers a list of questions: a step for each board or heuristic."""

from typing import Any

from grader.messages import N_, _
from grader.model.case import Case
from grader.model.journal import Span, read_journal
from grader.model.run import Run
from grader.model.values import is_number, show
from grader.problems import Graph, label
from grader.problems.effort import listed
from grader.report.replay.frames import Frame, Listing, Node, Row, ending_of, numeral

MAX_ITEMS = 200
AROUND = 5  # rows of the table on either side of the current one


def board_label(board: Any) -> str:
    return "".join(map(str, board)) if len(board) <= 9 else label(tuple(board))


def _answer(value: Any) -> str:
    return numeral(value) if is_number(value) else show(value, 60)


def _questions(case: Case) -> list[tuple[str, str]]:
    """What each is about, and the goal that goes with a board."""
    inputs = case.inputs
    if "graph" in inputs:
        return [(name, "") for name in inputs if name != "graph"]
    if isinstance(inputs["boards"], str):
        boards = ([int(tile, 36) for tile in it] for it in inputs["boards"].split())
        return [(board_label(it), board_label(inputs["goal"])) for it in boards]
    return [
        (it, "") if isinstance(it, str) else (board_label(it[0]), board_label(it[1]))
        for it in inputs["boards"]
    ]


def answers(case: Case, run: Run, first: int = 0) -> list[Frame]:
    journal, frames, start = read_journal(run.journal), [], 0
    given = list(run.result.values()) if isinstance(run.result, dict) else run.result
    pairs = list(zip(_questions(case), given if isinstance(given, list) else [], strict=False))
    rows = [Row(subject, {case.function: _answer(value)}) for (subject, _goal), value in pairs]
    returns = journal.of("return")
    for n in range(first, min(len(pairs), first + MAX_ITEMS)):
        (subject, goal), value = pairs[n]
        values = {"function": case.function, "subject": subject, "value": _answer(value)}
        action = _("For {subject}, {function} gives {value}.", **values)
        frame = Frame(action, subject, value if value == value else "", turn=n)
        frame.tables = [Listing(_("Asked about"), rows[max(0, n - AROUND) : n + AROUND + 1])]
        frame.nodes = {goal: Node("goal")} if goal else {}
        if "graph" in case.inputs:
            _add_estimates(frame, case.inputs["graph"], case.inputs[subject])
        for event in returns[n : n + 1]:
            frame.place, frame.variables = event.place, event.held.numbers
            frame.span, start = Span([], journal.lines[start : event.at]), event.at
        frames.append(frame)
    return frames if run.returned and frames else [*frames, ending_of(case, run, frames)]


def _add_estimates(frame: Frame, graph: Graph, h: dict[Any, float]) -> None:
    frame.nodes = {graph.label(it): Node(note=f"h={numeral(h[it])}") for it in graph.states()}
    rows = [
        Row(
            f"{label(a)} → {label(b)}",
            {_("cost"): numeral(cost), _("fall in h"): numeral(h[a] - h[b])},
        )
        for a, b, cost in graph.edges
    ]
    frame.tables.append(Listing(_("Edge"), rows))


def estimate(case: Case, run: Run, index: int) -> Frame:
    """The board on which a heuristic of one's own went wrong."""
    goal, values = case.inputs["goal"], run.notes.get("values")
    subject = board_label(listed(case.inputs["boards"], goal)[index])
    value = _answer(values[index]) if isinstance(values, list) and values[index:] else "?"
    action = N_("For {subject}, {function} gives {value}.")
    frame = Frame(_(action, subject=subject, function=case.function, value=value), subject)
    distance = bytes.fromhex(case.facts["distances"])[index]
    frame.tables = [
        Listing(_("Asked about"), [Row(subject, {"h": value, _("true distance"): str(distance)})])
    ]
    frame.nodes, frame.turn = {board_label(goal): Node("goal")}, index
    return frame


def efforts(case: Case, run: Run) -> list[Frame]:
    """What A* makes of a heuristic of one's own, on each puzzle."""
    frames = []
    for n, (start, shot) in enumerate(zip(case.inputs["puzzles"], run.tables, strict=False)):
        rows = [Row(_(name), {_("value"): it[0]}) for name, it in shot.tables.items() if it]
        action = _(
            "With this heuristic, A* expands {count} boards on the way from {start}.",
            count="".join(shot.tables.get("Expanded", ["?"])[:1]),
            start=start,
        )
        frame = Frame(action, board_label([int(it, 36) for it in start]), turn=n)
        frame.tables, frame.nodes = (
            [Listing("A*", rows)],
            {board_label(case.inputs["goal"]): Node("goal")},
        )
        frames.append(frame)
    return frames if run.returned and frames else [ending_of(case, run, [])]
