"""AND/OR graphs and games. Each test runs once for every case of its function."""

import math
from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import Any

from assignments.assignment10 import game_rules
from assignments.common.naming import explained_by, named
from grader import checks
from grader.cases import Case
from grader.checks import Mismatch, is_number, show
from grader.messages import Message, Text, joined
from grader.model.run import Run
from grader.model.values import spelled
from grader.problems.games import AndOrGraph, GameTree, TicTacToe

WORDS = {True: Message("label.solved", "solved"), False: Message("label.unsolvable", "unsolvable")}
WIN = 100


def searched(did: object) -> None:
    if not did:
        message = Message(
            "games.unsearched", "The answer counts only if your function searched for it."
        )
        raise Mismatch(message, safe=True)


def misshapen(run: Run, message: Message) -> Mismatch:
    mistake = "wrong-return-form" if run.result is not None else ""
    return Mismatch(
        message.given(got=show(run.result)), kind="shape", whole="shape", mistake=mistake
    )


def test_labels(case: Case, run: Run, expected: Run) -> None:
    labels = run.result
    if not isinstance(labels, dict) or any(it not in (True, False) for it in labels.values()):
        raise misshapen(
            run,
            Message(
                "label.shape", "Return a dict from each node to True or False. You returned {got}."
            ),
        )
    # The reference lists children first, so the first difference is a cause and not an effect.
    wrong = [node for node, solved in expected.result.items() if labels.get(node) != solved]
    if wrong:
        node, right = wrong[0], expected.result[wrong[0]]
        message = Message("label.missing", "{node} is {right}, but it has no label.")
        if node in labels:
            message = Message("label.wrong", "{node} is {right}, but you labelled it {got}.")
        message = message.given(node=node, right=WORDS[right], got=WORDS[not right])
        with explained_by(case, _label_faults(case.inputs["problem"], run, wrong)):
            raise Mismatch(message, whole=[(n, n in labels) for n in wrong])
    searched(run.tested_goal)


def _label_faults(problem: AndOrGraph, run: Run, wrong: list[str]) -> Iterator[Mismatch]:
    for node in wrong:
        if node not in run.result and node in run.notes["asked"]:
            message = Message("label.unwritten", "You visited {node}, but it is not in the result.")
            yield named("label-not-recorded", message.given(node=node))
        elif node not in run.result:
            if run.result and set(run.notes["asked"]) <= set(run.result):
                message = Message("label.unvisited", "You never visited {node}.")
                yield named("stops-labelling-early", message.given(node=node))
        elif run.result[node] and not problem.connectors(node) and not all(run.result.values()):
            message = Message("label.dead-end", "{node} is no goal, and has no connectors.")
            yield named("dead-end-solved", message.given(node=node))


def test_order(run: Run, expected: Run) -> None:
    checks.same_order(run, expected)


def test_solution(case: Case, run: Run, expected: Run) -> None:
    match expected.result, run.result:
        case None, [_, math.inf] | False:
            message = Message(
                "ao.unsolvable", "The start is unsolvable, so return None, not {got}."
            )
            raise named("no-solution-mishandled", message.given(got=show(run.result)))
        case None, _:
            return checks.searched_everything(run, expected)
        case [_, best], None:
            message = Message(
                "ao.none", "You returned None, but there is a solution of cost {best}."
            )
            raise Mismatch(message.given(best=best))
        case [_, best], [dict() as solution, cost] if is_number(cost):
            pass
        case _:
            raise misshapen(
                run,
                Message(
                    "ao.shape",
                    "Return (solution, cost): a dict from nodes to their chosen children, then a "
                    "number. You returned {got}.",
                ),
            )
    problem = case.inputs["problem"]
    try:
        true_cost = _cost(problem, solution, problem.start)
    except Mismatch as fault:
        is_right = run.order == expected.order and cost == best
        if fault.mistake == "solution-incomplete" and not (is_right and _lacks(solution, expected)):
            fault.mistake = ""
        raise
    values = {"true": float(true_cost), "cost": float(cost), "best": float(best)}
    if not math.isclose(cost, true_cost, abs_tol=1e-9):
        message = Message(
            "ao.reported", "Your solution graph costs {true}, but you reported {cost}."
        )
        raise Mismatch(message.given(**values))
    if not math.isclose(cost, best, abs_tol=1e-9):
        message = Message("ao.dearer", "Your solution graph costs {cost}; the best is {best}.")
        raise Mismatch(message.given(**values))
    return searched(run.tested_goal and set(expected.result[0]) <= set(run.order))


def _lacks(solution: dict[Any, Any], expected: Run) -> bool:
    """The right nodes, but not all of them."""
    return set(solution) < set(expected.result[0])


def _cost(problem: AndOrGraph, solution: dict[Any, Any], node: str) -> float:
    """The true cost of the solution graph below a node."""
    if problem.is_goal(node):
        return 0
    chosen = solution.get(node)
    if not chosen:
        message = Message(
            "ao.unfinished", "Your solution graph ends at {node}, which is not a goal."
        )
        raise Mismatch(message.given(node=node), mistake="solution-incomplete")
    given = sorted(chosen, key=str) if isinstance(chosen, tuple | list | frozenset) else None
    for children, cost in problem.connectors(node):
        if sorted(children) == given:
            return cost + sum(_cost(problem, solution, child) for child in children)
    message = Message(
        "ao.no-connector", "Map {node} to the children of one of its connectors, not to {got}."
    )
    is_nodes = given is not None and all(isinstance(it, str) for it in given)
    mistake = "" if is_nodes else "wrong-return-form"
    raise Mismatch(message.given(node=node, got=show(chosen)), mistake=mistake)


def test_leaves(case: Case, run: Run, expected: Run) -> None:
    with explained_by(
        case, game_rules.of_leaves(case.inputs["problem"], case.inputs["depth"], run)
    ):
        checks.same_order(run, expected, "evaluate")


def test_cutoffs(case: Case, run: Run, expected: Run) -> None:
    wanted, got, game = (
        game_rules.reports(expected),
        game_rules.reports(run),
        case.inputs["problem"],
    )
    proofs = game_rules.of_cutoffs(game, run, expected) if isinstance(game, GameTree) else ()
    for number, (ours, yours) in enumerate(zip_longest(wanted, got)):
        if ours != yours:
            message = Message(
                "cutoff.other", "Cut-off {number} should be {wanted}; you reported {got}."
            )
            with explained_by(case, chain(proofs, game_rules.unreported(run, expected))):
                raise Mismatch(
                    message.given(number=number + 1, wanted=_words(ours), got=_words(yours)),
                    kind=(number, yours),
                    whole=got,
                    step=(expected if ours else run).tables[number].after + 1,
                    expected=" ".join(wanted),
                    actual=" ".join(got) or Message("cutoff.no-reports", "(none)"),
                    place=("tables", number) if yours else ("definition", 0),
                    early=yours is not None,
                )
    searched(set(run.order) & set(expected.order))


def _words(cutoff: str | None) -> Text:
    if not cutoff:
        return Message("cutoff.none", "none")
    state, _, kind = cutoff.rpartition(":")
    return Message("cutoff.at", "{kind} at {node}", kind=kind, node=state)


def test_answer(case: Case, run: Run, expected: Run) -> None:
    best, best_move = expected.result
    match run.result:
        case [value, move] if is_number(value):
            pass
        case _:
            fault = misshapen(
                run, Message("game.shape", "Return (value, move). You returned {got}.")
            )
            # These come of a search that found no move, not of the way in which it returns one.
            if best_move is None or run.result in ((None, None), [None, None]):
                fault.mistake = ""
            raise fault
    game = case.inputs["problem"]
    with explained_by(case, game_rules.of_answer(game, run, value, move)):
        if value != best:
            message = Message(
                "game.value", "The value of the start is {best}, but you returned {got}."
            )
            raise Mismatch(
                message.given(best=float(best), got=float(value)), whole=(value + 0.0, move)
            )
        if move != best_move:
            message = Message(
                "game.move", "The value {best} is right, but the move is {wanted}, not {got}."
            )
            raise Mismatch(
                message.given(best=float(best), wanted=spelled(best_move), got=spelled(move))
            )
    searched(set(run.order) & set(expected.order))


def test_values(case: Case, run: Run, expected: Run) -> None:
    values = run.result if isinstance(run.result, list) else []
    for board, ours, yours in zip_longest(case.inputs["boards"], expected.result, values):
        if not is_number(yours) or yours != ours:
            message = Message(
                "lines.value", "On this board open_lines gives {got}; it should be {wanted}."
            )
            drawn: list[Text] = [
                message.given(got=show(yours), wanted=ours),
                *TicTacToe(board).describe(),
            ]
            with explained_by(case, _win_faults(expected.result, values)):
                raise Mismatch(
                    joined(drawn, "\n"),
                    kind=(board, yours + 0.0 if is_number(yours) else None),
                    whole=[value + 0.0 if is_number(value) else None for value in values],
                    expected=str(ours),
                    actual=show(yours),
                    exhibit={"item": case.inputs["boards"].index(board)},
                )


def _win_faults(wanted: list[float], got: list[Any]) -> Iterator[Mismatch]:
    for prize in (WIN, -WIN):
        given = [yours for ours, yours in zip(wanted, got, strict=False) if ours == prize]
        # No count of lines is so large, so the win was seen.
        seen = [it for it in given if is_number(it) and abs(it) > 24]
        is_sound = all(
            abs(ours) == WIN for ours, it in zip(wanted, got, strict=False) if it in seen
        )
        if seen and is_sound and prize not in given:
            message = Message("lines.win", "A win that is worth {wanted} gets {got}.")
            yield named("win-misvalued", message.given(wanted=prize, got=show(seen[0])))
