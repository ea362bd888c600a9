"""How the functions are called. This runs in the student's process."""

from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any

from grader.problems import Board, Graph
from grader.problems.effort import ALL, effort, listed, lookup
from grader.recording.perform import Function
from grader.recording.watch import Watch, WatchedProblem

MAX_OPERATORS = 50
MAX_SHOWN = 100  # states in a trace
SPOT_CHECKS = 50


class Fault(Exception):
    """The state space cannot be explored. The message says why."""


def inherits(state: Any, method: str) -> bool:
    return getattr(type(state), method) is getattr(object, method)


def frozen(state: Any, within: tuple[int, ...]) -> Any:
    """A copy of the state that can be compared and hashed, whatever it is made of.

    `within` has the ids of the space and of the parts that hold this one. Links back are cut.
    """
    if hasattr(state, "tolist"):  # an array, or one of NumPy's numbers
        state = state.tolist()
    if state is None or isinstance(state, int | str | float):
        return state
    if len(within) > 1 and id(state) in within:
        return None
    within += (id(state),)
    if isinstance(state, Sequence):
        return tuple([item if type(item) is int else frozen(item, within) for item in state])
    if isinstance(state, Mapping | Set):
        items = state.items() if isinstance(state, Mapping) else state
        return frozenset([frozen(item, within) for item in items])
    if state.__hash__ is not None and not inherits(state, "__hash__"):
        return state
    parts = object.__getstate__(state)
    if isinstance(parts, dict):  # a cached property appears when first used, and changes nothing
        members = ((name, getattr(type(state), name, None)) for name in parts)
        parts = {name: parts[name] for name, it in members if not isinstance(it, cached_property)}
    return frozen(parts, within)


def explore(space: Any, watch: Watch, depth: int) -> dict[str, Any]:
    """Numbers the states as they are met, and notes each as (text, is a goal, operators)."""
    if all(hasattr(space, member) for member in ("start", "successors", "is_goal")):
        space = space.start, space.successors, space.is_goal
    if not (isinstance(space, tuple | list) and len(space) == 3 and all(map(callable, space[1:]))):
        wanted = "(start, successors, is_goal), of which the last two are functions"
        raise Fault(f"Return {wanted}. You returned {space!r:.100}.")
    start, successors, is_goal = space

    # A state may hold on to the object that made it, which is no part of the situation.
    owner = (id(getattr(successors, "__self__", None)),)
    numbers = {(key := frozen(start, owner)): 0}
    met: list[tuple[Any, Any, list[str]]] = [(start, key, [])]
    rows: list[tuple[str, bool, dict[str, int] | None]] = []
    # A wrong space may be endless. The budget is over ten times the right number of states, so
    # a quarter of it is enough to show that, and stops before the budget would.
    for state, before, route in islice(met, watch.budget // 4):
        watch.spend()
        text, operators = as_text(state), {}
        goal = bool(is_goal(state))
        onward = moves(successors(state), text) if len(route) < depth else []
        if not rows and len(onward) > 1 and all(after is state for _, after in onward):
            raise Fault("Each successor of the start is the start itself. Change only a copy.")
        for action, after in onward:
            if (key := frozen(after, owner)) not in numbers:
                numbers[key] = len(met)
                met.append((after, key, [*route, action]))
            operators[action] = numbers[key]
        if frozen(state, owner) != before:
            raise Fault(f"A state was changed after it was made: {text}. Change only a copy.")
        if len(rows) < MAX_SHOWN:
            useful = [action for action, to in operators.items() if to != len(rows)]
            useful = useful if len(route) < depth else ["(not explored)"]
            shown = {"Reached by": route, "Goal": ["yes"] * goal, "Operators": useful}
            tables = {name: [", ".join(it)[:200]] if it else [] for name, it in shown.items()}
            watch.tables.append((len(rows), tables))
            watch.order.append(text)
        rows.append((text, goal, operators if len(route) < depth else None))
    watch.notes["states"] = rows
    lengths = [len(route) for (*_, route), (_, goal, _) in zip(met, rows, strict=False) if goal]
    return {"states": len(rows), "goals": len(lengths), "fewest moves": min(lengths, default=None)}


def as_text(state: Any) -> str:
    with suppress(Exception):  # a faulty __repr__ is no fault of the model
        if inherits(state, "__repr__"):
            return f"{type(state).__name__:.40} {getattr(state, '__dict__', '')!s:.120}".strip()
        return " ".join(repr(state).split())[:160]
    return f"a {type(state).__name__:.40}"


def moves(successors: Any, text: str) -> list[tuple[str, Any]]:
    if not isinstance(successors, Iterable):
        raise Fault(f"successors should return a list. For {text} it gave {successors!r:.80}.")
    found: dict[str, Any] = {}
    for entry in islice(successors, MAX_OPERATORS):
        match entry:
            case [str(action), after, 1] if action not in found:
                found[action[:40]] = after
            case [str(action), _, 1]:
                raise Fault(f"For {text} you list {action!r:.40} twice.")
            case _:
                shape = "(action, state, 1), where the action is a string"
                raise Fault(f"A successor is {shape}. For {text} you gave {entry!r:.100}.")
    return sorted(found.items())


def water_jugs(function: Function, watch: Watch, depth: int = 1000, **arguments: Any) -> Any:
    try:
        return explore(function(*arguments.values()), watch, depth)
    except Fault as fault:
        watch.notes["fault"] = str(fault)
        return None


queens = sliding_puzzle = water_jugs


def is_admissible(function: Function, watch: Watch, graph: Graph, **estimates: Any) -> Any:
    """One graph, with each of several heuristics."""
    members = {"start": graph.start, "is_goal": graph.is_goal, "successors": graph.successors}
    return {
        name: function(WatchedProblem(**members, h=h.__getitem__), graph.states())
        for name, h in estimates.items()
    }


is_consistent = is_admissible


def solvable(function: Function, watch: Watch, goal: Board, boards: str) -> Any:
    return [function(tuple(int(tile, 36) for tile in it), goal) for it in boards.split()]


def heuristic(
    function: Function, watch: Watch, goal: Board, boards: str, puzzles: dict[str, int]
) -> Any:
    """Asks about each board in turn, so the function cannot tell a check from a search."""
    every = listed(boards, goal)
    if boards == ALL:
        watch.calls = len(every)  # marks the case as too big to try misconceptions on
    step = len(every) // SPOT_CHECKS
    first = [function(board, goal) for board in every[::step]]
    values = [function(board, goal) for board in every]
    watch.notes.update(values=values, step=step, first=first)
    # The rest is only for show: the suite does its own counting.
    estimates = lookup(boards, goal, [it if hasattr(it, "__int__") else None for it in values])
    for start, length in puzzles.items():
        it = effort(start, length, estimates)
        shown = {"Moves": [str(length)], "Expanded": [str(it.expanded)]}
        shown["Generated"] = [str(it.generated)]
        shown["Branching factor"] = [f"{it.branching_factor:.3f}"] if it.generated else []
        shown["Penetrance"] = [f"{it.penetrance:.4f}"] if it.generated else []
        watch.tables.append((len(watch.order), shown))
        watch.order.append(f"from {start}")
    return {"boards estimated": len(values)}
