"""The frames of minimax and alpha-beta: a step for each leaf, and one for each cut-off."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf

from grader.messages import _
from grader.model.case import Case
from grader.model.journal import NOTHING, Span, read_journal, spans_of
from grader.model.passes import Step
from grader.model.run import Run
from grader.problems.games import Game, GameTree
from grader.report.replay.frames import MAX_STEPS, Frame, Listing, Node, Row, ending_of, numeral

CUT_OFF = "Cut-off"  # the table in which the driver notes one
_BOUNDS = {"alpha": "α", "α": "α", "beta": "β", "β": "β"}


def _steps(run: Run) -> list[Step]:
    steps = [(2 * n + 1, Step(None, leaf, turn=n)) for n, leaf in enumerate(run.order[:MAX_STEPS])]
    steps += [
        (2 * shot.after, Step(shot.tables, None, shot=n))
        for n, shot in enumerate(run.tables[:MAX_STEPS])
        if shot.tables.get(CUT_OFF)
    ]
    return [step for _place, step in sorted(steps, key=lambda it: it[0])][:MAX_STEPS]


def _is_state(game: Game, node: str) -> bool:
    if isinstance(game, GameTree):
        return node in game.depths
    return len(node) == len(game.start) and set(node) <= set("XO.")


def _begun(game: Game, step: Step) -> Frame:
    if step.expands:
        node = step.expands
        value = numeral(game.evaluate(node)) if _is_state(game, node) else "?"
        action = _("Evaluates {node}: {value}.", node=node, value=value)
        return Frame(action, node, node, turn=step.turn)
    node, _colon, kind = (step.tables or {})[CUT_OFF][0].rpartition(":")
    if kind == "alpha":
        action = _("Reports an alpha cut-off at {node}.", node=node)
    else:
        action = _("Reports a beta cut-off at {node}.", node=node)
    return Frame(action, node, (node, kind), shot=step.shot)


def right_game(case: Case, game: Game, run: Run) -> list[Frame]:
    """Backs the values up through the leaves and cut-offs of a right run."""
    steps, frames = _steps(run), list[Frame]()
    prunes = "cutoffs" in case.points
    nodes: dict[str, Node] = {}
    line: list[tuple[str, dict[str, float]]] = []  # the calls under way, each with its values

    def show(leaf: list[str]) -> None:
        frame = _begun(game, steps[len(frames)])
        rows = []
        for node, known in line:
            values = {name: numeral(it) for name, it in known.items() if prunes or name == "value"}
            note = " ".join(f"{k}={it}" for k, it in values.items() if k != "value")
            nodes[node] = Node("open", note=note or values["value"])
            values[_("best so far")] = values.pop("value")
            rows.append(Row(node, {_("player"): "MAX" if game.is_max(node) else "MIN"} | values))
        frame.branch = [*(node for node, _known in line), *leaf]
        frame.ways, frame.nodes = list(pairwise(frame.branch)), dict(nodes)
        frame.tables = [Listing(_("Calls under way"), rows)]
        if not leaf:
            bounds = {name: numeral(line[-1][1][it]) for name, it in (("a", "α"), ("b", "β"))}
            frame.action += " " + _("There α is {a} and β is {b}.", **bounds)
        frames.append(frame)

    def visit(node: str, alpha: float, beta: float) -> float:
        upcoming = steps[len(frames) : len(frames) + 1]
        if len(line) >= case.inputs["depth"] or game.is_terminal(node):
            nodes[node] = Node(
                "closed", note="" if isinstance(game, GameTree) else numeral(game.evaluate(node))
            )
            if upcoming and upcoming[0].expands == node:  # a board may be met more than once
                show([node])
            return game.evaluate(node)
        better, bound = (max, "α") if game.is_max(node) else (min, "β")
        known = {"α": alpha, "β": beta, "value": -inf if game.is_max(node) else inf}
        line.append((node, known))
        for _move, child in game.moves(node):
            known["value"] = better(known["value"], visit(child, known["α"], known["β"]))
            known[bound] = better(known[bound], known["value"])
            if prunes and known["α"] >= known["β"]:
                if any(_begun(game, it).current == node for it in steps[len(frames) :][:1]):
                    show([])
                break
        line.pop()
        nodes[node] = Node("closed", note=numeral(known["value"]))
        return known["value"]

    if len(steps) < MAX_STEPS:
        visit(game.start, -inf, inf)
    if len(frames) != len(steps):  # another reading of the algorithm, or too long a run
        return seen_game(case, game, run)
    end = ending_of(case, run, frames)
    end.nodes, end.tables = nodes, [_choices(game, nodes)]
    return [*frames, _with_move(game, run, end)]


def _choices(game: Game, nodes: dict[str, Node]) -> Listing:
    rows = [
        Row(child, {_("value"): nodes[child].note or numeral(game.evaluate(child))})
        for _move, child in game.moves(game.start)
        if child in nodes and (nodes[child].note or game.is_terminal(child))
    ]
    return Listing(_("Below the start"), rows)


def _with_move(game: Game, run: Run, end: Frame) -> Frame:
    move = run.result[1] if isinstance(run.result, tuple | list) and run.result[1:] else None
    end.ways = [(game.start, child) for it, child in game.moves(game.start) if it == move]
    end.branch = list(end.ways[0]) if end.ways else None
    return end


def seen_game(case: Case, game: Game, run: Run) -> list[Frame]:
    """The values are those that the calls under way hold, and those that calls returned."""
    journal, steps, frames = read_journal(run.journal), _steps(run), list[Frame]()
    nodes: dict[str, Node] = {}

    def after(span: Span) -> None:
        for event in span.of("value"):
            if event.node not in run.order or not isinstance(game, GameTree):
                nodes[event.node] = Node("closed", note=event.held.numbers.get("", ""))

    for step, span in zip(steps, spans_of(journal, steps), strict=True):
        frame = _begun(game, step)
        frame.span = span
        line = _line_to(game, frame.current, frames[-1].branch if frames else None)
        nodes |= {it: Node("closed") for it, was in nodes.items() if was.mark == "open"}
        rows = []
        for event in span.events[:1]:
            frame.place, frame.variables = event.place, event.held.numbers
            line = event.held.stack if event.held.stack[:1] == [game.start] else line
            rows = [Row(it, event.held.nodes.get(it, {})) for it in event.held.stack]
        nodes |= {it: Node("open") for it in line}
        nodes |= {row.name: Node("open", note=" ".join(_bounds(row))) for row in rows}
        nodes |= {step.expands: Node("closed")} if step.expands else {}
        frame.tables = [Listing(_("Calls under way"), rows or [Row(it, {}) for it in line])]
        frame.branch, frame.ways, frame.nodes = line, list(pairwise(line)), dict(nodes)
        frames.append(frame)
        after(span)
    end = ending_of(case, run, frames, journal or NOTHING)
    end.nodes = {it: Node("closed") if was.mark == "open" else was for it, was in nodes.items()}
    end.tables = [Listing(_("Evaluated, in order"), [Row(it, {}) for it in run.order[:200]])]
    return [*frames, _with_move(game, run, end)]


def _bounds(row: Row) -> Iterator[str]:
    for name, value in row.values.items():
        if name.lower() in _BOUNDS:
            yield f"{_BOUNDS[name.lower()]}={value}"


def _line_to(game: Game, node: str, last: list[str] | None) -> list[str]:
    """From the start to a node. Of several ways to a board, the one nearest to the last line."""
    if not _is_state(game, node):
        return []
    if isinstance(game, GameTree):
        above = [it for it, below in game.children.items() if node in below]
        return [*(_line_to(game, above[0], None) if above else []), node]

    def leads_there(board: str) -> bool:
        return all(mark in (".", there) for mark, there in zip(board, node, strict=True))

    line = [it for it in last or [game.start] if _is_state(game, it) and leads_there(it)]
    while line and (onward := [it for _move, it in game.moves(line[-1]) if leads_there(it)]):
        line.append(onward[0])
    return line
