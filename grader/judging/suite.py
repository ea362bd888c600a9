"""An assignment's pytest suite as plain functions, and the evidence that its tests are given."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from itertools import takewhile
from operator import eq
from typing import Any

from grader.course.assignment import Assignment
from grader.course.staff import read_module, refuse_staff_imports, staff_code
from grader.errors import KitError
from grader.messages import Message, _
from grader.model.case import Case, name_of_test
from grader.model.key import Key
from grader.model.run import Run
from grader.model.verdict import BLIND, Verdict, conclude

FIXTURES = ("case", "run", "expected", "problem", "result")


def evidence(case: Case, run: Run, reading: str) -> dict[str, Any]:
    """The value of each fixture."""
    values = (case, run, case.expected[reading], case.problem, run.result)
    return dict(zip(FIXTURES, values, strict=True))


def names_for(function: str, aspect: str) -> tuple[str, str]:
    """The test that judges an aspect is the first of these that the suite defines."""
    return f"test_{function}_{aspect}", f"test_{aspect}"


def choose_reading(cases: Iterable[Case], runs: Mapping[str, Run]) -> str:
    """Of the accepted readings, the one that a function follows best. It holds for every case."""
    fits: dict[str, tuple[int, int]] = {}
    for case in cases:
        run = runs[case.name]
        for reading, expected in case.expected.items():
            same, steps = fits.get(reading, (0, 0))
            if len(case.expected) > 1:
                same += (run.order == expected.order) + (run.result == expected.result)
                same += run.order == expected.order and len(run.tables) == len(expected.tables)
                steps += sum(takewhile(bool, map(eq, run.order[:10], expected.order)))
            fits[reading] = same, steps
    return max(fits, key=fits.__getitem__)


def without_free_marks(key: Key, verdicts: dict[str, Verdict]) -> dict[str, Verdict]:
    """Where None is the right answer, it counts only for a function that can do more than that."""
    idle = Message("free.none", "None is right here, but counts only once you solve another case.")
    for function in {case.function for case in key.cases if case.free}:
        cases = key.cases_of(function)
        free = {name_of_test(case, aspect) for case in cases for aspect in case.free}
        passed = {name for name, _ in key.tests_of(function) if verdicts[name].passed}
        if passed <= free:
            verdicts = verdicts | dict.fromkeys(passed, Verdict(BLIND, idle, "", idle))
    return verdicts


class Suite:
    """Calls the tests without pytest. Building a key judges thousands of runs this way."""

    def __init__(self, assignment: Assignment) -> None:
        files, defined = assignment.suite_files(), dict[str, Any]()
        for file in [*files, assignment.folder / "driver.py"]:
            refuse_staff_imports(file)
        for file in files:
            with staff_code(file):  # pytest will import it, and so knows only Python's encodings
                compile(file.read_bytes(), file, "exec")
            defined |= read_module(file)
        self._tests: dict[tuple[str, str], tuple[Callable[..., None], list[str]]] = {}
        for function in assignment.functions.values():
            for aspect in function.points:
                names = names_for(function.name, aspect)
                test = defined.get(names[0]) or defined.get(names[1])
                if test is None:
                    raise KitError(
                        _(
                            "{assignment}: no test_*.py defines {names}",
                            assignment=assignment.name,
                            names=" or ".join(names),
                        )
                    )
                wanted = list(inspect.signature(test).parameters)
                if unknown := [name for name in wanted if name not in FIXTURES]:
                    raise KitError(
                        _(
                            "{assignment}: {test} asks for {unknown}; a test can take {names}",
                            assignment=assignment.name,
                            test=test.__name__,
                            unknown=repr(unknown[0]),
                            names=", ".join(FIXTURES),
                        )
                    )
                self._tests[function.name, aspect] = test, wanted
        every = Assignment.read(assignment.folder).functions.values()
        used = {name for it in every for aspect in it.points for name in names_for(it.name, aspect)}
        if idle := [name for name in defined if name.startswith("test_") and name not in used]:
            raise KitError(
                _(
                    "{assignment}: {idle} would never run; a test is named test_ASPECT or "
                    "test_FUNCTION_ASPECT, after an aspect that has points in assignment.toml",
                    assignment=assignment.name,
                    idle=idle[0],
                )
            )

    def judge(self, case: Case, run: Run, reading: str) -> list[Verdict]:
        """A verdict for each of the case's aspects."""
        given, verdicts = evidence(case, run, reading), []
        for aspect in case.points:
            test, wanted = self._tests[case.function, aspect]
            try:
                test(*(given[name] for name in wanted))
            except KeyboardInterrupt:
                raise
            except BaseException as error:  # pytest.fail raises no Exception
                verdicts.append(conclude(case.function, run, error))
            else:
                verdicts.append(conclude(case.function, run, None))
        return verdicts
