"""A* and the two heuristics. Each test runs once for every case of its function."""

from grader import checks
from grader.cases import Case
from grader.checks import Mismatch
from grader.messages import Message, Text, joined
from grader.model.run import Run
from grader.problems import Problem, SlidingPuzzle


def test_order(case: Case, run: Run, expected: Run) -> None:
    if "f" in case.facts:  # a puzzle or maze, where ties cannot be avoided
        checks.best_first_order(run, case.facts["f"], case.facts["best"])
    else:
        checks.same_order(run, expected)


def test_tables(run: Run, expected: Run) -> None:
    checks.same_tables(run, expected)


def test_path(case: Case, run: Run, expected: Run, problem: Problem) -> None:
    checks.same_path(run, expected, problem, ties="f" in case.facts, best=case.facts.get("best"))


def test_values(case: Case, run: Run, expected: Run) -> None:
    boards, distances = case.inputs["boards"], case.facts["distances"]
    values = run.result if isinstance(run.result, list) else []
    if len(values) != len(boards):
        raise Mismatch(Message("boards.count", "There should be one value for each board."))
    wrong = [
        index
        for index, value in enumerate(values)
        if not checks.is_number(value) or value != expected.result[index]
    ]
    if not wrong:
        return
    # An overestimate is the worst news, because it can cost A* its optimal path.
    over = [i for i in wrong if checks.is_number(values[i]) and values[i] > distances[i] > 0]
    index = (over or wrong)[0]
    yours, (board, goal) = checks.show(values[index]), boards[index]
    message: Text = Message(
        "boards.value",
        "On this board {function} gives {got}; it should be {wanted}.",
        function=case.function,
        got=yours,
        wanted=expected.result[index],
    )
    if over:
        too_high = Message("boards.over", "That overestimates the true distance, which is {true}.")
        message = joined([message, too_high.given(true=distances[index])])
    drawing = SlidingPuzzle(board, goal).drawn()
    raise Mismatch(
        joined([message, *drawing], "\n"),
        kind=(wrong[0], str(values[wrong[0]]).removesuffix(".0")),
        whole=[float(value) if checks.is_number(value) else None for value in values],
        expected=str(expected.result[index]),
        actual=yours,
        exhibit={"item": index},
    )
