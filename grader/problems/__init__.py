"""Search problems. The grader uses them, and students can import them to try their code."""

from grader.problems.base import Board, Priority, Problem, Rule, Solution, State, Trace, label
from grader.problems.graphs import Graph, binary_tree, martelli, romania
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
