"""Naming misconceptions by behaviour: which recorded wrong solution fails as this one does?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from grader.model.case import Case, name_of_test
from grader.model.key import Hypothesis, Key
from grader.model.run import Run
from grader.model.verdict import BLIND, PASSED, STOPPED, Verdict

# These two are seen directly in the runs. All others are inferred from the signs.
UNTRACED, KEPT_STATE = OBSERVED = ("trace-not-called", "state-kept-between-calls")
MIN_FIT = 0.75  # the share of the failures, seen or predicted, that must agree
PRICE = 1.5  # how many tests a further misconception must explain to be named
MARGIN = 0.25  # explanations this close are equally good, and only what they share is named
SMALL = 6


@dataclass(frozen=True)
class Diagnosis:
    id: str
    title: str
    hint: str
    function: str
    case: str | None  # the smallest public case that shows it
    effect: str
    tests: list[str]


def diagnose(key: Key, runs: Mapping[str, Run], verdicts: Mapping[str, Verdict]) -> list[Diagnosis]:
    """Best supported first."""
    found: dict[str, Diagnosis] = {}
    for function, hypotheses in key.hypotheses.items():
        tests = key.tests_of(function)
        seen = _evidence(tests, verdicts)
        if not any(seen):
            continue
        explained = _attribute(seen, hypotheses, tests)
        own = [runs[case.name] for case in key.cases_of(function)]
        searched = any(run.returned and run.order for run in own)
        if UNTRACED in key.lessons[function] and searched and not any(run.traced for run in own):
            explained[UNTRACED] = [test for test in tests if test[0].endswith(": tables")]
        kept = [it for it in tests if runs[it[1].name].kept_state and not verdicts[it[0]].passed]
        if KEPT_STATE in key.lessons[function] and kept:
            explained[KEPT_STATE] = kept
        for name, failed in explained.items():
            lesson = key.lessons[function][name]
            others = {case.name for n, it in explained.items() if n != name for _, case in it}
            case, effect = _example(failed, others, runs, verdicts)
            names = [test for test, _ in failed]
            if name in found:  # one misconception in two functions is one finding
                found[name].tests.extend(names)
            else:
                found[name] = Diagnosis(
                    name, lesson.title, lesson.hint, function, case, effect, names
                )
    return sorted(found.values(), key=lambda it: (it.id == UNTRACED, -len(it.tests)))


def _evidence(tests: list[tuple[str, Case]], verdicts: Mapping[str, Verdict]) -> list[str]:
    """Once a run has gone astray, whether it also crashes or hangs is a matter of style."""
    signs = [(verdicts[name].sign, case.name) for name, case in tests]
    astray = {case for sign, case in signs if sign not in (PASSED, BLIND, STOPPED)}
    # If going astray stops it, the same cause may stop it unseen: such a case counts only once.
    prone = any(sign == STOPPED and case in astray for sign, case in signs)
    evidence = []
    for sign, case in signs:
        evidence.append(BLIND if sign == STOPPED and case in astray else sign)
        if prone and sign == STOPPED:
            astray.add(case)
    return evidence


def name_misconceptions(seen: Sequence[str], hypotheses: Sequence[Hypothesis]) -> list[str]:
    """The ids that explain these signs. There are none if nothing fits."""
    hypotheses = [it for it in hypotheses if it.ids[0] not in OBSERVED]
    singles = [it for it in hypotheses if len(it.ids) == 1]
    # Code that stops on every case, before it has done anything wrong, shows nothing of its ideas.
    if not singles or set(seen) - {BLIND} in (set(), {PASSED}, {STOPPED}):
        return []
    single, certain = _closest(seen, singles)
    best = single
    if _unexplained(seen, single) > PRICE:
        several, sure = _closest(seen, hypotheses)
        while True:  # one more can be named if it shows where the others do not
            others = [it for it in singles if it.ids[0] not in several.ids]
            more = [_overlay(*pair) for it in others for pair in ((several, it), (it, several))]
            better, also = _closest(seen, [several, *more])
            if better is several:
                break
            several, sure = better, sure + [name for name in also if name not in several.ids]
        # A second mistake explains most of what is left. A little is just a difference of style.
        if _unexplained(seen, several) <= _unexplained(seen, single) / 2:
            best, certain = several, sure
    return certain if _fits(seen, best) else []


def _fits(seen: Sequence[str], hypothesis: Hypothesis) -> bool:
    pairs = [pair for pair in zip(seen, hypothesis.signs, strict=True) if BLIND not in pair]
    # Code that fails everywhere agrees with any mistake that fails nearly everywhere.
    spared = [sign for sign, predicted in pairs if predicted == PASSED]
    if spared.count(PASSED) < len(spared) / 2:
        return False
    compared = sum(map(any, pairs))
    return compared > 0 and _unexplained(seen, hypothesis) <= (1 - MIN_FIT) * compared


def _closest(seen: Sequence[str], hypotheses: list[Hypothesis]) -> tuple[Hypothesis, list[str]]:
    """The best explanation, and those of its ids that every equally good one has too."""
    costs = [_unexplained(seen, it) + PRICE * len(it.ids) for it in hypotheses]
    best = hypotheses[costs.index(lowest := min(costs))]
    rivals = [it for it, cost in zip(hypotheses, costs, strict=True) if cost <= lowest + MARGIN]
    return best, [name for name in best.ids if all(name in rival.ids for rival in rivals)]


@lru_cache(maxsize=2**16)
def _misfit(seen: str, predicted: str) -> float:
    if seen == predicted or BLIND in (seen, predicted):
        return 0
    if PASSED in (seen, predicted):
        return 1
    # A sign's halves are the first difference and the whole behaviour. Styles of one mistake
    # often agree on just the first.
    (first, whole), (first_predicted, whole_predicted) = seen.split("."), predicted.split(".")
    if first == first_predicted:
        return 0.1 if STOPPED.endswith(whole) else 0.2  # a stopped run has no whole to compare
    return 0.2 if whole == whole_predicted else 0.7


def _unexplained(seen: Sequence[str], hypothesis: Hypothesis) -> float:
    return round(sum(map(_misfit, seen, hypothesis.signs)), 6)


def _overlay(base: Hypothesis, extra: Hypothesis) -> Hypothesis:
    signs = [first or second for first, second in zip(base.signs, extra.signs, strict=True)]
    return Hypothesis(base.ids + extra.ids, signs)


def _attribute(
    seen: list[str], hypotheses: list[Hypothesis], tests: list[tuple[str, Case]]
) -> dict[str, list[tuple[str, Case]]]:
    """For each misconception named, the failed tests that it accounts for."""
    ids = name_misconceptions(seen, hypotheses)
    explained = {}
    for name in ids:
        alone, _ = _closest(seen, [it for it in hypotheses if it.ids == (name,)])
        shown = {case.name for (_, case), sign in zip(tests, alone.signs, strict=True) if sign}
        explained[name] = [
            (test, case)
            for (test, case), sign in zip(tests, seen, strict=True)
            if sign and sign != BLIND and case.name in shown
        ]
    return explained


def _example(
    failed: list[tuple[str, Case]],
    shared: set[str],
    runs: Mapping[str, Run],
    verdicts: Mapping[str, Verdict],
) -> tuple[str | None, str]:
    """A small public case with only this mistake in it, best one where it changes the answer."""
    names = {test for test, _ in failed}

    def answer_test(case: Case) -> str:
        return name_of_test(case, list(case.points)[-1])

    def rank(case: Case) -> tuple[bool, bool, bool, int]:
        return case.name in shared, case.size > SMALL, answer_test(case) not in names, case.size

    case = min((case for _, case in failed if not case.hidden), key=rank, default=None)
    if case is None:
        return None, ""
    run, tests = runs[case.name], [test for test, it in failed if it is case]
    needed = {len(expected.order) for expected in case.expected.values()}
    is_right = case.problem is not None and answer_test(case) not in names
    if is_right and run.returned and len(run.order) > max(needed):
        counts = f"{len(run.order)} expansions where {max(needed)} are enough"
        return case.name, f"Your answer is right, but it takes {counts}."
    return case.name, verdicts[tests[-1]].message
