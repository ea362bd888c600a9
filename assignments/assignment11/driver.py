"""How each function is called. This runs in the student's process."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from grader.messages import N_
from grader.problems import Problem, label
from grader.recording.perform import Function
from grader.recording.watch import Watch

MOST = 2000


def generate_and_test(
    function: Function, watch: Watch, domains: list[Any], passing: list[Any]
) -> Any:
    def test(candidate: Any) -> bool:
        watch.spend()
        if watch.order[-1:] != [name := label(tuple(candidate))]:
            watch.record(name)
        return tuple(candidate) in passing

    return _as_tuple(function(domains, test))


def forward_checking(function: Function, watch: Watch, domains: Any, banned: list[Any]) -> Any:
    names, pairs = (
        list(domains),
        {it for x, a, y, b in banned for it in ((x, a, y, b), (y, b, x, a))},
    )

    def read(assignment: Any, domains: Any) -> dict[str, list[str]]:
        """A style may keep the domains of assigned variables, or None for those not assigned."""
        watch.spend()
        given = {x: a for x, a in dict(assignment).items() if a is not None}
        left = (f"{x}:{','.join(sorted(map(str, domains[x])))}" for x in names if x not in given)
        return {
            N_("Assigned"): [f"{x}={given[x]}" for x in names if x in given],
            N_("Domains"): list(left),
        }

    found = function(domains, lambda *pair: pair not in pairs, watch.recorder(read, ordered=True))
    return dict(found) if isinstance(found, Mapping) else found


def weighted_astar(function: Function, watch: Watch, problem: Problem, weight: float) -> Any:
    trace = watch.trace("OPEN", "CLOSED", lazy=True)
    return watch.solution(function(watch.problem(problem), weight, trace))


def diag(function: Function, watch: Watch, size: int) -> Any:
    squares = range(1, size + 1)
    return [[function(size, row, column) for column in squares] for row in squares]


def queens(function: Function, watch: Watch, size: int) -> Any:
    def read(placed: Any) -> dict[str, list[str]]:
        watch.spend()
        return {N_("Placed"): [label(tuple(islice(placed, MOST)))]}

    return _as_tuple(function(size, watch.recorder(read, ordered=True)))


def distinct_boards(function: Function, watch: Watch, board: str, plies: int) -> Any:
    found = function(board, plies)
    if isinstance(found, str) or not hasattr(found, "__iter__"):
        return found
    return sorted("".join(it) for it in islice(found, MOST))


def _as_tuple(found: Any) -> Any:
    return tuple(found) if isinstance(found, list) else found
