"""Cases from an author's problem.py. Its class cannot be sent anywhere, so each becomes a graph."""

import os
import subprocess
import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from assignments.common.draw import best_cost, contour
from grader.cases import Family, Inputs, Public
from grader.course.assignment import Assignment
from grader.course.staff import read_module
from grader.errors import KitError
from grader.messages import N_, _
from grader.model.values import is_number
from grader.paths import ROOT
from grader.problems import Problem, State
from grader.problems.graphs import Edge, Unfolded

MAX_STATES = 1000
HIDDEN, MAX_DRAWS = 4, 200
MAX_CALLS = 1000  # expansions in a hidden case
SHARE = 1 / 4  # of the shipped cases' weight, and so a fifth of all
KIND = N_("the handout's problem")
BOUNDS = {"backtrack1": "bound", "dfs": "bound", "dls": "limit"}
TIES = ("order", "path")  # with ties, OPEN and CLOSED depend on how they are broken
OPTIONS: dict[str, dict[str, Any]] = {
    "astar": {"aspects": TIES, "study": contour},
    "ucs": {"aspects": TIES, "study": partial(contour, informed=False)},
    "ida_star": {"study": best_cost},
}
_SHOW = (
    "import sys; sys.path.append(sys.argv[1]); "
    "from assignments.common.own_problem import show; show(sys.argv[2])"
)


def cases(assignment: Assignment, shipped: dict[str, Any]) -> dict[str, list[Any]]:
    """Beside the `shipped` cases of its searches."""
    file, searches = assignment.problem, list(assignment.functions)
    assert file
    names, first = read_module(file), next(iter(Assignment.read(assignment.folder).functions))
    if not isinstance(named := names.get("PUBLIC"), dict) or not named:
        raise KitError(
            _("{file} needs PUBLIC, a dict from each case's name to its problem", file=file)
        )
    if taken := {it.name for it in shipped["PUBLIC"] if not searches[1:]} & set(named):
        said = _(
            "{file}: the kit has a case named {name}; rename yours", file=file, name=min(taken)
        )
        raise KitError(said)
    public, hidden = [], []
    for search in searches:
        theirs = {
            part: sum(
                it.weight * getattr(it, "count", 1)
                for it in shipped[part]
                if (it.function or first) == search
            )
            for part in ("PUBLIC", "HIDDEN")
        }
        options: dict[str, Any] = {"function": search, "time_factor": 3} | OPTIONS.get(search, {})
        for name, problem in named.items():
            whole = f"{search}-{name}" if searches[1:] else str(name)
            inputs = _inputs(f"{file}, {name}", search, problem)
            weight = SHARE * theirs["PUBLIC"] / len(named)
            public.append(Public(whole, KIND, inputs, weight=weight, **options))
        if "draw" in names:
            draw = partial(_drawn, file, search, names["draw"], [])
            options |= {"where": lambda run: run.calls <= MAX_CALLS}
            weight = SHARE * theirs["HIDDEN"] / HIDDEN
            hidden.append(Family(KIND, draw, HIDDEN, weight=weight, **options))
    if not any(it.inputs["problem"].goals for it in public):
        raise KitError(
            _(
                "{file}: no public problem has a solution. Look at is_goal, and see that "
                "successors gives (action, state, cost) in that order.",
                file=file,
            )
        )
    _check_steady(file)
    return {"PUBLIC": public, "HIDDEN": hidden}


def _check_steady(file: Path) -> None:
    """The order of a set of strings changes from one run of Python to the next."""
    command = [sys.executable, "-P", "-c", _SHOW, str(ROOT), str(file)]
    shown = {
        subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONHASHSEED": it}).stdout
        for it in "1234"
    }
    if len(shown) > 1:
        raise KitError(
            _(
                "{file}: its problems differ from one run to the next. Sort any set that you loop "
                "over, and draw only with the `random` that you are given.",
                file=file,
            )
        )


def show(file: str) -> None:
    with redirect_stdout(sys.stderr):  # whatever the author prints
        names = read_module(Path(file))
        drawn = [names["draw"](Random(seed)) for seed in range(3) if "draw" in names]
        graphs = [_unfolded(it, uses_h=False)[0] for it in (*names["PUBLIC"].values(), *drawn)]
    print(ascii(graphs))


def _drawn(file: Path, search: str, draw: Any, drawn: list[str], random: Random) -> Inputs | None:
    """Each problem once, since solving it again would only take time."""
    if len(drawn) < MAX_DRAWS:
        drawn.append(repr(inputs := _inputs(f"{file}, draw", search, draw(random))))
        return inputs if drawn.count(drawn[-1]) == 1 else None
    if len(set(drawn)) < HIDDEN:
        raise KitError(
            _(
                "{file}: draw should give at least {count} different problems",
                file=file,
                count=HIDDEN,
            )
        )
    return None


def _inputs(where: str, search: str, problem: Problem) -> Inputs:
    try:
        graph, depths = _unfolded(problem, uses_h=search in ("astar", "ida_star"))
    except KitError as error:
        raise KitError(f"{where}: {error}") from None
    nearest = min((depths[it] for it in graph.goals), default=max(depths.values()))
    bound = {BOUNDS[search]: getattr(problem, "bound", nearest + 1)} if search in BOUNDS else {}
    return {"problem": graph, **bound}


def _unfolded(problem: Problem, uses_h: bool) -> tuple[Unfolded, dict[State, int]]:
    """With the depth of each state."""
    if not isinstance(problem, Problem):
        said = _(
            "give an instance of a subclass of Problem, and not {value}", value=f"{problem!r:.80}"
        )
        raise KitError(said)
    if uses_h and type(problem).h is Problem.h:
        raise KitError(_("this search needs a method h(state); it may return 0"))
    states, actions, edges = [_checked(problem.start)], [], list[Edge]()
    depths = {problem.start: 0}
    for state in states:
        moves = list(problem.successors(state))
        if odd := [it for it in moves if not isinstance(it, tuple | list) or len(it) != 3]:
            said = _(
                "successors should give (action, state, cost), and not {value}",
                value=f"{odd[0]!r:.80}",
            )
            raise KitError(said)
        for action, child, cost in moves:
            if _checked(child) not in depths:
                depths[child] = depths[state] + 1
                states.append(child)
            _check_move(problem, state, child, cost, uses_h)
            actions.append(str(action))
            edges.append((state, child, cost))
        if any(len({move[n] for move in moves}) < len(moves) for n in (0, 1)):
            raise KitError(_("two moves from {state} have one name or one end", state=repr(state)))
        if len(states) > MAX_STATES:
            raise KitError(_("a problem may have at most {count} states", count=MAX_STATES))
    goals, dead = (list(filter(it, states)) for it in (problem.is_goal, problem.is_dead_end))
    estimates = {it: problem.h(it) for it in states if uses_h}
    if any(estimates.get(it) for it in goals):
        raise KitError(_("h should be 0 at every goal"))
    return Unfolded(edges, problem.start, goals, estimates, dead, actions), depths


def _checked(state: Any) -> State:
    def is_plain(part: Any) -> bool:
        return all(map(is_plain, part)) if type(part) is tuple else type(part) in (str, int, bool)

    if type(state) not in (str, tuple) or not is_plain(state):
        raise KitError(
            _(
                "a state is a string, or a tuple of strings, whole numbers and such tuples, "
                "and not {value}",
                value=f"{state!r:.80}",
            )
        )
    checked: State = state
    return checked


def _check_move(problem: Problem, state: State, child: State, cost: Any, uses_h: bool) -> None:
    where = {"state": repr(state), "child": repr(child)}
    if not is_number(cost) or not 0 < cost < float("inf"):
        raise KitError(_("the move from {state} to {child} should cost more than 0", **where))
    if uses_h and problem.h(state) > cost + problem.h(child) + 1e-9:
        raise KitError(
            _(
                "h should be consistent, but from {state} to {child} it falls by more than the "
                "cost",
                **where,
            )
        )
