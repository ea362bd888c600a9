"""The frames of AO* and of labelling, on an AND/OR graph."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import Any

from grader.messages import _
from grader.model.case import Case
from grader.model.journal import Held, read_journal, spans_of
from grader.model.passes import steps_of
from grader.model.run import Run
from grader.problems.games import AndOrGraph
from grader.report.replay.frames import MAX_STEPS, Frame, Listing, Node, Row, ending_of, numeral

Marks = Mapping[str, Sequence[str]]  # for each node, the children of its marked connector


def _solution_graph(graph: AndOrGraph, marks: Marks) -> list[tuple[str, str]]:
    """The edges of the picture that the marks lead along, from the start."""
    ways: list[tuple[str, str]] = []
    for node in (reached := [graph.start]):
        for source, children, _cost in graph.reductions:
            if source == node and sorted(children) == sorted(marks.get(node, ())):
                joint = "&".join(children)
                ways += [(node, joint), *((joint, it) for it in children if it != joint)]
                reached += [it for it in children if it not in reached]
    return ways


def _returned_marks(result: Any) -> Marks:
    match result:
        case [dict() as solution, _]:
            lists = {
                k: it for k, it in solution.items() if isinstance(it, tuple | list | frozenset)
            }
            return {str(node): list(map(str, children)) for node, children in lists.items()}
    return {}


def _right_moment(graph: AndOrGraph, expanded: list[str]) -> tuple[list[Row], Marks]:
    q: dict[str, float] = {}
    marks: dict[str, Sequence[str]] = {}

    def cost(node: str) -> float:
        if node not in q:
            q[node] = graph.h(node)
            if node in expanded:
                ways = [(c + sum(map(cost, below)), below) for below, c in graph.connectors(node)]
                q[node], marks[node] = min(ways, key=lambda it: it[0], default=(inf, ()))
        return q[node]

    cost(graph.start)
    rows = [Row(it, {"q": numeral(q[it]), _("marked"): " & ".join(marks.get(it, ()))}) for it in q]
    return rows, marks


def _seen_moment(held: Held) -> tuple[list[Row], Marks]:
    """The marks are in the variable that is named for them, or in the only one that can be."""
    rows = [Row(node, values) for node, values in held.nodes.items()]
    columns = {k for it in rows for k, value in it.values.items() if value[:1].isalpha()}
    named = [it for it in columns if not columns - {it} or "mark" in it or "best" in it]
    return rows, {
        it.name: it.values[k].split(" & ") for it in rows for k in named if k in it.values
    }


def ao_star(case: Case, graph: AndOrGraph, run: Run, is_right: bool) -> list[Frame]:
    journal, steps = read_journal(run.journal), steps_of(run)[:MAX_STEPS]

    def draw(frame: Frame, held: Held, done: list[str]) -> None:
        rows, marks = _right_moment(graph, done) if is_right else _seen_moment(held)
        known = {it for node, below, _cost in graph.reductions if node in done for it in below}
        notes = {it.name: f"q={it.values['q']}" for it in rows if "q" in it.values}
        frame.nodes = {
            it: Node("closed" if it in done else "open", note=notes.get(it, ""))
            for it in [graph.start, *sorted(known), *done]
        }
        frame.tables = [Listing(_("Node"), rows)] if rows else []
        frame.ways = _solution_graph(graph, marks)

    frames = []
    for turn, (step, span) in enumerate(zip(steps, spans_of(journal, steps), strict=True)):
        node = step.expands or ""
        frame = Frame(_("Expands {node}.", node=node), node, node, turn=step.turn, span=span)
        for event in span.events[:1]:
            frame.place, frame.variables = event.place, event.held.numbers
        draw(frame, span.events[0].held if span.events else Held(), run.order[:turn])
        frames.append(frame)
    end = ending_of(case, run, frames, journal)
    draw(end, next((it.held for it in journal.of("return")), Held()), run.order[:MAX_STEPS])
    end.ways = _solution_graph(graph, _returned_marks(run.result))
    return [*frames, end]


def labelling(case: Case, run: Run) -> list[Frame]:
    """One frame: the labels that were returned."""
    end = ending_of(case, run, [], read_journal(run.journal))
    labels = list(run.result.items())[:MAX_STEPS] if isinstance(run.result, dict) else []
    words = {True: _("solved"), False: _("unsolvable")}
    known = {str(node)[:100]: bool(it) for node, it in labels if it in (True, False)}
    end.nodes = {node: Node("closed" * it, note="✓" if it else "✗") for node, it in known.items()}
    end.tables = [
        Listing(word, [Row(node, {}) for node in sorted(known) if known[node] == it], "set")
        for it, word in words.items()
        if run.returned
    ]
    return [end]
