"""The mistakes that an explored space proves. Only its operators' names can be read."""

from collections.abc import Iterator
from typing import Any

from assignments.common.naming import named
from grader.cases import Case
from grader.checks import Mismatch
from grader.messages import Message

# Each state as text, whether it is a goal, and the number of the state that each operator gives.
Rows = list[tuple[str, bool, Any]]


def _names(rows: Rows, *, changing: bool = True) -> set[str]:
    every = ((n, it) for n, (*_, operators) in enumerate(rows) for it in (operators or {}).items())
    return {action for n, (action, to) in every if to != n or not changing}


def _routes(rows: Rows) -> dict[int, tuple[str, ...]]:
    routes: dict[int, tuple[str, ...]] = {0: ()}
    for number, (*_, operators) in enumerate(rows):
        for action, to in (operators or {}).items() if number in routes else ():
            routes.setdefault(to, (*routes[number], action))
    return {number: route for number, route in routes.items() if number < len(rows)}


def of_operators(case: Case, ours: Rows, yours: Rows, kinds: set[str]) -> Iterator[Mismatch]:
    """`kinds` are those of the differences between the two spaces."""
    wanted, given = _names(ours, changing=False), _names(yours)
    if case.function == "sliding_puzzle":
        wanted = {"left", "up", "right", "down"}
    if unknown := sorted(given - wanted):
        mistake, words = "operator-misnamed", [it.split() for it in unknown]
        if unknown == ["column 0"]:
            mistake = "columns-from-zero"
        elif all(it[:1] == ["pour"] and it[1:2] * 2 == it[1:] for it in words):
            mistake = "pours-into-itself"
        message = Message("space.unknown", "The handout has no operator {name}.")
        yield named(mistake, message.given(name=repr(unknown[0])))
        return
    if case.function == "queens":
        yield from _of_queens(case.inputs["n"], yours)
        return
    steps = [(n, to) for n, row in enumerate(yours) for to in (row[2] or {}).values() if to != n]
    if len(steps) > 3 and all(to > n for n, to in steps):
        message = Message(
            "space.no-way-back", "None of your operators ever leads back to an earlier state."
        )
        if "split" in kinds:
            yield named("history-in-state", message)
        elif len({to for _, to in steps}) == len(steps):
            yield named("space-skips-seen", message)
    elif case.function == "water_jugs" and len(yours) > 1:
        missing = sorted(_names(ours) - _names(yours, changing=False))
        if missing and "split" not in kinds:
            is_third = all("2" in it for it in missing) and {
                "pour 0 2",
                "pour 1 2",
                "pour 2 1",
            } <= {*missing}
            message = Message("space.never", "You never offer {name}.", name=repr(missing[0]))
            yield named("two-jugs-only" if is_third else "operator-missing", message)


def _of_queens(n: int, rows: Rows) -> Iterator[Mismatch]:
    """A route names the queens' columns, so every state can be judged on its own."""
    if missing := [it for it in range(1, n + 1) if f"column {it}" not in rows[0][2]]:
        if len(missing) < n - 1:
            message = Message(
                "queens.never", "Even on the empty board, you leave out column {column}."
            )
            yield named("operator-missing", message.given(column=missing[0]))
        return
    allowed, refused = set(), False  # each attack: its sort, and whether it is from the row above
    for number, route in _routes(rows).items():
        placed = [int(it.split()[1]) for it in reversed(route)]
        for column in range(1, n + 1) if rows[number][2] is not None and len(route) < n else ():
            attacks = {
                (other == column, up == 1)
                for up, other in enumerate(placed, 1)
                if abs(other - column) in (0, up)
            }
            if f"column {column}" in rows[number][2]:
                allowed |= attacks
            else:
                refused |= not attacks
    in_column = Message("queens.column", "You let two queens share a column.")
    on_diagonal = Message("queens.diagonal", "You let two queens share a diagonal.")
    if allowed == {(True, False), (False, False)} and not refused:
        yield named(
            "last-queen-only", Message("queens.far", "You allow attacks from two or more rows up.")
        )
        return
    if (True, True) in allowed:
        yield named("column-missed", in_column)
    if any(not is_column for is_column, _ in allowed) and n > 3 and rows[-1][2] is not None:
        yield named("diagonal-miscounted" if refused else "diagonal-missed", on_diagonal)


def of_goals(case: Case, ours: Rows, yours: Rows, kinds: set[str]) -> Iterator[Mismatch]:
    if case.function == "queens":
        n, routes = case.inputs["n"], _routes(yours)
        if odd := [
            len(it)
            for number, it in routes.items()
            if yours[number][1] != (len(it) == n) and len(it) <= n
        ]:
            message = Message(
                "queens.goal", "Your goal test is wrong with {count} queens on the board."
            )
            if set(odd) <= {n - 1, n}:
                yield named("goal-one-short", message.given(count=odd[0]))
    elif case.function == "water_jugs" and kinds <= {"goal"}:
        target, twins = case.inputs["target"], {route: n for n, route in _routes(yours).items()}
        verdicts = [
            (ours[n][0].strip("()").split(", "), yours[twins[route]][1])
            for n, route in _routes(ours).items()
            if route in twins
        ]
        if all(goal == (str(target) in litres) for litres, goal in verdicts):
            message = Message("jugs.any", "You accept the target in any jug.")
            yield named("goal-in-any-jug", message)
        else:
            message = Message("jugs.goal", "Your operators are right, but your goal test is not.")
            yield named("wrong-goal-test", message)
