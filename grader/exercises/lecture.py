"""The right run that `grade trace` shows: from the answer key, or made by the reference."""

from dataclasses import replace
from pathlib import Path

from grader.course.assignment import Assignment
from grader.errors import KitError
from grader.keys.variants import reference_file
from grader.model.case import Case
from grader.model.key import Key
from grader.model.run import Run
from grader.problems import Graph, Problem, State
from grader.report.results import result_text

MAX_PASSES = 400


def public_run(assignment: Assignment, case: Case, ties: str) -> Run:
    if ties == "older":  # as in the key, which the students' copy has too
        return case.true_run()
    _need_reference(assignment, "--ties newer")
    return _run(assignment, case, ties)


def own_run(
    assignment: Assignment, key: Key, file: Path, function: str | None, ties: str
) -> tuple[Case, Run]:
    from grader.exercises.edgelist import read_inputs

    _need_reference(assignment, "a problem of your own")
    graphs = [case for case in key.cases if not case.hidden and isinstance(case.problem, Graph)]
    searches = list(dict.fromkeys(case.function for case in graphs))
    if not searches:
        raise KitError(f"no function of {assignment.name} searches a graph that a file can give")
    if function and function not in searches:
        raise KitError(f"--function must be one of {', '.join(searches)}, not {function!r}")
    examples = [case for case in graphs if case.function == (function or searches[0])]
    inputs = read_inputs(file, examples[0].inputs)
    problem = inputs["problem"]
    if isinstance(problem, Graph) and not any(it.inputs["problem"].estimates for it in examples):
        problem.estimates.clear()  # the function ignores h, so no table should add it in
    points = dict.fromkeys(assignment.functions[examples[0].function].points, 0.0)
    case = Case(file.name, examples[0].function, examples[0].function, False, inputs, points=points)
    return case, _run(assignment, case, ties)


def result_line(case: Case, run: Run, pointers: str) -> str:
    line = f"Result: {result_text(case, run.result)}."
    if case.problem is None:
        return line
    line += f" Expanded {len(run.order)}"
    if pointers == "cheapest":
        line += f", generated {_generated(case.problem, run.order)}"
    return f"{line}."


def _generated(problem: Problem, order: list[str]) -> int:
    """Different states, besides the start."""
    states: dict[str, State] = {problem.label(problem.start): problem.start}
    for label in order:
        states |= {problem.label(state): state for _, state, _ in problem.successors(states[label])}
    return len(states) - 1


def _need_reference(assignment: Assignment, purpose: str) -> None:
    if not reference_file(assignment).is_file():
        raise KitError(
            f"{purpose} needs the model answer, which only the staff's kit has. "
            f"`grade trace {assignment.name}` lists the cases that this copy can show."
        )


def _run(assignment: Assignment, case: Case, ties: str) -> Run:
    from grader.exercises.worksheets import declarations
    from grader.keys.build import benches

    edits = declarations(assignment).get("TIES", {}).get(case.function, {})
    if ties != "older" and ties not in edits:
        raise KitError(f"{case.function} has no ties to break; leave out --ties")
    bench = benches(assignment)[case.function]
    variant = bench.variant([*next(iter(bench.model.readings.values())), *edits.get(ties, [])])
    # The recorder keeps one table for every eight calls of its budget.
    run = variant.run(replace(case, budget=8 * MAX_PASSES, before=None), exact=True)
    if run.cause in ("budget", "cpu", "recursion") or len(run.tables) > MAX_PASSES:
        raise KitError(
            f"{case.name}: {case.function} needs over {MAX_PASSES} passes, or never ends"
        )
    if not run.returned:
        raise KitError(f"{case.name} does not suit {case.function}, which {run.fault()}")
    return run
