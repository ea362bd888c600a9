"""More informed search. A test named after a function replaces the general one for it."""

from itertools import zip_longest

from grader import checks
from grader.cases import Case
from grader.checks import Mismatch
from grader.messages import Message
from grader.model.run import Run
from grader.problems import Problem


def test_order(case: Case, run: Run, expected: Run) -> None:
    if "f" in case.facts:  # a puzzle: h is consistent, so the improved A* is plain A*, with ties
        checks.best_first_order(run, case.facts["f"], case.facts["best"])
    else:
        checks.same_order(run, expected)


def test_ida_star_order(run: Run, expected: Run, problem: Problem) -> None:
    checks.same_visits(run, expected, problem)


def test_tables(run: Run, expected: Run) -> None:
    checks.same_tables(run, expected)


def test_ida_star_tables(run: Run, expected: Run) -> None:
    """The sequence of thresholds."""
    if not run.traced or run.trace_fault:
        checks.same_tables(run, expected)  # which says what is wrong with the calls
    wanted, got = ([shot.tables["THRESHOLD"][0] for shot in it.tables] for it in (expected, run))
    for step, (ours, yours) in enumerate(zip_longest(wanted, got)):
        if ours != yours:
            ours_text, yours_text = (", ".join(it[: step + 6]) for it in (wanted, got))
            raise Mismatch(
                Message(
                    "thresholds.other",
                    "The thresholds should be {wanted}; yours are {got}.",
                    wanted=ours_text,
                    got=yours_text,
                ),
                kind=(step, yours),
                whole=got[: len(wanted) + 2],
                step=step + 1,
                expected=ours_text,
                actual=yours_text,
                place=("tables", min(step, len(got) - 1)),
                early=yours is not None,
            )


def test_path(case: Case, run: Run, expected: Run, problem: Problem) -> None:
    checks.same_path(run, expected, problem, ties="f" in case.facts, best=case.facts.get("best"))
