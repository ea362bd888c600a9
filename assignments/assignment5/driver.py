"""How astar and the heuristics are called. This runs in the student's process."""

from typing import Any

from grader.problems import Board, Problem
from grader.recording.perform import Function
from grader.recording.watch import Watch


def astar(function: Function, watch: Watch, problem: Problem) -> Any:
    trace = watch.trace("OPEN", "CLOSED", lazy=True)
    return watch.solution(function(watch.problem(problem), trace))


def misplaced(function: Function, watch: Watch, boards: list[tuple[Board, Board]]) -> Any:
    return [function(board, goal) for board, goal in boards]


manhattan = misplaced
