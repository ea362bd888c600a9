"""Local search. `steps` judges every step of every call, and `odds` how often each is taken."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from assignments.assignment9 import (
    annealing_rules,
    beam_rules,
    breeding_formulas,
    breeding_rules,
    chances,
    climb_rules,
    move_formulas,
    restart_rules,
)
from assignments.assignment9.odds import Draw, beyond_chance, mismatch
from assignments.assignment9.wording import Outcomes
from assignments.common.naming import raise_one
from grader.cases import Case
from grader.checks import Mismatch
from grader.messages import Message
from grader.model.run import Run
from grader.problems import State
from grader.problems.landscapes import Landscape

GENERATOR = {
    "unused": Message("rng.unused", "Your function does not draw from rng, or it seeds rng again."),
    "unrepeatable": Message(
        "rng.unrepeatable", "Given the same rng, your function ran differently a second time."
    ),
}


class Review(NamedTuple):
    """The rules that the calls broke, their random choices, and why those may be beyond chance."""

    faults: list[Mismatch]
    draws: Iterable[Draw] = ()
    explain: Callable[[], list[str]] = list


def outcomes_of(case: Case, run: Run) -> Outcomes:
    if fault := run.notes.get("generator"):
        # A case may leave a mistaken function nothing to draw, so that proves nothing alone.
        mistake = "ignores-rng" if fault == "unrepeatable" else ""
        raise Mismatch(
            GENERATOR[fault], kind="generator", whole="generator", safe=True, mistake=mistake
        )
    outcomes: Outcomes = run.notes["outcomes"]
    counts = [n for _, n in outcomes]
    if min(counts) <= 0 or sum(counts) != case.inputs.get("calls", 1):
        raise Mismatch(Message("local.calls", "Calls are missing."))
    return outcomes


def unsearched(run: Run, states: Iterable[State]) -> list[Mismatch]:
    message = Message(
        "local.unsearched",
        "A result counts only if your function evaluated the states that it rests on.",
    )
    return [] if set(run.notes["evaluated"]).issuperset(states) else [Mismatch(message, safe=True)]


def is_telling(case: Case) -> bool:
    """The case was made to tell mistaken formulas apart."""
    return "tells" in case.facts


def climber(case: Case, run: Run) -> Review:
    problem, steepest = case.inputs["problem"], case.function == "steepest_ascent"
    if walk := run.notes.get("walk"):  # it never ended, and is judged by the states it expanded
        paths = [it for it in [climb_rules.repaired(problem, tuple(walk))] if it]
        faults = [*climb_rules.of_moves(problem, paths, run.notes, steepest=steepest)]
        faults += climb_rules.of_endless(problem, paths[0], run.notes) if paths else ()
        raise_one(case, faults)
    outcomes, is_lazy = outcomes_of(case, run), case.function == "first_choice"
    results = [(it[0] if is_lazy else it, n) for it, n in outcomes]
    faults = [it for path, _ in results for it in climb_rules.of_listing(problem, path)]
    climbs = [(path, n) for it, n in results if (path := climb_rules.repaired(problem, it))]
    paths = [path for path, _ in climbs]
    moves = [*climb_rules.of_moves(problem, paths, run.notes, steepest=steepest)]
    ends = [*climb_rules.of_ends(problem, paths, run.notes)]
    faults += moves + ends
    if is_lazy and not moves + ends and len(climbs) == len(results):
        faults += (fault for it, _ in outcomes for fault in climb_rules.of_evaluations(*it))
    if not faults:
        tops = {path[-1] for path in paths if problem.h(path[-1])}  # none can beat a goal
        near = [it for top in tops for it in problem.neighbours(top)]
        faults = unsearched(run, [*near, *(state for path in paths for state in path)])
    # A climb that stops or strays makes its other choices by rules that we do not know.
    if steepest or ends or any(it.mistake != "sideways-moves" for it in moves):
        return Review(faults)
    weighted = not is_lazy
    return Review(
        faults,
        chances.climbing(problem, climbs, weighted=weighted),
        lambda: (
            move_formulas.climbing(problem, climbs, weighted=weighted) if is_telling(case) else []
        ),
    )


def random_restart(case: Case, run: Run) -> Review:
    if run.cause == "budget" and len(run.notes.get("walk", ())) > case.inputs["tries"]:
        message = Message("restart.endless", "You went on after {tries} climbs.")
        raise Mismatch(
            message.given(tries=case.inputs["tries"]), early=True, mistake="tries-ignored"
        )
    outcomes, drawn = outcomes_of(case, run), set(run.notes["drawn"])
    faults = [*restart_rules.faults(case.inputs, outcomes, drawn)]
    if not drawn:
        faults.append(
            Mismatch(Message("restart.no-draw", "You never called problem.random_state."))
        )
    problem, climbs = case.inputs["problem"], [(it[1], n) for it, n in outcomes]
    if faults and not (isinstance(problem, Landscape) and all(it.mistake for it in faults)):
        return Review(faults)
    if any(it.mistake in ("no-climb", "climbs-twice") for it in faults):
        return Review(faults)
    draws = chances.restarting(problem, climbs)
    return Review(faults, draws, lambda: restart_rules.why_not_uniform(case.inputs, climbs))


def simulated_annealing(case: Case, run: Run) -> Review:
    inputs, outcomes = case.inputs, outcomes_of(case, run)
    if faults := [*annealing_rules.of_listing(inputs, outcomes)]:
        return Review(faults)
    faults, paths = (
        [*annealing_rules.of_lengths(inputs, outcomes)],
        annealing_rules.repaired(inputs, outcomes),
    )
    if any(it.mistake in ("", "refusals-not-listed") for it in faults):
        return Review(faults)
    faults += annealing_rules.of_refusals(inputs, paths)
    faults = faults or unsearched(run, (state for path, _ in paths for state in path))
    draws = chances.annealing(inputs, paths)
    return Review(
        faults, draws, lambda: move_formulas.annealing(inputs, paths) if is_telling(case) else []
    )


def genetic(case: Case, run: Run) -> Review:
    inputs = case.inputs
    if run.detail.startswith("TypeError: 'tuple' object does not support item assignment"):
        message = Message(
            "genetic.tuple", "You assigned to a gene of a tuple, which cannot be changed."
        )
        raise Mismatch(message, early=True, mistake="no-mutation")
    outcomes = outcomes_of(case, run)
    if faults := [*breeding_rules.of_shape(inputs, outcomes)]:
        return Review(faults)
    histories = breeding_rules.repaired(inputs, outcomes)
    children = [*breeding_rules.of_children(inputs, histories)]
    faults = [*breeding_rules.of_listing(inputs, outcomes), *children]
    histories = [(it, n) for it, n in histories if it[1:]]
    if not histories or any(it.mistake not in ("", "population-not-replaced") for it in children):
        return Review(faults)
    draws = chances.breeding(inputs, histories)

    def explain() -> list[str]:
        if inputs["generations"] == 1 or children:
            return breeding_formulas.breeding(inputs, histories) if is_telling(case) else []
        first = chances.breeding(inputs | {"generations": 1}, histories)
        is_stale = not beyond_chance(first) and breeding_formulas.has_stale_weights(
            inputs, histories
        )
        return ["stale-fitness"] * (is_telling(case) and is_stale)

    return Review(faults, draws, explain)


REVIEWS = {it.__name__: it for it in (random_restart, simulated_annealing, genetic)}


def judge(case: Case, run: Run, *, coarse: bool) -> None:
    faults, draws, explain = REVIEWS.get(case.function, climber)(case, run)
    odd = beyond_chance(list(draws), coarse=coarse)
    # Few cases can tell formulas apart, so what they find goes before what any case can show.
    explained = [mismatch(odd[0], it) for it in (explain() if odd else ())]
    raise_one(case, explained or [*faults, *map(mismatch, odd[:1])])


def test_local_beam_steps(case: Case, run: Run) -> None:
    problem, ((beams, _),) = case.inputs["problem"], outcomes_of(case, run)
    raise_one(case, beam_rules.faults(case.inputs, beams))
    last = beam_rules.pool_of(problem, beams[-1]) if all(map(problem.h, beams[-1])) else []
    raise_one(case, unsearched(run, [*last, *(state for beam in beams[1:] for state in beam)]))


def test_steps(case: Case, run: Run) -> None:
    judge(case, run, coarse=True)


def test_odds(case: Case, run: Run) -> None:
    judge(case, run, coarse=False)
