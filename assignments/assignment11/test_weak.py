"""The weak methods. Each test runs once for every case of its function."""

from collections.abc import Iterable, Mapping
from itertools import zip_longest
from typing import Any

from grader import checks
from grader.cases import Case
from grader.checks import Mismatch, show
from grader.messages import Message, Text, joined
from grader.model.run import Run
from grader.problems import Problem

# Where each square goes under the board's eight symmetries.
IMAGES = ("012345678", "630741852", "876543210", "258147036")
IMAGES += tuple(it[6:] + it[3:6] + it[:3] for it in IMAGES)  # type: ignore[assignment]
NOTHING = Message("weak.nothing", "nothing more")


def _same_steps(
    yours: Mapping[int, Text], wanted: Iterable[Text], message: Message, events: str
) -> None:
    """`yours` is by place in the student's run, which may have steps that are not compared."""
    beyond = max(yours, default=-1) + 1
    for step, due in zip_longest(yours, wanted):
        at, due = beyond if step is None else step, due or NOTHING
        if (got := yours.get(at, NOTHING)) != due:
            raise Mismatch(
                message.given(number=at + 1, got=got, wanted=due),
                whole=list(map(repr, yours.values())),
                step=at + 1,
                expected=due,
                actual=got,
                place=(events, at),
                early=step is not None,
            )


def test_generate_and_test_order(run: Run, expected: Run) -> None:
    message = Message(
        "weak.tested", "For candidate {number} you test {got}; it should be {wanted}."
    )
    _same_steps(dict(enumerate(run.order)), expected.order, message, "order")


def test_answer(run: Run, expected: Run) -> None:
    if run.result != expected.result:
        message = Message("weak.answer", "You return {got}; it should be {wanted}.")
        got, wanted = show(run.result), show(expected.result)
        whole = sorted(map(repr, run.result.items())) if isinstance(run.result, dict) else got
        raise Mismatch(
            message.given(got=got, wanted=wanted),
            kind=whole,
            whole=whole,
            expected=wanted,
            actual=got,
        )


def _traced(run: Run, expected: Run) -> None:
    if run.trace_fault or not run.traced:
        try:
            checks.same_tables(run, expected, ordered=True)
        except Mismatch as mismatch:
            mismatch.mistake = "" if run.traced or not run.returned else "trace-not-called"
            raise


def _compared(run: Run) -> dict[int, tuple[list[str], list[str]]]:
    """A style may or may not make the call that finds a domain empty, or nothing left to do."""
    each = enumerate(shot.tables.values() for shot in run.tables)
    return {
        place: (given, left)
        for place, (given, left) in each
        if left and not any(it.endswith(":") for it in left)
    }


def _calls(run: Run) -> dict[int, Text]:
    message = Message("weak.call", "{assigned}, with the domains {domains}")
    return {
        place: message.given(assigned=f"{{{' '.join(given)}}}", domains=" ".join(left))
        for place, (given, left) in _compared(run).items()
    }


def _pruning_mistake(case: Case, run: Run, expected: Run) -> str:
    """From the first call that has the right assignment and other domains."""

    def calls(run: Run) -> list[tuple[list[str], set[tuple[str, str]]]]:
        return [
            (given, {(it[0], value) for it in left for value in it[2:].split(",")})
            for given, left in _compared(run).values()
        ]

    sizes = {x: len(values) for x, values in case.inputs["domains"].items()}
    is_whole = (len(left) == sum(sizes[x] for x in dict(left)) for _given, left in calls(run))
    for (given, yours), (due, wanted) in zip(calls(run), calls(expected), strict=False):
        if given != due:
            break
        if yours > wanted:
            return "no-forward-check" if all(is_whole) else "partly-pruned"
        if yours != wanted:
            break
    return ""


def test_forward_checking_tables(case: Case, run: Run, expected: Run) -> None:
    _traced(run, expected)
    message = Message("weak.called", "Call {number} is given {got}; it should be given {wanted}.")
    try:
        _same_steps(_calls(run), _calls(expected).values(), message, "tables")
    except Mismatch as mismatch:
        mismatch.mistake = _pruning_mistake(case, run, expected)
        raise


def test_queens_tables(case: Case, run: Run, expected: Run) -> None:
    def unfinished(run: Run) -> dict[int, Text]:
        boards = enumerate(shot.tables["Placed"][0] for shot in run.tables)
        return {n: it for n, it in boards if len(it.strip("()").split()) != case.inputs["size"]}

    _traced(run, expected)
    message = Message("weak.called", "Call {number} is given {got}; it should be given {wanted}.")
    _same_steps(unfinished(run), unfinished(expected).values(), message, "tables")


def test_weighted_astar_order(run: Run, expected: Run) -> None:
    checks.same_order(run, expected)


def test_weighted_astar_tables(run: Run, expected: Run) -> None:
    checks.same_tables(run, expected)


def test_path(run: Run, expected: Run, problem: Problem) -> None:
    checks.same_path(run, expected, problem)


def test_values(case: Case, run: Run, expected: Run) -> None:
    for row, (yours, wanted) in enumerate(zip(run.result, expected.result, strict=True), 1):
        for column, (got, due) in enumerate(zip(yours, wanted, strict=True), 1):
            if got != due:
                message = Message(
                    "weak.diag", "diag({size}, {row}, {column}) gives {got}; it should be {wanted}."
                )
                said = message.given(
                    size=case.inputs["size"], row=row, column=column, got=show(got), wanted=due
                )
                raise Mismatch(said, whole=run.result, expected=str(due), actual=show(got))


def _family(board: str) -> str:
    return min("".join(board[int(square)] for square in image) for image in IMAGES)


def _drawn(sentence: Text, *boards: str) -> Text:
    return joined(
        [sentence, *("    ".join(" ".join(it[n : n + 3]) for it in boards) for n in (0, 3, 6))],
        "\n",
    )


def test_boards(run: Run, expected: Run) -> None:
    """Any board of a family may stand for it."""
    boards: Any = run.result
    if not isinstance(boards, list) or any(len(it) != 9 for it in boards):
        message = Message(
            "weak.form", "Return a list of boards, each of nine characters, not {got}."
        )
        raise Mismatch(
            message.given(got=show(boards)),
            kind="form",
            whole="form",
            mistake="wrong-return-form" * (boards is not None),
        )
    wanted, seen = set(map(_family, expected.result)), dict[str, str]()
    count = Message(
        "weak.count",
        "You return {got} boards; there are {wanted}.",
        got=len(boards),
        wanted=len(wanted),
    )
    whole = sorted(map(_family, boards))
    for board in boards:
        if (family := _family(board)) not in wanted:
            said = joined(
                [count, Message("weak.stray", "Play cannot reach this one in so many plies:")]
            )
            raise Mismatch(_drawn(said, board), kind="stray", whole=whole)
    for board in boards:
        if (family := _family(board)) in seen:
            said = joined(
                [count, Message("weak.twins", "These two are the same but for symmetry:")]
            )
            raise Mismatch(_drawn(said, seen[family], board), kind="twins", whole=whole)
        seen[family] = board
    if missing := sorted(wanted - seen.keys()):
        said = joined(
            [count, Message("weak.missing", "None of yours is this one, or an image of it:")]
        )
        raise Mismatch(_drawn(said, missing[0]), kind="missing", whole=whole)
