"""More uninformed search. A test named after a function replaces the general one for it."""

from dataclasses import replace

from grader import checks
from grader.cases import Case
from grader.checks import Mismatch
from grader.messages import Message
from grader.model.run import Run
from grader.problems import Problem

CUTOFF = "cutoff"


def test_order(run: Run, expected: Run, problem: Problem) -> None:
    checks.same_visits(run, expected, problem)


def test_ucs_order(case: Case, run: Run, expected: Run) -> None:
    if "f" in case.facts:  # a puzzle, where ties cannot be avoided; f is g here
        checks.best_first_order(run, case.facts["f"], case.facts["best"])
    else:
        checks.same_order(run, expected)


def test_tables(case: Case, run: Run, expected: Run) -> None:
    checks.same_tables(run, expected, ordered=case.function in ("dls", "ids"))


def test_bidirectional_tables(run: Run, expected: Run) -> None:
    """The pass that only stops the search may be traced or not."""

    def until_stop(it: Run) -> Run:
        return replace(it, tables=[shot for shot in it.tables if shot.after != len(expected.order)])

    checks.same_tables(until_stop(run), until_stop(expected))


def test_path(case: Case, run: Run, expected: Run, problem: Problem) -> None:
    """These searches find a cheapest path, and any such path will do."""
    checks.same_path(run, expected, problem, ties=True, best=case.facts.get("best"))


def test_dls_path(run: Run, expected: Run, problem: Problem) -> None:
    wanted = expected.result
    if wanted == CUTOFF:
        if run.result != CUTOFF:
            message = Message(
                "cutoff.missed",
                "The limit stopped this search short of a goal, so the answer is 'cutoff'. "
                "You returned {got}.",
            )
            raise differ(message.given(got=checks.show(run.result)), run, expected)
        if not set(expected.order) <= set(run.order):
            message = Message(
                "cutoff.gave-up",
                "'cutoff' is the right answer, but you gave up before the search was complete.",
            )
            raise Mismatch(message, safe=True)
    elif run.result == CUTOFF:
        message = Message("cutoff.goal", "You returned 'cutoff', but there is a goal to be found.")
        if not wanted:
            message = Message(
                "cutoff.none", "You returned 'cutoff', but every path ends by itself: it is None."
            )
        raise differ(message, run, expected)
    else:
        checks.same_path(run, expected, problem)


def test_ids_path(run: Run, expected: Run, problem: Problem) -> None:
    is_on_track = run.order == expected.order[: len(run.order)] != expected.order
    depth = len(set(run.order))
    is_road = expected.result and len(expected.result[0]) == len(set(expected.order)) + 1
    if run.returned and run.result in (None, CUTOFF) and is_road and is_on_track and depth > 4:
        message = Message("cutoff.capped", "Your search gives up at depth {depth}.", depth=depth)
        raise Mismatch(message, mistake="limit-capped")
    if run.result == CUTOFF:
        message = Message(
            "cutoff.deeper", "You returned 'cutoff', which calls for a deeper search."
        )
        raise differ(message, run, expected)
    checks.same_path(run, expected, problem)


def differ(message: Message, run: Run, expected: Run) -> Mismatch:
    ours, yours = checks.show(expected.result), checks.show(run.result)
    return Mismatch(message, kind=run.result is None, whole=yours, expected=ours, actual=yours)
