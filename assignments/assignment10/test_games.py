"""AND/OR graphs and games. Each test runs once for every case of its function."""

import math
from itertools import zip_longest
from typing import Any

from grader import checks
from grader.cases import Case
from grader.checks import Mismatch, is_number, show
from grader.model.run import Run
from grader.problems.games import AndOrGraph, TicTacToe

WORDS = {True: "solved", False: "unsolvable"}
UNSEARCHED = "The answer counts only if your function searched for it."


def test_labels(run: Run, expected: Run) -> None:
    labels = run.result
    if not isinstance(labels, dict) or any(it not in (True, False) for it in labels.values()):
        message = f"Return a dict from each node to True or False. You returned {show(labels)}."
        raise Mismatch(message, kind="shape", whole="shape")
    # The reference lists children first, so the first difference is a cause and not an effect.
    wrong = [node for node, solved in expected.result.items() if labels.get(node) != solved]
    if wrong:
        node, right = wrong[0], WORDS[expected.result[wrong[0]]]
        yours = f"you labelled it {WORDS[labels[node]]}" if node in labels else "it has no label"
        raise Mismatch(f"{node} is {right}, but {yours}.", whole=[(n, n in labels) for n in wrong])
    assert run.tested_goal, UNSEARCHED


def test_order(run: Run, expected: Run) -> None:
    checks.same_order(run, expected)


def test_solution(case: Case, run: Run, expected: Run) -> None:
    if expected.result is None:
        return checks.searched_everything(run, expected)
    best = expected.result[1]
    match run.result:
        case None:
            raise Mismatch(f"You returned None, but there is a solution of cost {best:g}.")
        case [dict() as solution, cost] if is_number(cost):
            pass
        case _:
            shape = "(solution, cost): a dict from nodes to their chosen children, then a number"
            raise Mismatch(f"Return {shape}. You returned {show(run.result)}.", kind="shape")
    problem = case.inputs["problem"]
    true_cost = _cost(problem, solution, problem.start)
    if not math.isclose(cost, true_cost, abs_tol=1e-9):
        message = f"Your solution graph costs {true_cost:g}, but you reported {cost:g}."
        raise Mismatch(message, kind="reported")
    if not math.isclose(cost, best, abs_tol=1e-9):
        raise Mismatch(f"Your solution graph costs {cost:g}; the best is {best:g}.", kind="dearer")
    assert run.tested_goal, UNSEARCHED
    assert set(expected.result[0]) <= set(run.order), UNSEARCHED
    return None


def _cost(problem: AndOrGraph, solution: dict[Any, Any], node: str) -> float:
    """The true cost of the solution graph below a node."""
    if problem.is_goal(node):
        return 0
    chosen = solution.get(node)
    if not chosen:
        message = f"Your solution graph ends at {node}, which is not a goal."
        raise Mismatch(message, kind="unfinished")
    given = sorted(chosen, key=str) if isinstance(chosen, tuple | list | frozenset) else None
    for children, cost in problem.connectors(node):
        if sorted(children) == given:
            return cost + sum(_cost(problem, solution, child) for child in children)
    message = f"Map {node} to the children of one of its connectors, not to {show(chosen)}."
    raise Mismatch(message, kind="no connector")


def test_leaves(run: Run, expected: Run) -> None:
    checks.same_order(run, expected, "evaluate")


def test_cutoffs(run: Run, expected: Run) -> None:
    wanted, got = ([shot.tables["Cut-off"][0] for shot in it.tables] for it in (expected, run))
    for number, (ours, yours) in enumerate(zip_longest(wanted, got)):
        if ours != yours:
            raise Mismatch(
                f"Cut-off {number + 1} should be {_words(ours)}; you reported {_words(yours)}.",
                kind=(number, yours),
                whole=got,
                step=(expected if ours else run).tables[number].after + 1,
                expected=" ".join(wanted),
                actual=" ".join(got) or "(none)",
                place=("tables", number) if yours else ("definition", 0),
                early=yours is not None,
            )
    assert set(run.order) & set(expected.order), UNSEARCHED


def _words(cutoff: str | None) -> str:
    state, _, kind = (cutoff or "").rpartition(":")
    return f"{kind} at {state}" if cutoff else "none"


def test_answer(run: Run, expected: Run) -> None:
    best, best_move = expected.result
    match run.result:
        case [value, move] if is_number(value):
            pass
        case _:
            message = f"Return (value, move). You returned {show(run.result)}."
            raise Mismatch(message, kind="shape", whole="shape")
    if value != best:
        message = f"The value of the start is {best:g}, but you returned {value + 0:g}."
        raise Mismatch(message, whole=(value + 0.0, move))
    if move != best_move:
        message = f"The value {best:g} is right, but the move is {best_move!r}, not {show(move)}."
        raise Mismatch(message)
    assert set(run.order) & set(expected.order), UNSEARCHED


def test_values(case: Case, run: Run, expected: Run) -> None:
    values = run.result if isinstance(run.result, list) else []
    for board, ours, yours in zip_longest(case.inputs["boards"], expected.result, values):
        if not is_number(yours) or yours != ours:
            message = f"On this board open_lines gives {show(yours)}; it should be {ours}."
            raise Mismatch(
                "\n".join([message, *TicTacToe(board).describe()]),
                kind=(board, yours + 0.0 if is_number(yours) else None),
                whole=[value + 0.0 if is_number(value) else None for value in values],
                expected=str(ours),
                actual=show(yours),
            )
