"""Judging a search step by step, as a teacher does: by the algorithm's rules, given the code's own
state. Each rule is tried on its own, so that one fault hides no other.
"""

from collections.abc import Callable

from grader.judging.rules.lab import Ask, Lab, Observation, Observations
from grader.model.rules import Rules

EXAMINERS: dict[str, Callable[[Lab], Observations]] = {}


def examine(function: str, rules: Rules, ask: Ask) -> list[Observation]:
    """The first sign of each mistake, and each broken rule that singles out none."""
    found: dict[object, Observation] = {}
    for it in EXAMINERS[rules.algorithm](Lab(function, rules, ask)):
        found.setdefault(it.mistake or it.sentence, it)
    return list(found.values())
