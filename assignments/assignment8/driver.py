"""How the functions are called. This runs in the student's process."""

from collections.abc import Iterator, Mapping, Set
from contextlib import contextmanager
from functools import cache
from itertools import islice
from types import SimpleNamespace
from typing import Any

from grader.child.perform import Function
from grader.child.watch import Watch
from grader.problems import Board, Graph, Queens, SlidingPuzzle, WaterJugs
from grader.problems.effort import effort, every_board

MAX_OPERATORS = 50


class Fault(Exception):
    """The state space cannot be explored. The message says why."""


def frozen(state: Any) -> Any:
    """A copy of the state that can be compared and hashed, whatever it is made of."""
    if state is None or isinstance(state, int | float | str | bytes):
        return state
    if isinstance(state, Mapping):
        return frozenset((key, frozen(value)) for key, value in state.items())
    if isinstance(state, Set):
        return frozenset(map(frozen, state))
    if hasattr(state, "__iter__"):
        return tuple(map(frozen, state))
    if type(state).__hash__ not in (None, object.__hash__):
        return state
    fields = getattr(state, "__slots__", None) or getattr(state, "__dict__", ())
    return tuple(frozen(getattr(state, field)) for field in fields)


@contextmanager
def without_the_kit() -> Iterator[None]:
    """Handing back one of the kit's own problems is not modelling one."""

    def refuse(*_: Any) -> Any:
        raise Fault("Write the operators yourself: the kit's own problems cannot be used here.")

    kept = {kind: kind.successors for kind in (Queens, SlidingPuzzle, WaterJugs)}
    try:
        for kind in kept:
            kind.successors = refuse  # type: ignore[method-assign]
        yield
    finally:
        for kind, method in kept.items():
            kind.successors = method  # type: ignore[method-assign, assignment]


def explore(space: Any, watch: Watch, depth: int) -> dict[str, Any]:
    """Numbers the states as they are met, and notes each as (text, is a goal, operators)."""
    if hasattr(space, "successors"):
        space = space.start, space.successors, space.is_goal
    if not (isinstance(space, tuple | list) and len(space) == 3 and all(map(callable, space[1:]))):
        raise Fault(f"Return (start, successors, is_goal). You returned {space!r:.100}.")
    start, successors, is_goal = space
    numbers, rows, solutions = {frozen(start): 0}, [], []
    met: list[tuple[Any, list[str]]] = [(start, [])]
    for state, route in islice(met, watch.budget // 2):
        watch.spend()
        text, before, goal = f"{state!r:.80}", frozen(state), bool(is_goal(state))
        operators = {}
        for action, after in moves(successors(state) if len(route) < depth else [], text):
            if (key := frozen(after)) not in numbers:
                numbers[key] = len(met)
                met.append((after, [*route, action]))
            operators[action] = numbers[key]
        if frozen(state) != before:
            raise Fault(f"successors changed the state it was given, {text}. Change a copy.")
        useful = [action for action in operators if operators[action] != len(rows)]
        rows.append((text, goal, operators))
        solutions += [len(route)] * goal
        shown = {"goal": ["yes"] * goal, "operators": [", ".join(useful)[:200]] * bool(useful)}
        watch.tables.append((len(watch.order), shown))
        watch.order.append(", ".join(route)[-200:] or "start")
    watch.notes["states"] = rows
    return {"states": len(rows), "goals": len(solutions), "moves": min(solutions, default=None)}


def moves(successors: Any, text: str) -> list[tuple[str, Any]]:
    if not hasattr(successors, "__iter__"):
        raise Fault(f"successors should return a list. For {text} it gave {successors!r:.80}.")
    found: dict[str, Any] = {}
    for entry in islice(successors, MAX_OPERATORS):
        match entry:
            case [str(action), after, 1] if action not in found:
                found[action[:40]] = after
            case _:
                shape = "(action, state, 1), with each action's name once"
                raise Fault(f"A successor is {shape}. For {text} you gave {entry!r:.100}.")
    return sorted(found.items())


def water_jugs(function: Function, watch: Watch, depth: int = 1000, **arguments: Any) -> Any:
    try:
        with without_the_kit():
            return explore(function(*arguments.values()), watch, depth)
    except Fault as fault:
        watch.notes["fault"] = str(fault)
        return None


queens = sliding_puzzle = water_jugs


def is_admissible(function: Function, watch: Watch, graph: Graph, **estimates: Any) -> Any:
    """One graph, with each of several heuristics."""
    members = {"start": graph.start, "is_goal": graph.is_goal, "successors": graph.successors}
    return {
        name: function(SimpleNamespace(**members, h=h.__getitem__), graph.states())
        for name, h in estimates.items()
    }


is_consistent = is_admissible


def solvable(function: Function, watch: Watch, goal: Board, boards: list[Board]) -> Any:
    return [function(board, goal) for board in boards]


def heuristic(
    function: Function,
    watch: Watch,
    goal: Board,
    boards: list[Board] | str,
    searches: list[tuple[Board, int, int]],
) -> Any:
    """Notes the estimates of the boards, and those that A* asks for. The suite does the counting."""
    asked: dict[Board, Any] = {}

    @cache
    def h(board: Board) -> Any:
        value = asked[board] = function(board, goal)
        return value if hasattr(value, "__float__") else 0

    counts = [effort(start, goal, length, h, most).expanded for start, length, most in searches]
    if isinstance(boards, str):
        boards = every_board(goal)
        watch.calls = len(boards)  # marks this as a big case
    values = [asked[board] if board in asked else function(board, goal) for board in boards]
    watch.notes.update(asked=list(asked.values()), values=values)
    return {"boards checked": len(values), "expanded by A*": counts}
