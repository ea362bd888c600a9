"""Calls the student's astar with one of their own heuristics. This runs in their process."""

import inspect
from typing import Any

from grader.problems import Board, SlidingPuzzle
from grader.recording.perform import Function
from grader.recording.watch import Watch, WatchedProblem


def astar(function: Function, watch: Watch, start: Board, goal: Board, heuristic: str) -> Any:
    puzzle, generated, expanded = SlidingPuzzle(start, goal), {start}, 0
    own = inspect.unwrap(function).__globals__[heuristic] if heuristic else lambda *boards: 0

    def successors(board: Board) -> Any:
        nonlocal expanded
        watch.spend()
        found: list[Any] = puzzle.successors(board)
        expanded += 1
        generated.update(it[1] for it in found)
        return found

    members = {"start": start, "goal": goal, "is_goal": puzzle.is_goal, "successors": successors}
    result = function(WatchedProblem(**members, h=lambda it: own(it, goal)), lambda *a, **k: None)
    return result and [expanded, len(generated) - 1, list(result[0])]
