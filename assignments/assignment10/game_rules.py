"""The mistakes that one run of a game search proves, whatever else is wrong with it."""

from collections.abc import Iterator
from math import isfinite

from assignments.common.naming import named
from grader.checks import Mismatch, show
from grader.messages import Message
from grader.model.run import Run
from grader.problems.games import Game, GameTree

LARGE = 99  # the least number that anyone takes for infinity


def reports(run: Run) -> list[str]:
    return [shot.tables["Cut-off"][0] for shot in run.tables]


def _line(tree: GameTree, state: str) -> list[str]:
    """The state's ancestors."""
    above = [node for node, children in tree.children.items() if state in children]
    return above and above + _line(tree, above[0])


def _level(game: Game, state: str) -> int:
    if isinstance(game, GameTree):
        return game.depths.get(state, 0)
    return game.start.count(".") - state.count(".")


def of_leaves(game: Game, depth: int, run: Run) -> Iterator[Mismatch]:
    if skipped := [it for it in run.notes.get("ended", []) if it not in (*run.order, game.start)]:
        message = Message(
            "game.unevaluated",
            "The game is over at {node}, but you looked for its moves and never evaluated it.",
        )
        yield named("terminal-not-checked", message.given(node=show(skipped[0])))
    if inner := [it for it in run.order if it in run.notes.get("opened", [])]:
        below = [it for it in inner if any(m in run.order for _, m in game.moves(it))]
        if below:
            message = Message("game.inner", "You evaluated {node}, and also the states below it.")
            yield named("evaluates-inner-nodes", message.given(node=below[0]))
        return
    deepest = max(run.order, key=lambda it: _level(game, it), default=game.start)
    level = _level(game, deepest)
    limits = {_level(game, it) for it in run.order if not game.is_terminal(it)}
    message = Message(
        "game.depth", "The depth is {depth}, but you evaluated {node} at depth {level}."
    )
    message = message.given(depth=depth, node=deepest, level=level)
    if not limits and level > 2 * depth:
        yield named("ignores-depth", message)
    elif limits == {level} == {2 * depth} and depth > 1:
        yield named("depth-counts-rounds", message)


def of_cutoffs(tree: GameTree, run: Run, expected: Run) -> Iterator[Mismatch]:
    """The reports are held against the moves that this run itself left out."""
    visited = {it for leaf in run.order for it in (leaf, *_line(tree, leaf))}
    is_right = (run.order, run.result) == (expected.order, expected.result)
    if not run.returned or set(run.notes["ended"]) - set(run.order):
        return
    if set(run.order) & set(run.notes["opened"]):
        return
    reported = [it.rpartition(":")[::2] for it in reports(run)]
    cut = [it for it, below in tree.children.items() if it in visited and set(below) - visited]
    if stray := [node for node, _ in reported if node in run.order or node not in visited]:
        if any(stray[0] in tree.children.get(it, []) for it in run.notes["opened"]):
            message = Message(
                "cutoff.at-child",
                "You reported a cut-off at {node}, which has no moves under way. It is its "
                "parent that stops.",
            )
            yield named("cutoff-at-child", message.given(node=stray[0]))
        return
    if all(node in cut for node, _ in reported):
        for node, kind in reported:
            # Code that gets the turns wrong names its cut-offs by those turns.
            if (kind == "beta") != tree.is_max(node) and is_right:
                message = Message(
                    "cutoff.kind",
                    "{player} is to move at {node}, so its cut-off is not of the kind {kind}.",
                )
                player = "MAX" if tree.is_max(node) else "MIN"
                yield named(
                    "cutoff-names-swapped", message.given(player=player, node=node, kind=kind)
                )
            if reported.count((node, kind)) > 1 and len({it.after for it in run.tables}) == 1:
                message = Message(
                    "cutoff.again", "You reported the cut-off at {node} more than once."
                )
                yield named("cutoff-repeated", message.given(node=node))
    for shot, (node, _) in zip(run.tables, reported, strict=True):
        if not cut and any(node in _line(tree, it) for it in run.order[shot.after :]):
            message = Message(
                "cutoff.unmade", "You reported a cut-off at {node}, and then tried its other moves."
            )
            yield named("cutoff-not-made", message.given(node=node))


def unreported(run: Run, expected: Run) -> Iterator[Mismatch]:
    ours, yours = reports(expected), reports(run)
    # A report at a child that has tried its last move is ignored, and yet it is a report.
    is_silent = set(yours) < set(ours) and run.notes.get("reports", 0) < len(ours)
    if run.returned and run.order == expected.order and is_silent:
        node = next(it for it in ours if it not in yours).rpartition(":")[0]
        message = Message(
            "cutoff.silent", "You rightly left moves out at {node}, but did not report it."
        )
        yield named("cutoffs-not-reported", message.given(node=node))


def of_answer(game: Game, run: Run, value: float, move: object) -> Iterator[Mismatch]:
    if any(move == state for _, state in game.moves(game.start)):
        message = Message("game.state", "You returned {got}, which is a state and not a move.")
        yield named("state-for-move", message.given(got=show(move)))
    if not isinstance(game, GameTree) or set(run.notes["ended"]) - set(run.order):
        return
    if any(move == it for node in game.depths if node != game.start for it, _ in game.moves(node)):
        message = Message("game.reply", "You returned {got}, which is no move from the start.")
        yield named("move-from-below", message.given(got=show(move)))
    sizes = [abs(game.evaluate(it)) for it in run.order]
    if sizes and isfinite(value) and abs(value) not in sizes:
        message = Message("game.made-up", "You returned {got}, which is the value of no leaf.")
        if value == 0:
            yield named("best-starts-at-zero", message.given(got=value))
        elif LARGE <= abs(value) < max(sizes):
            yield named("finite-infinity", message.given(got=value))
