"""What the steps of a search are judged by. An answer key holds this."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Rules:
    algorithm: str  # a key of `judging.rules.EXAMINERS`
    # What the course accepts, of the conventions on which textbooks differ.
    goal_test: str = "selection"  # or "generation", or "either"
    # A second way to a node in OPEN is "refused" entry, or "dropped" when it is taken, or "either".
    repeats: str = "either"
    reopening: str = "none"  # or "required", or "either"
    # As in the Pacman project: the answer is a list of actions, every call of `successors`
    # counts, and nothing is asked of a search without a solution.
    is_pacman: bool = False
    inputs: dict[str, Any] = field(default_factory=dict)  # besides the problem
