"""What a hill climber may do, and which mistake each broken rule proves.

Each step is judged from the one before it, so neither ties nor the order of draws can matter.
"""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Any

from assignments.assignment9.wording import (
    JUMP,
    NO_PATH,
    START,
    Faults,
    at,
    broken,
    is_list_of,
    misshapen,
    names,
)
from grader.messages import Message
from grader.problems import State, label
from grader.problems.landscapes import LocalProblem

Path = tuple[State, ...]
EXPLAIN_A_STOP = {"upward": "higher-is-better", "unlisted": "path-incomplete"}
WORSE = Message("climb.worse", "You moved from {here} to {there}, which is no better.")


def of_listing(problem: LocalProblem, path: Any) -> Faults:
    if not is_list_of(path, problem.start):
        yield misshapen(NO_PATH, path)
    elif path[:1] != (problem.start,):
        is_next = path and path[0] in problem.neighbours(problem.start)
        mistake = "start-left-out" if is_next and problem.start != path[-1] else ""
        yield broken(mistake, START, 1, call=path, wanted=label(problem.start), got=names(path))
    else:
        for step, (here, there) in enumerate(pairwise(path), 2):
            if here == there:
                message = Message("climb.stayed", "Your path has {node} twice running.")
                is_only = len(set(path)) == len(path) - 1 and here in (path[0], path[-1])
                yield broken("listed-twice" * is_only, message, step, call=path, node=names([here]))
            elif there not in problem.neighbours(here):
                yield broken("", JUMP, step, call=path, here=label(here), there=names([there]))
                return


def repaired(problem: LocalProblem, path: Any) -> Path | None:
    """The climb that a result stands for, if it can be told in spite of how it is listed."""
    if not is_list_of(path, problem.start) or not path:
        return None
    whole = tuple(state for state, _ in groupby((problem.start, *path)))
    return whole if all(b in problem.neighbours(a) for a, b in pairwise(whole)) else None


def of_moves(
    problem: LocalProblem, paths: Sequence[Path], notes: dict[str, Any], *, steepest: bool
) -> Faults:
    h = problem.h
    moves = {
        move: (step, path)
        for path in paths
        for step, move in reversed([*enumerate(pairwise(path), 2)])
    }
    for (here, there), (step, path) in sorted(moves.items(), key=lambda it: it[1][0]):
        best = min(problem.neighbours(here), key=h)
        if h(there) >= h(here):
            mistake = _why_not_better(notes, h(there) == h(here))
            yield broken(
                mistake, WORSE, step, call=path, here=at(problem, here), there=at(problem, there)
            )
        elif steepest and h(there) > h(best):
            message = Message(
                "climb.not-best", "From {here} you moved to {there}, but {best} is better."
            )
            values = {"here": label(here), "there": at(problem, there), "best": at(problem, best)}
            # Code that takes the highest neighbour also passes over the best one.
            yield broken(
                "first-better" * (notes.get("valleys") != "upward"),
                message,
                step,
                call=path,
                **values,
            )


def _why_not_better(notes: dict[str, Any], is_equal: bool) -> str:
    """The driver tries a climber that breaks a rule in some plain valleys, too."""
    match notes.get("valleys"):
        case "stops" | "unlisted":
            return "sideways-moves" * is_equal
        case "stale":
            return "stale-h"
        case "upward":
            return "higher-is-better" * (not is_equal)
        case "passes":
            return "passes-the-top"
    return ""


def of_ends(problem: LocalProblem, paths: Sequence[Path], notes: dict[str, Any]) -> Faults:
    h, has_moved = problem.h, any(path[1:] for path in paths)
    if any(h(there) >= h(here) for path in paths for here, there in pairwise(path)):
        return
    for path in paths:
        better = [it for it in problem.neighbours(path[-1]) if h(it) < h(path[-1])]
        if better:
            message = Message("climb.unfinished", "You stopped at {here}, but {best} is better.")
            mistake = EXPLAIN_A_STOP.get(notes.get("valleys", ""), "gives-up-early" * has_moved)
            values = {"here": at(problem, path[-1]), "best": at(problem, min(better, key=h))}
            yield broken(mistake, message, len(path) + 1, call=path, **values)


def of_endless(problem: LocalProblem, walk: Path, notes: dict[str, Any]) -> Faults:
    if min(map(problem.h, problem.neighbours(walk[-1]))) >= problem.h(walk[-1]):
        message = Message(
            "climb.endless", "No neighbour of {here} is better, so the climb should end there."
        )
        mistake = "passes-the-top" * (notes.get("valleys") == "passes")
        if notes.get("valleys") == "stops":
            near = map(problem.h, problem.neighbours(walk[-1]))
            mistake = "sideways-moves" * (problem.h(walk[-1]) in near)
        yield broken(mistake, message, call=walk, here=at(problem, walk[-1]))


def of_evaluations(path: Any, spare: Sequence[State]) -> Faults:
    if spare:
        message = Message(
            "climb.eager",
            "On the path {path} you evaluated {spare}, which you neither moved to nor had "
            "to refuse. Move as soon as you find a better neighbour.",
        )
        yield broken("evaluates-all", message, call=path, path=names(path), spare=names(spare))
