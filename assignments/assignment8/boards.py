"""The mistakes that any function of a sliding puzzle's board can have."""

from dataclasses import replace

from assignments.assignment5 import misconceptions as heuristics
from grader.messages import N_

IGNORES_GOAL = replace(
    heuristics.IGNORES_GOAL,
    hint=N_(
        "The goal that is passed in may be any arrangement. It alone says where each tile "
        "belongs, and which boards can reach it."
    ),
)
BLANK_IN_INVERSIONS = replace(
    heuristics.COUNTS_BLANK,
    hint=N_(
        "Step 1 leaves the blank out. With it, every move changes the parity of the inversions."
    ),
)
BLANK_IN_ESTIMATE = replace(
    heuristics.COUNTS_BLANK,
    hint=N_(
        "The blank has no distance to go and is in no reversed pair. One move shifts a tile and "
        "the blank together, so charging for both overestimates."
    ),
)
FLAT_INDEX_DISTANCE = heuristics.FLAT_INDEX_DISTANCE
