"""The ways in which AND/OR search and game search go wrong."""

from collections.abc import Mapping

from assignments.assignment10 import alphabeta, ao_star, labelling, minimax, open_lines
from grader.misconceptions import Model


def models(switches: Mapping[str, str]) -> list[Model]:
    return [it.model() for it in (labelling, ao_star, minimax, alphabeta, open_lines)]
