"""Naming misconceptions by likeness: which recorded wrong solution fails as this one does?"""

from collections.abc import Sequence
from functools import lru_cache

from grader.model.case import Case
from grader.model.key import Hypothesis
from grader.model.verdict import BLIND, PASSED, STOPPED

# These two are seen directly in the runs. All others are inferred from the signs.
UNTRACED, KEPT_STATE = OBSERVED = ("trace-not-called", "state-kept-between-calls")
MIN_FIT = 0.75  # the share of the failures, seen or predicted, that must agree
PRICE = 1.5  # how many tests a further misconception must explain to be named
MARGIN = 0.25  # explanations this close are equally good, and only what they share is named
MIN_WITNESSES = 2


def evidence(cases: Sequence[Case], given: Sequence[str]) -> list[str]:
    """Once a run has gone astray, whether it also crashes or hangs is a matter of style."""
    signs = [(sign, case.name) for sign, case in zip(given, cases, strict=True)]
    astray = {case for sign, case in signs if sign not in (PASSED, BLIND, STOPPED)}
    # If going astray stops it, the same cause may stop it unseen: such a case counts only once.
    prone = any(sign == STOPPED and case in astray for sign, case in signs)
    kept = []
    for sign, case in signs:
        kept.append(BLIND if sign == STOPPED and case in astray else sign)
        if prone and sign == STOPPED:
            astray.add(case)
    return kept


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


def witnessed(
    seen: Sequence[str], hypotheses: Sequence[Hypothesis], cases: Sequence[Case]
) -> list[str]:
    """The misconceptions that show on their own in some cases, whatever else is wrong in others.

    The code fails wherever the mistake does, and on several cases just as no other mistake does.
    """
    singles = [it for it in hypotheses if len(it.ids) == 1 and it.ids[0] not in OBSERVED]
    named: dict[str, None] = {}
    for hypothesis in singles:
        pairs = enumerate(zip(seen, hypothesis.signs, strict=True))
        failing = [(n, sign, it) for n, (sign, it) in pairs if it and BLIND not in (sign, it)]
        if any(sign == PASSED for _, sign, _ in failing):
            continue
        rivals = [it for it in singles if it.ids != hypothesis.ids]
        own = {
            cases[n].name: sign
            for n, sign, predicted in failing
            if sign == predicted != STOPPED and all(it.signs[n] != sign for it in rivals)
        }
        # A sign that is the same everywhere, such as "returned None", tells nothing.
        if len(set(own.values())) >= MIN_WITNESSES and len(own) * 3 >= len(
            {cases[n].name for n, _, _ in failing}
        ):
            named[hypothesis.ids[0]] = None
    return list(named)


def exactly(seen: Sequence[str], hypotheses: Sequence[Hypothesis]) -> list[str]:
    """The one misconception, if there is one, that fails every test just as the code does."""
    alike = {it.ids for it in hypotheses if len(it.ids) == 1 and not _unexplained(seen, it)}
    telling = set(seen) - {BLIND, PASSED, STOPPED}
    return list(alike.pop()) if len(alike) == 1 and telling else []
