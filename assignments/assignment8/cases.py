"""The cases of all four parts, in the handout's order."""

from assignments.assignment8 import estimate_cases, heuristic_cases, parity_cases, space_cases

PARTS = (space_cases, estimate_cases, parity_cases, heuristic_cases)
PUBLIC = [case for part in PARTS for case in part.PUBLIC]
HIDDEN = [family for part in PARTS for family in part.HIDDEN]
