"""Running failed public cases and probes again, line by line, once the marks are settled."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from grader.grading.deciding import deciding_place
from grader.judging.diagnosis import Diagnosis
from grader.judging.rules.lab import Ask
from grader.model.alignment import expected_run
from grader.model.case import Case, name_of_test
from grader.model.journal import read_journal
from grader.model.key import Key
from grader.model.run import Run
from grader.model.values import encode
from grader.model.verdict import BLIND, Verdict
from grader.submission.locations import Locator

MAX_CASES = 6  # of one function, besides those that its findings show
MAX_CALLS = 1000
_QUICK = ("", "budget", "exception", "recursion", "exit", "input")  # ways for a call to end


class Probed(NamedTuple):
    case: Case
    run: Run
    place: tuple[str, int]


class Follower:
    """`ask` must run the code in a process that has seen no hidden case."""

    def __init__(self, key: Key, ask: Ask, locator: Locator) -> None:
        self._key, self._ask, self._locator = key, ask, locator
        self._has_hung = False

    def probes(self, diagnoses: list[Diagnosis]) -> dict[str, Probed]:
        return {
            it.tests[0]: Probed(
                seen.probe.case, self._again(seen.probe.case, seen.probe.run), seen.place
            )
            for it in diagnoses
            if (seen := it.observation)
        }

    def cases(
        self,
        diagnoses: list[Diagnosis],
        runs: Mapping[str, Run],
        verdicts: Mapping[str, Verdict],
        readings: Mapping[str, str],
    ) -> tuple[dict[str, Run], dict[str, Verdict]]:
        """The runs with their journals, and the verdicts pointing at the deciding lines."""
        runs, verdicts = dict(runs), dict(verdicts)
        examples = {it.case.name for it in diagnoses if it.case}
        mistakes = {test: it.id for it in diagnoses for test in it.tests}
        for function, reading in readings.items():
            failures = {
                case.name: failed
                for case in self._key.cases_of(function)
                if not case.hidden and (failed := _failed_tests(case, verdicts))
            }
            cases = sorted(map(self._key.public_case, failures), key=lambda case: case.size)
            for case in (it for n, it in enumerate(cases) if n < MAX_CASES or it.name in examples):
                tests, run = failures[case.name], runs[case.name]
                run = runs[case.name] = self._case(case, reading, run, [verdicts[t] for t in tests])
                expected = expected_run(case, reading)
                for test in tests:
                    verdict, mistake = verdicts[test], mistakes.get(test, "")
                    if verdict.sign == BLIND or run.journal is None:
                        continue
                    if place := deciding_place(
                        case, expected, run, verdict, mistake, self._locator
                    ):
                        run.places[test] = [list(place)]
                        verdicts[test] = replace(verdict, place=(test, 0))
        return runs, verdicts

    def _case(self, case: Case, reading: str, run: Run, failed: list[Verdict]) -> Run:
        # A state space or a table of estimates has no steps of the student's to follow.
        if run.kept_state or {"states", "values"} & set(case.expected[reading].notes):
            return run
        if "outcomes" in case.expected[reading].notes:
            return self._one_call(case, run, failed)
        if case.expected[reading].calls > MAX_CALLS:
            return run
        # The leniency that a mark gets must not hide a loop, or a repeat that the right run has.
        hides_loop = run.cause == "budget" and len(run.order) < case.budget // 4
        exact = hides_loop or expected_run(case, reading) is not case.expected[reading]
        return self._again(replace(case, is_inspected=exact), run, is_same=not exact)

    def _one_call(self, case: Case, run: Run, failed: list[Verdict]) -> Run:
        """Of a function that is called many times, the call that the replay shows."""
        calls = [it.exhibit["call"] for it in failed if it.exhibit and "call" in it.exhibit]
        if run.cause == "budget":
            return replace(run, journal=self._run(case, {"call": encode(())}).journal)
        if not run.returned or run.result is None:
            return run
        again = self._run(case, {"call": calls[0] if calls else encode(_frozen(run.result))})
        return replace(run, journal=again.journal) if again.cause == "exit" else run

    def _again(self, case: Case, run: Run, is_same: bool = True) -> Run:
        """Code that does something else the second time keeps its first run."""
        if run.cause not in _QUICK:
            return run
        again = self._run(case, {})
        # Following takes room on the stack, so an endless recursion is stopped sooner.
        count = len(again.order) if run.cause == "recursion" else None
        ends_alike = (again.cause, again.data.get("result")) == (run.cause, run.data.get("result"))
        if not ends_alike or (is_same and again.order != run.order[:count]):
            return run
        if not run.trace_fault and again.trace_fault:  # tables that no test had asked for
            again = replace(again, tables=[], trace_fault="")
        return again if read_journal(again.journal).lines else run

    def _run(self, case: Case, followed: dict[str, object]) -> Run:
        if self._has_hung:
            return Run("skipped")
        run = self._ask(replace(case, followed=followed, before=None))
        self._has_hung = run.cause in ("cpu", "wall", "memory")
        return run


def _failed_tests(case: Case, verdicts: Mapping[str, Verdict]) -> list[str]:
    names = (name_of_test(case, aspect) for aspect in case.points)
    return [name for name in names if not verdicts[name].passed]


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
