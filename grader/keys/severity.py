"""Making marks follow severity on every seed, by drawing hidden cases again where they do not."""

from collections.abc import Callable
from dataclasses import replace
from itertools import cycle, islice

from grader.keys.bench import MAX_DIAGNOSED_BUDGET, Bench
from grader.keys.variants import Variant
from grader.model.case import Case
from grader.model.points import least_losses

MAX_TRIES = 30
MAX_HOPELESS = 3
MIN_HIDDEN_EXPOSURES = 2
# Given a hidden case and a condition, another case of its family that meets it, if one turns up.
Redraw = Callable[[Case, Callable[[Case], bool]], Case | None]


def with_due_losses(bench: Bench, cases: list[Case], redraw: Redraw) -> list[Case]:
    """The function's cases, with the same names and points. `grade verify` has the last word."""
    bench.try_forms(cases)
    ledger = _Ledger(bench, cases)
    hopeless: set[Variant] = set()
    # A suite that lacks a kind of case is refused anyway, and its author should not wait for that.
    while len(hopeless) < MAX_HOPELESS and (
        short := [it for it in ledger.shortfalls(cases) if it not in hopeless]
    ):
        better = _improved(ledger, cases, short[0], redraw)
        hopeless |= set() if better else {short[0]}
        cases = better or cases
    return cases


def _improved(
    ledger: "_Ledger", cases: list[Case], form: Variant, redraw: Redraw
) -> list[Case] | None:
    def spared(case: Case) -> float:
        return sum(case.points.values()) - ledger.lost(form, case)

    before = sum(ledger.shortfalls(cases).values())
    hidden = (it for it in cases if it.hidden and it.budget <= MAX_DIAGNOSED_BUDGET and spared(it))
    for old in islice(cycle(sorted(hidden, key=spared, reverse=True)), MAX_TRIES):

        def costs_more(new: Case, old: Case = old) -> bool:
            return spared(replace(new, points=old.points)) < spared(old)

        if new := redraw(old, costs_more):
            changed = [replace(new, points=old.points) if it is old else it for it in cases]
            if sum(ledger.shortfalls(changed).values()) < before:
                return changed
    return None


class _Ledger:
    def __init__(self, bench: Bench, cases: list[Case]) -> None:
        self._bench = bench
        self._worth = sum(sum(case.points.values()) for case in cases)
        severities = {it.id: it.severity for it in bench.model.misconceptions}
        self._severity = {form: severities[name] for name, _, form in bench.forms()}
        self._reading = {form: bench.reading_of(form, cases) for form in self._severity}

    def lost(self, form: Variant, case: Case) -> float:
        if case.budget > MAX_DIAGNOSED_BUDGET:
            return 0
        signs = self._bench.signs(case, self._bench.run(form, case), self._reading[form])
        return sum(it for it, sign in zip(case.points.values(), signs, strict=True) if sign)

    def shortfalls(self, cases: list[Case]) -> dict[Variant, float]:
        """In points. A form that too few hidden cases catch is short too."""
        losses = {form: [self.lost(form, case) for case in cases] for form in self._severity}
        corners = (sum(it) for form, it in losses.items() if self._severity[form] == "corner")
        least = least_losses(self._worth, max(corners, default=0))
        short = {}
        for form, each in losses.items():
            caught = sum(case.hidden and it > 0 for case, it in zip(cases, each, strict=True))
            missing = max(0, least[self._severity[form]] - sum(each))
            missing += max(0, MIN_HIDDEN_EXPOSURES - caught)
            if missing:
                short[form] = round(missing, 6)
        return short
