"""Local search. `steps` judges every step of every call, and `odds` how often each is taken."""

from collections.abc import Callable, Iterable
from typing import Any

from assignments.assignment9 import chances, rules
from assignments.assignment9.chances import Outcomes
from assignments.assignment9.odds import Draw, same_odds
from grader.cases import Case
from grader.checks import Mismatch
from grader.model.run import Run
from grader.problems import State

GENERATOR = {
    "unused": "Your function does not draw from rng, or it seeds rng again.",
    "unrepeatable": "Given the same rng, your function ran differently a second time.",
}


def legal(case: Case, run: Run, check: Callable[[Any], None]) -> Outcomes:
    """The outcomes, if each passes the check."""
    if fault := run.notes.get("generator"):
        raise Mismatch(GENERATOR[fault], kind="generator", whole="generator", safe=True)
    outcomes: Outcomes = run.notes["outcomes"]
    counts = [n for _, n in outcomes]
    assert min(counts) > 0 and sum(counts) == case.inputs.get("calls", 1), "Calls are missing."
    faults: dict[Any, Mismatch] = {}
    for outcome, _ in outcomes:
        try:
            check(outcome)
        except Mismatch as fault:
            faults.setdefault(fault.kind, fault)
    if faults:  # which of them came first depends on the order of the draws, so that is ignored
        raise signed(case, faults[min(faults)], sorted(faults))
    return outcomes


def signed(case: Case, fault: Mismatch, kinds: list[Any]) -> Mismatch:
    """Where a rule is broken says something of the mistake only if there is no chance in it."""
    fault.kind, fault.whole = kinds, (kinds, None if "calls" in case.inputs else fault.step)
    return fault


def searched(run: Run, states: Iterable[State]) -> None:
    if not set(run.notes["evaluated"]).issuperset(states):
        message = "A result counts only if your function evaluated the states that it rests on."
        raise Mismatch(message, safe=True)


def climbed(case: Case, run: Run, check: Callable[[Any], None], *, pairs: bool = False) -> Outcomes:
    """A climber's paths. One that never ends is judged by the states that it expanded."""
    problem = case.inputs["problem"]
    if walk := run.notes.get("endless"):
        try:
            rules.endless(problem, tuple(walk), steepest="calls" not in case.inputs)
        except Mismatch as fault:
            signed(case, fault, [fault.kind]).step = None  # there is no path to show as a table
            raise
    paths = [(it[0] if pairs else it, n) for it, n in legal(case, run, check)]
    ends = {path[-1] for path, _ in paths if problem.h(path[-1])}  # none can beat a goal
    searched(run, (state for path, _ in paths for state in path))
    searched(run, (it for end in ends for it in problem.neighbours(end)))
    return paths


def test_steepest_ascent_steps(case: Case, run: Run) -> None:
    climbed(case, run, lambda path: rules.climb(case.inputs["problem"], path, steepest=True))


def test_local_beam_steps(case: Case, run: Run) -> None:
    problem = case.inputs["problem"]
    ((beams, _),) = legal(case, run, lambda history: rules.beams(case.inputs, history))
    searched(run, (state for beam in beams[1:] for state in beam))
    if all(map(problem.h, beams[-1])):
        searched(run, rules.pool_of(problem, beams[-1]))


def stochastic_climb(case: Case, run: Run) -> list[Draw]:
    problem = case.inputs["problem"]
    paths = climbed(case, run, lambda path: rules.climb(problem, path))
    return chances.climbing(problem, paths, weighted=True)


def first_choice(case: Case, run: Run) -> list[Draw]:
    problem = case.inputs["problem"]
    paths = climbed(case, run, lambda it: rules.lazy_climb(problem, *it), pairs=True)
    return chances.climbing(problem, paths, weighted=False)


def random_restart(case: Case, run: Run) -> list[Draw]:
    drawn = set(run.notes.get("drawn", ()))
    outcomes = legal(case, run, lambda it: rules.restarts(case.inputs, it[0], it[1], drawn))
    assert drawn, "You never called problem.random_state."
    return chances.restarting(case.inputs["problem"], [(it[1], n) for it, n in outcomes])


def simulated_annealing(case: Case, run: Run) -> list[Draw]:
    paths = legal(case, run, lambda path: rules.annealing(case.inputs, path))
    searched(run, (state for path, _ in paths for state in path))
    return chances.annealing(case.inputs, paths)


def genetic(case: Case, run: Run) -> list[Draw]:
    histories = legal(case, run, lambda history: rules.generations(case.inputs, history))
    return chances.breeding(case.inputs, histories)


# Each checks every call's steps, and then gives the random choices that the calls made.
DRAWS = {
    it.__name__: it
    for it in (stochastic_climb, first_choice, random_restart, simulated_annealing, genetic)
}


def test_steps(case: Case, run: Run) -> None:
    same_odds(DRAWS[case.function](case, run), coarse=True)


def test_odds(case: Case, run: Run) -> None:
    same_odds(DRAWS[case.function](case, run))
