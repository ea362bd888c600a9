"""The one import that an assignment's author needs. docs/authoring.md describes each name."""

from pathlib import Path
from types import SimpleNamespace

from grader.cases import Case, Family, Inputs, Public
from grader.checks import Mismatch, same_order, same_path, same_tables
from grader.course.staff import read_module
from grader.misconceptions import Edit, Misconception, Model
from grader.model.run import Run
from grader.problems import Graph, Maze, Problem, Queens, SlidingPuzzle, Solution, WaterJugs
from grader.problems.games import AndOrGraph, GameTree, TicTacToe, game_tree
from grader.problems.landscapes import Landscape, NQueens, line
from grader.recording.perform import Function
from grader.recording.watch import Watch

__all__ = [
    "AndOrGraph",
    "Case",
    "Edit",
    "Family",
    "Function",
    "GameTree",
    "Graph",
    "Inputs",
    "Landscape",
    "Maze",
    "Misconception",
    "Mismatch",
    "Model",
    "NQueens",
    "Problem",
    "Public",
    "Queens",
    "Run",
    "SlidingPuzzle",
    "Solution",
    "TicTacToe",
    "Watch",
    "WaterJugs",
    "game_tree",
    "line",
    "load_reference",
    "same_order",
    "same_path",
    "same_tables",
]


def load_reference(beside: str) -> SimpleNamespace:
    """In cases.py, `load_reference(__file__)` has the names that your reference.py defines."""
    return SimpleNamespace(**read_module(Path(beside).with_name("reference.py")))
