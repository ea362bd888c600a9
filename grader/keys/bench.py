"""One function on the bench: its readings and misconceptions, tried on candidate cases."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from itertools import combinations, product
from typing import NamedTuple

from grader.errors import KitError
from grader.forks import Fork
from grader.judging.suite import Suite, choose_reading
from grader.keys.variants import Inapplicable, Reference, Variant
from grader.messages import _
from grader.misconceptions import Form, Model
from grader.model.case import Case, Inputs
from grader.model.key import Hypothesis
from grader.model.run import Run
from grader.model.verdict import BLIND, PASSED

UNLIMITED = 1_000_000
MIN_BUDGET = 160
BUDGET_FACTOR = 12
# Wrong solutions are not run on cases with a larger budget than this: it would take too long.
MAX_DIAGNOSED_BUDGET = 1000
Signs = dict[tuple[int, str, str], list[str]]
Tried = tuple[list[Run], Signs, set[str]]


class _Single(NamedTuple):
    """One form of a misconception under one reading, and how it ran."""

    id: str
    reading: str
    edits: Form
    runs: dict[str, Run]
    failed: list[Case]


class Bench:
    def __init__(self, reference: Reference, suite: Suite, model: Model) -> None:
        self.model, self._reference, self._suite = model, reference, suite
        self.readings = {name: self.variant(form) for name, form in model.readings.items()}
        # The steps that the misconceptions vary are themselves held to the reference.
        equivalents = {"its steps": [model.steps]} if model.steps else {}
        self.equivalents = [
            (name, reading, variant)
            for name, edits in (equivalents | dict(model.equivalents)).items()
            for reading, variant in self._under_readings(name, edits).items()
        ]
        # For each id and each of its forms: the variant under each reading.
        self.wrong = {
            it.id: [self._under_readings(it.id, form) for form in it.forms]
            for it in model.misconceptions
        }
        self.named_by_suite: set[str] = set()  # filled by `hypotheses`
        self._signs: Signs = {}
        self._runs: dict[tuple[Variant, str, int], tuple[Inputs, Run]] = {}

    def variant(self, form: Form) -> Variant:
        return self._reference.variant(self.model.function, form, self.model.steps)

    def forms(self) -> Iterator[tuple[str, str, Variant]]:
        """Each form of each misconception under each reading, after that id and that reading."""
        for name, forms in self.wrong.items():
            yield from ((name, *pair) for form in forms for pair in form.items())

    def _under_readings(self, name: str, edits: Form) -> dict[str, Variant]:
        variants, problem = {}, None
        for reading, base in self.model.readings.items():
            try:
                variants[reading] = self.variant([*base, *edits])
            except Inapplicable as error:
                problem = error
        if not variants:
            raise KitError(f"{self.model.function}, {name}: {problem}")
        return variants

    def solve(self, draft: Case) -> Case:
        """The case with its expected runs and its budget."""
        unlimited = replace(draft, budget=UNLIMITED, before=None)
        expected = {name: variant.run(unlimited) for name, variant in self.readings.items()}
        for run in expected.values():
            if run.cause in ("exception", "unwritten", "recursion"):
                raise KitError(
                    _(
                        "the reference's {function} {fault}, given {inputs}",
                        function=draft.function,
                        fault=run.fault(),
                        inputs=draft.inputs,
                    )
                )
        budget = max(MIN_BUDGET, BUDGET_FACTOR * max(run.calls for run in expected.values()))
        case = replace(draft, expected=expected, budget=budget)
        idle = [self._suite.judge(case, Run(), reading) for reading in expected]
        free = [it for n, it in enumerate(case.points) if any(row[n].passed for row in idle)]
        return replace(case, free=free)

    def with_exact_runs(self, case: Case) -> Case:
        """For a public case, which is traced and practised."""
        exact = {}
        for reading, lenient in case.expected.items() if case.problem else ():
            run = self.readings[reading].run(replace(case, budget=8 * case.budget), exact=True)
            if run.order != lenient.order or (lenient.tables and run.tables != lenient.tables):
                exact[reading] = run
        return replace(case, exact=exact)

    def objection(self, case: Case) -> str | None:
        """Why the case would be unfair, or too easy."""
        for reading, run in case.expected.items():
            if fault := self._first_fault(case, run, reading):
                return _("the reference fails it: {fault}", fault=fault)
            if case.free and run.result is not None:
                return _("a function that only returns None would pass one of its tests")
        for name, reading, variant in self.equivalents:
            if fault := self._first_fault(case, variant.run(case), reading):
                return _("a right solution ({name}) fails it: {fault}", name=name, fault=fault)
        return None

    def _first_fault(self, case: Case, run: Run, reading: str) -> str | None:
        return next((v.message for v in self._suite.judge(case, run, reading) if v.sign), None)

    def exposes(self, case: Case, ids: Sequence[str], tests: int) -> bool:
        """Whether every form of these misconceptions fails so many tests, under any reading."""
        forms = [form for name in ids for form in self.wrong.get(name, [])]
        for variant in (variant for form in forms for variant in form.values()):
            run = variant.run(case)
            for reading in case.expected:
                if sum(not v.passed for v in self._suite.judge(case, run, reading)) < tests:
                    return False
        return True

    def run(self, form: Variant, case: Case) -> Run:
        """Once for each case's inputs, which are kept so that their id stays theirs."""
        if (which := (form, case.name, id(case.inputs))) not in self._runs:
            self._runs[which] = case.inputs, form.run(case)
        return self._runs[which][1]

    def try_forms(self, cases: list[Case]) -> None:
        """Runs and judges every form, half of them on another core. This only saves time later."""
        forms = [form for _name, _reading, form in self.forms()]
        small = [case for case in cases if case.budget <= MAX_DIAGNOSED_BUDGET]

        def tried(share: list[Variant]) -> Tried:
            for form in share:
                reading = self.reading_of(form, cases)
                for case in small:
                    self.signs(case, self.run(form, case), reading)
            runs = [self.run(form, case) for form in share for case in small]
            return runs, self._signs, self.named_by_suite

        with closing(Fork(lambda _receive: tried(forms[1::2]))) as other:
            tried(forms[::2])
            runs, signs, named = other.result() or ([], {}, set())
        for (form, case), run in zip(product(forms[1::2], small), runs, strict=False):
            self._runs[form, case.name, id(case.inputs)] = case.inputs, run
        self._signs |= signs
        self.named_by_suite |= named

    def reading_of(self, form: Variant, cases: list[Case]) -> str:
        small = [case for case in cases if case.budget <= MAX_DIAGNOSED_BUDGET]
        return choose_reading(small, {case.name: self.run(form, case) for case in small})

    def signs(self, case: Case, run: Run, reading: str) -> list[str]:
        key = id(case.inputs), f"{case.name} {reading}", run.identity
        if key not in self._signs:
            verdicts = self._suite.judge(case, run, reading)
            self._signs[key] = [verdict.sign for verdict in verdicts]
            self.named_by_suite.update(verdict.mistake for verdict in verdicts)
        return self._signs[key]

    def hypotheses(self, cases: list[Case]) -> list[tuple[Hypothesis, list[Case]]]:
        """Every misconception, then the pairs that may interact, with the cases that each fails.

        Step rules name each mistake on its own, and need no pairs.
        """
        small = [case for case in cases if case.budget <= MAX_DIAGNOSED_BUDGET]
        aspects = [aspect for case in cases for aspect in case.points]
        found, singles = [], []
        for misconception in self.model.misconceptions:
            for edits, form in zip(misconception.forms, self.wrong[misconception.id], strict=True):
                for reading, variant in form.items():
                    runs = {case.name: self.run(variant, case) for case in small}
                    hypothesis, failed = self._weigh((misconception.id,), cases, runs)
                    found.append((hypothesis, failed))
                    signs = zip(aspects, hypothesis.signs, strict=True)
                    touched = {aspect for aspect, sign in signs if sign not in (PASSED, BLIND)}
                    # A mistake in one aspect of several just adds to another, which needs no run.
                    if len(touched) >= min(2, len(set(aspects))):
                        singles.append(_Single(misconception.id, reading, edits, runs, failed))
        for first, second in () if self.model.rules else combinations(singles, 2):
            if first.id != second.id and first.reading == second.reading:
                with suppress(Inapplicable):
                    runs = self._run_pair(first, second)
                    found.append(self._weigh((first.id, second.id), cases, runs))
        return found

    def _run_pair(self, first: _Single, second: _Single) -> dict[str, Run]:
        """A pair is run only where both members show. Elsewhere it acts as the one that does."""
        edits = [*self.model.readings[first.reading], *first.edits, *second.edits]
        variant = self.variant(edits)
        shared = {case.name for case in first.failed}
        return first.runs | {
            case.name: variant.run(case) if case.name in shared else second.runs[case.name]
            for case in second.failed
        }

    def _weigh(
        self, ids: tuple[str, ...], cases: list[Case], runs: dict[str, Run]
    ) -> tuple[Hypothesis, list[Case]]:
        reading = choose_reading([case for case in cases if case.name in runs], runs)
        signs, failed = [], []
        for case in cases:
            if case.name not in runs:
                signs += [BLIND] * len(case.points)
                continue
            signs += (own := self.signs(case, runs[case.name], reading))
            if any(own):
                failed.append(case)
        return Hypothesis(ids, signs), failed
