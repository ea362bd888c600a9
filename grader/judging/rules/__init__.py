"""Judging a search step by step, as a teacher does: by the algorithm's rules, given the code's own
state. Each rule is tried on its own, so that one fault hides no other.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from grader.judging.rules import (
    answers,
    bounds,
    calls,
    choosing,
    deepening,
    descents,
    goals,
    pacman,
    redirects,
    repeats,
    tables,
    two_way,
    updates,
)
from grader.judging.rules.lab import Ask, Lab, Observation, Observations
from grader.model.rules import Rules

Examiner = Callable[[Lab], Observations]

# Each may rely on what those before it have found out.
_OUTLINE: list[Examiner] = [
    calls.habits,
    tables.their_order,
    answers.lost,
    answers.on_a_road,
    choosing.next_node,
    answers.at_a_fork,
    goals.moment,
    goals.corners,
]
_ONE_TURN: list[Examiner] = [*_OUTLINE, repeats.in_closed, repeats.in_open, repeats.self_loops]
_FIRST_PATH: list[Examiner] = [
    *_ONE_TURN,
    updates.first_path_stays,
    updates.closed_nodes,
    updates.loops,
    repeats.among_siblings,
]
_BEST_PATH: list[Examiner] = [
    *_ONE_TURN,
    repeats.equal_paths,
    repeats.after_a_stale_entry,
    updates.open_nodes,
    updates.closed_nodes,
    updates.loops,
    repeats.among_siblings,
]
_DESCENT: list[Examiner] = [
    calls.habits,
    answers.lost,
    answers.on_a_road,
    choosing.next_node,
    answers.at_a_fork,
    bounds.depth,
    descents.loops,
    descents.traced_paths,
]
_ITERATED: list[Examiner] = [
    answers.on_a_road,
    answers.abandoned_steps,
    descents.loops,
    goals.corners,
]

EXAMINERS: dict[str, Sequence[Examiner]] = {
    "breadth-first": [*_FIRST_PATH, answers.after_a_knot, tables.open_and_closed],
    "depth-first": [
        *_FIRST_PATH,
        repeats.on_a_stack,
        bounds.depth,
        answers.after_a_knot,
        tables.open_and_closed,
    ],
    "greedy": [*_FIRST_PATH, tables.open_and_closed],
    "local": [*_FIRST_PATH, tables.open_and_closed],
    "uniform-cost": [*_BEST_PATH, answers.after_a_knot, tables.open_and_closed],
    "a-star": [*_BEST_PATH, answers.after_a_knot, tables.open_and_closed],
    "improved": [*_BEST_PATH, choosing.level_with_f_m, tables.open_and_closed],
    "tree": [*_OUTLINE, repeats.every_path, updates.own_paths, tables.open_and_closed],
    "general": [
        *_OUTLINE,
        choosing.given_priority,
        redirects.cycles,
        updates.open_nodes,
        redirects.below_closed,
        tables.open_and_closed,
    ],
    "backtrack": [*_DESCENT, descents.dead_ends, goals.corners],
    "depth-limited": [*_DESCENT, answers.abandoned_steps, descents.cutoffs, goals.corners],
    "deepening": [
        deepening.restarts,
        answers.lost,
        deepening.limits,
        *_ITERATED,
        descents.traced_paths,
    ],
    "ida-star": [deepening.restarts, answers.lost, deepening.thresholds, *_ITERATED],
    "bidirectional": [
        two_way.sides,
        two_way.answer,
        two_way.stopping,
        two_way.best_meeting,
        two_way.cheaper_paths,
        two_way.stale_entries,
        goals.corners,
    ],
}
# These searches were released with ids of their own for some mistakes.
_RELEASED = {
    ("backtrack", "drops-successors"): "no-backtracking",
    ("backtrack", "answer-lost"): "empty-path-as-fail",
    ("greedy", "stale-reexpanded"): "no-open-check",
    ("general", "no-open-update"): "no-open-redirect",
    ("general", "stale-priority"): "no-reorder",
    ("general", "ignores-g"): "ignores-priority",
    ("general", "ignores-h"): "ignores-priority",
}


def examine(function: str, rules: Rules, ask: Ask) -> list[Observation]:
    """The first sign of each mistake, and each broken rule that singles out none."""
    lab = Lab(function, rules, ask)
    found: dict[object, Observation] = {}
    for examiner in [*[pacman.interface] * rules.is_pacman, *EXAMINERS[rules.algorithm]]:
        for it in examiner(lab) if not lab.is_blind else ():
            lab.found.add(it.mistake)
            mistake = _RELEASED.get((rules.algorithm, it.mistake), it.mistake)
            first = found.get(which := mistake or it.sentence, it)
            shown = max(first, it, key=lambda seen: seen.shows_ranks)  # a choice teaches most
            found[which] = replace(shown, mistake=mistake, aspects=(*first.aspects, *it.aspects))
    return list(found.values())
