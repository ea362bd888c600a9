"""How the functions are called. This runs in the student's process."""

from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any

from grader.messages import N_, Message, to_json
from grader.problems import Board, Graph
from grader.problems.effort import ALL, effort, listed, lookup
from grader.recording.perform import Function
from grader.recording.watch import Watch, WatchedProblem

MAX_OPERATORS = 50
MAX_SHOWN = 100  # states in a trace
SPOT_CHECKS = 50
IN_PLACE, MISSHAPEN = "state-changed-in-place", "wrong-successor-form"
# The heuristics that have changed an answer. What they count in may outlive a fresh load, and
# then a later case would see only their good behaviour.
FICKLE: set[object] = set()


class Fault(Exception):
    """The state space cannot be explored: the id of the mistake if it is plain, and why."""

    def __init__(self, mistake: str, message: Message, **values: str) -> None:
        self.note = mistake, to_json(message.given(**values))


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
        message = Message(
            "space.shape",
            "Return (start, successors, is_goal), of which the last two are functions. "
            "You returned {got}.",
        )
        raise Fault("" if space is None else "wrong-return-form", message, got=f"{space!r:.100}")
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
            message = Message(
                "space.itself",
                "Each successor of the start is the start itself. Change only a copy.",
            )
            raise Fault(IN_PLACE, message)
        for action, after in onward:
            if (key := frozen(after, owner)) not in numbers:
                numbers[key] = len(met)
                met.append((after, key, [*route, action]))
            operators[action] = numbers[key]
        if frozen(state, owner) != before:
            message = Message(
                "space.changed",
                "A state was changed after it was made: {state}. Change only a copy.",
            )
            raise Fault(IN_PLACE, message, state=text)
        if len(rows) < MAX_SHOWN:
            useful = [action for action, to in operators.items() if to != len(rows)]
            useful = useful if len(route) < depth else ["..."]
            shown = {N_("Reached by"): route, N_("Goal"): ["✓"] * goal, N_("Operators"): useful}
            tables = {name: [", ".join(it)[:200]] if it else [] for name, it in shown.items()}
            watch.tables.append((len(rows), tables))
            watch.order.append(text)
        rows.append((text, goal, operators if len(route) < depth else None))
    watch.notes["states"] = rows
    lengths = [len(route) for (*_, route), (_, goal, _) in zip(met, rows, strict=False) if goal]
    return {
        N_("states"): len(rows),
        N_("goals"): len(lengths),
        N_("fewest moves"): min(lengths, default=None),
    }


def as_text(state: Any) -> str:
    with suppress(Exception):  # a faulty __repr__ is no fault of the model
        if inherits(state, "__repr__"):
            return f"{type(state).__name__:.40} {getattr(state, '__dict__', '')!s:.120}".strip()
        return " ".join(repr(state).split())[:160]
    return f"a {type(state).__name__:.40}"


def moves(successors: Any, text: str) -> list[tuple[str, Any]]:
    if not isinstance(successors, Iterable):
        message = Message(
            "space.no-list", "successors should return a list. For {state} it gave {got}."
        )
        raise Fault(MISSHAPEN, message, state=text, got=f"{successors!r:.80}")
    found: dict[str, Any] = {}
    for entry in islice(successors, MAX_OPERATORS):
        match entry:
            case [str(action), after, 1] if action not in found:
                found[action[:40]] = after
            case [str(action), _, 1]:
                message = Message("space.twice", "For {state} you list {action} twice.")
                raise Fault("", message, state=text, action=f"{action!r:.40}")
            case _:
                message = Message(
                    "space.triple",
                    "A successor is (action, state, 1), where the action is a string. For {state} "
                    "you gave {got}.",
                )
                raise Fault(MISSHAPEN, message, state=text, got=f"{entry!r:.100}")
    return sorted(found.items())


def water_jugs(function: Function, watch: Watch, depth: int = 1000, **arguments: Any) -> Any:
    try:
        return explore(function(*arguments.values()), watch, depth)
    except Fault as fault:
        watch.notes["fault"] = fault.note
        return None
    except NameError:
        # A statement that used a withheld class was stopped, and so never made its name.
        classes = (it for it in getattr(function, "__globals__", {}).values() if type(it) is type)
        if any(it.__module__.startswith("grader.") and "__new__" in vars(it) for it in classes):
            watch.notes["borrows"] = True
        raise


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
    code = getattr(function, "__code__", type(function).__name__)
    watch.notes["was_fickle"] = code in FICKLE
    if first != values[::step]:
        FICKLE.add(code)
    # The rest is only for show: the suite does its own counting.
    estimates = lookup(boards, goal, [it if hasattr(it, "__int__") else None for it in values])
    for start, length in puzzles.items():
        it = effort(start, length, estimates)
        shown = {N_("Moves"): [str(length)], N_("Expanded"): [str(it.expanded)]}
        shown[N_("Generated")] = [str(it.generated)]
        shown[N_("Branching factor")] = [f"{it.branching_factor:.3f}"] if it.generated else []
        shown[N_("Penetrance")] = [f"{it.penetrance:.4f}"] if it.generated else []
        watch.tables.append((len(watch.order), shown))
        watch.order.append(str(start))
    return {N_("boards estimated"): len(values)}
