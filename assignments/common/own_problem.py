"""Cases from an author's problem.py. Its class cannot be sent anywhere, so each becomes a graph."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from assignments.common.draw import best_cost, contour
from grader.cases import Family, Inputs, Public
from grader.course.staff import read_module
from grader.errors import KitError
from grader.messages import N_, _
from grader.model.values import is_number
from grader.problems import Problem, State
from grader.problems.graphs import Edge, Unfolded

MAX_STATES = 1000
HIDDEN, MAX_DRAWS = 4, 200
MAX_CALLS = 1000  # expansions in a hidden case
KIND = N_("the handout's problem")
BOUNDS = {"backtrack1": "bound", "dfs": "bound", "dls": "limit"}
TIES = ("order", "path")  # with ties, OPEN and CLOSED depend on how they are broken
OPTIONS: dict[str, dict[str, Any]] = {
    "astar": {"aspects": TIES, "study": contour},
    "ucs": {"aspects": TIES, "study": partial(contour, informed=False)},
    "ida_star": {"study": best_cost},
}


def cases(file: Path, functions: Iterable[str]) -> dict[str, list[Public] | list[Family]]:
    names, searches = read_module(file), list(functions)
    if not isinstance(named := names.get("PUBLIC"), dict) or not named:
        raise KitError(
            _("{file} needs PUBLIC, a dict from each case's name to its problem", file=file)
        )
    public, hidden = [], []
    for search in searches:
        options: dict[str, Any] = {"function": search, "weight": 2, "time_factor": 3}
        options |= OPTIONS.get(search, {})
        for name, problem in named.items():
            whole = f"{search}-{name}" if searches[1:] else str(name)
            public.append(Public(whole, KIND, _inputs(file, search, problem), **options))
        if "draw" in names:
            draw = partial(_drawn, file, search, names["draw"], [])
            hidden.append(
                Family(KIND, draw, HIDDEN, where=lambda run: run.calls <= MAX_CALLS, **options)
            )
    return {"PUBLIC": public, "HIDDEN": hidden}


def _drawn(file: Path, search: str, draw: Any, drawn: list[str], random: Random) -> Inputs | None:
    """Each problem once, since solving it again would only take time."""
    if len(drawn) < MAX_DRAWS:
        drawn.append(repr(inputs := _inputs(file, search, draw(random))))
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


def _inputs(file: Path, search: str, problem: Problem) -> Inputs:
    try:
        graph, depths = _unfolded(problem, uses_h=search in ("astar", "ida_star"))
    except KitError as error:
        raise KitError(f"{file}: {error}") from None
    nearest = min((depths[it] for it in graph.goals), default=max(depths.values()))
    bound = {BOUNDS[search]: getattr(problem, "bound", nearest + 1)} if search in BOUNDS else {}
    return {"problem": graph, **bound}


def _unfolded(problem: Problem, uses_h: bool) -> tuple[Unfolded, dict[State, int]]:
    """With the depth of each state."""
    if not isinstance(problem, Problem):
        raise KitError(_("{value} is no Problem", value=f"{problem!r:.80}"))
    states, actions, edges = [_checked(problem.start)], [], list[Edge]()
    depths = {problem.start: 0}
    for state in states:
        moves = list(problem.successors(state))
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
