"""From what a function failed to why: the mistakes that it shows, and the tests that each costs."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from grader.judging import likeness
from grader.judging.likeness import KEPT_STATE, UNTRACED
from grader.judging.rules import examine
from grader.judging.rules.lab import Ask, Observation
from grader.model.case import Case, name_of_test
from grader.model.key import Key
from grader.model.run import Run
from grader.model.verdict import BLIND, PASSED, Verdict

SMALL = 6
_NOT_TRIED = ("absent", "skipped", "unwritten")
_PRECEDENCE = {"central": 0, "ordinary": 1, "corner": 2, "": 3}


@dataclass
class Diagnosis:
    """Without an id, it is a broken rule that singles out no misconception."""

    id: str
    function: str
    severity: str = ""
    observation: Observation | None = None
    tests: list[str] = field(default_factory=list)  # no two diagnoses share one
    case: Case | None = None  # the smallest public case that shows it


def diagnose(
    key: Key, runs: Mapping[str, Run], verdicts: Mapping[str, Verdict], ask: Ask
) -> list[Diagnosis]:
    """The gravest first. `ask` runs the code on a probe."""
    found: list[Diagnosis] = []
    for function in dict.fromkeys(case.function for case in key.cases):
        failed = {
            name: case
            for name, case in key.tests_of(function)
            if not verdicts[name].passed and runs[case.name].cause not in _NOT_TRIED
        }
        if failed and function in key.hypotheses:
            found += _Inquiry(key, function, runs, verdicts, failed).diagnoses(ask)
    return sorted(
        found, key=lambda it: (it.id == UNTRACED, _PRECEDENCE[it.severity], -len(it.tests))
    )


@dataclass
class _Inquiry:
    key: Key
    function: str
    runs: Mapping[str, Run]
    verdicts: Mapping[str, Verdict]
    failed: dict[str, Case]  # by test

    def diagnoses(self, ask: Ask) -> list[Diagnosis]:
        lessons = self.key.lessons[self.function]
        plain = {name: it for name, it in self._plain_to_see().items() if it and name in lessons}
        settled = {test for tests in plain.values() for test in tests}
        rest = [test for test in self.failed if test not in settled]
        suspects = self._suspects(ask)
        claims = [(it, self._claim(it, rest)) for it in suspects if it.id not in plain]
        # A rule without a name is not charged with tests that a named mistake fails anyway.
        explained = {test for it, tests in claims if it.id for test in tests}
        claims = [
            (it, tests if it.id else [test for test in tests if test not in explained])
            for it, tests in claims
        ]
        self._share(claims, rest)
        claims += [
            (Diagnosis(name, self.function, lessons[name].severity, None, tests), tests)
            for name, tests in plain.items()
        ]
        for it, _ in claims:
            others = {self.failed[t].name for other, own in claims if other is not it for t in own}
            it.case = self._example(it.tests, others)
        return [it for it, _ in claims if it.tests]

    def _plain_to_see(self) -> dict[str, list[str]]:
        own = [self.runs[case.name] for case in self.key.cases_of(self.function)]
        untraced = any(run.order for run in own) and not any(run.traced for run in own)
        tables = [
            test
            for test, case in self.failed.items()
            if untraced and test == name_of_test(case, "tables") and self._is_blind(test)
        ]
        kept = [test for test, case in self.failed.items() if self.runs[case.name].kept_state]
        return {UNTRACED: tables, KEPT_STATE: [test for test in kept if test not in tables]}

    def _is_blind(self, test: str) -> bool:
        return self.verdicts[test].sign == BLIND

    def _suspects(self, ask: Ask) -> list[Diagnosis]:
        lessons, hypotheses = self.key.lessons[self.function], self.key.hypotheses[self.function]
        tests = self.key.tests_of(self.function)
        cases = [case for _, case in tests]
        seen = likeness.evidence(cases, [self.verdicts[name].sign for name, _ in tests])
        ids = [self.verdicts[test].mistake for test in self.failed]
        observed = []
        if rules := self.key.rules.get(self.function):
            observed = examine(self.function, rules, ask)
            if not any(it.mistake in lessons for it in observed):
                ids += likeness.exactly(seen, hypotheses)
                observed = [] if any(ids) else observed
        else:
            ids += likeness.name_misconceptions(seen, hypotheses) or likeness.witnessed(
                seen, hypotheses, cases
            )
        pairs: list[tuple[str, Observation | None]] = [
            (it.mistake if it.mistake in lessons else "", it) for it in observed
        ]
        new = (it for it in dict.fromkeys(ids) if it in lessons and it not in dict(pairs))
        return [
            Diagnosis(name, self.function, lessons[name].severity if name else "", observation)
            for name, observation in [*pairs, *((name, None) for name in new)]
        ]

    def _claim(self, suspect: Diagnosis, tests: list[str]) -> list[str]:
        """Those of the failed tests that the mistake would fail on its own."""
        every = self.key.tests_of(self.function)
        cases = {
            case.name
            for hypothesis in self.key.hypotheses[self.function]
            if hypothesis.ids == (suspect.id,)
            for (_, case), sign in zip(every, hypothesis.signs, strict=True)
            if sign not in (PASSED, BLIND)
        }
        if seen := suspect.observation:
            aspects = {name_of_test(case, it) for _, case in every for it in seen.aspects}
            tests = [test for test in tests if test in aspects]
        claimed = [
            test
            for test in tests
            if (self.failed[test].name in cases and not self._is_blind(test))
            or (suspect.id and self.verdicts[test].mistake == suspect.id)
        ]
        return claimed or [test for test in tests if seen and not self._is_blind(test)]

    def _share(self, claims: list[tuple[Diagnosis, list[str]]], tests: list[str]) -> None:
        """Each claimant gets a test if there is one to be had. The gravest gets the rest."""
        owners: dict[str, Diagnosis] = {}
        for it, claimed in sorted(claims, key=lambda claim: len(claim[1])):
            if free := [test for test in claimed if test not in owners]:
                owners[max(free, key=lambda test: not self.failed[test].hidden)] = it
        gravest = sorted(claims, key=lambda claim: (_PRECEDENCE[claim[0].severity], len(claim[1])))
        for it, claimed in gravest:
            owners |= {test: it for test in claimed if test not in owners}
        # Styles of one mistake fail different cases. A crash, though, is a matter of its own.
        for test in tests:
            case = self.failed[test]
            if test in owners or self._is_blind(test):
                continue
            for it, _ in gravest if self.runs[case.name].cause in ("", "budget") else ():
                seen = it.observation
                aspects = [name_of_test(case, aspect) for aspect in seen.aspects] if seen else []
                if test in aspects and it.severity != "corner":
                    owners.setdefault(test, it)
        for test in tests:
            if test in owners:
                owners[test].tests.append(test)

    def _example(self, tests: list[str], shared: set[str]) -> Case | None:
        """A small public case with only this mistake in it, best where it changes the answer."""

        def rank(case: Case) -> tuple[bool, bool, bool, int]:
            spares_answer = name_of_test(case, list(case.points)[-1]) not in tests
            return case.name in shared, case.size > SMALL, spares_answer, case.size

        public = (self.failed[test] for test in tests if not self.failed[test].hidden)
        return min(public, key=rank, default=None)
