"""The pytest plugin that gives a suite its cases and sends each verdict into the JSON report."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Any

import pytest

from grader.judging.suite import evidence, names_for
from grader.model.case import Case, name_of_test
from grader.model.run import Run
from grader.model.verdict import Verdict, conclude

# A case's run, and the reading that its function follows. Not asked until a test needs them.
Given = Callable[[Case], tuple[Run, str]]


@dataclass(frozen=True)
class Trial:
    """One test: an aspect of a case."""

    case: Case
    aspect: str

    @property
    def name(self) -> str:
        return name_of_test(self.case, self.aspect)


_VERDICT = pytest.StashKey[Verdict]()


class Trials:
    def __init__(self, trials: Sequence[Trial], given: Given) -> None:
        self._trials, self._given = trials, given

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        def judges(trial: Trial) -> bool:
            names = names_for(trial.case.function, trial.aspect)
            defined = [name for name in names if hasattr(metafunc.module, name)]
            return defined[:1] == [metafunc.function.__name__]

        trials = list(filter(judges, self._trials))
        # The evidence is handed over at the call, which is much quicker than a fixture for each.
        metafunc.fixturenames[:] = ["trial"]
        metafunc.parametrize("trial", trials, ids=[trial.case.name for trial in trials])

    def pytest_collection_modifyitems(self, items: list[pytest.Function]) -> None:
        """In the order of the trials. A test with none is skipped, and comes first."""
        places = {id(it): place for place, it in enumerate(self._trials)}
        items.sort(key=lambda item: places.get(id(item.callspec.params["trial"]), -1))

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Function) -> Generator[None, None, None]:
        run, reading = self._given(case := _trial(item).case)
        item.funcargs.update(evidence(case, run, reading))
        try:
            yield
        except (Exception, pytest.fail.Exception) as error:
            item.stash[_VERDICT] = conclude(case.function, run, error)
        else:
            item.stash[_VERDICT] = conclude(case.function, run, None)
        if not item.stash[_VERDICT].passed:
            pytest.fail(item.stash[_VERDICT].sign, pytrace=False)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Function, call: pytest.CallInfo[None]
    ) -> pytest.TestReport | None:
        """Spares pytest the work of rendering a traceback that nobody will read."""
        if call.when != "call" or call.excinfo is None or _VERDICT not in item.stash:
            return None
        sign = item.stash[_VERDICT].sign
        return pytest.TestReport(item.nodeid, item.location, {}, "failed", sign, "call")

    @pytest.hookimpl(optionalhook=True)
    def pytest_json_runtest_metadata(
        self, item: pytest.Function, call: pytest.CallInfo[None]
    ) -> dict[str, Any]:
        if call.when != "call" or _VERDICT not in item.stash:
            return {}
        return {"test": _trial(item).name, "verdict": item.stash[_VERDICT].to_json()}


def _trial(item: pytest.Function) -> Trial:
    trial = item.callspec.params["trial"]
    assert isinstance(trial, Trial)
    return trial
