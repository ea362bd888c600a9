"""The ways in which state spaces, checks and heuristics go wrong."""

from collections.abc import Mapping

from assignments.assignment8 import admissible, consistent, heuristic, jugs, parity, puzzle, queens
from grader.misconceptions import Model


def models(switches: Mapping[str, str]) -> list[Model]:
    every = jugs, queens, puzzle, admissible, consistent, parity, heuristic
    return [it.model() for it in every]
