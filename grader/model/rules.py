"""What the passes of a search over OPEN and CLOSED are judged by. An answer key holds this."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Rules:
    choice: str  # which node a pass takes: a key of `judging.rules.choices.CHOICES`
    # What the course accepts, of the conventions on which textbooks differ.
    goal_test: str = "selection"  # or "generation", or "either"
    repeats: str = "generation"  # when one is dropped; or "selection", "either", or "kept"
    reopening: str = "none"  # or "required", or "either"
    updates: bool = False  # a node in OPEN takes a cheaper path
    asks_once: bool = False  # a second call of `successors` on one node counts as an expansion
    can_fail: bool = True  # a search without a solution has to return None
    inputs: dict[str, Any] = field(default_factory=dict)  # besides the problem
