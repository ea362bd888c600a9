"""Search problems. The grader uses them, and students can import them to try their code."""

from importlib import import_module
from typing import TYPE_CHECKING

from grader.problems.base import Board, Priority, Problem, Rule, Solution, State, Trace, label
from grader.problems.graphs import Graph, binary_tree, martelli, romania

if TYPE_CHECKING:
    from grader.problems.puzzles import Maze, Queens, SlidingPuzzle, WaterJugs

__all__ = [
    "Board",
    "Graph",
    "Maze",
    "Priority",
    "Problem",
    "Queens",
    "Rule",
    "SlidingPuzzle",
    "Solution",
    "State",
    "Trace",
    "WaterJugs",
    "binary_tree",
    "label",
    "martelli",
    "romania",
]

if not TYPE_CHECKING:

    def __getattr__(name):
        """The puzzles are imported on demand, so that a process can be kept from having them."""
        if name not in ("Maze", "Queens", "SlidingPuzzle", "WaterJugs"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("grader.problems.puzzles"), name)
