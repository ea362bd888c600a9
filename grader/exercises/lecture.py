"""The right run that `grade trace` shows: from the answer key, or made by the reference."""

from dataclasses import replace
from pathlib import Path

from grader.course.assignment import Assignment
from grader.errors import KitError
from grader.judging.rules.lab import INFORMED
from grader.keys.variants import reference_file
from grader.messages import N_, _
from grader.model.case import Case
from grader.model.key import Key
from grader.model.run import Run
from grader.problems import Graph, Problem, State
from grader.problems.games import AndOrGraph, GameTree
from grader.report.results import result_text

MAX_PASSES = 400


def public_run(assignment: Assignment, case: Case, ties: str) -> Run:
    if ties == "older":  # as in the key, which the students' copy has too
        return case.true_run()
    _need_reference(assignment, "--ties newer")
    return _run(assignment, case, ties)


def own_run(
    assignment: Assignment, key: Key, file: Path, function: str | None, ties: str
) -> tuple[Case, Run, list[str]]:
    """Also gives the warnings."""
    from grader.exercises.edgelist import read_text

    _need_reference(assignment, _("a problem of your own"))
    case, warnings = own_case(assignment, key, read_text(file), file, function)
    return case, _run(assignment, case, ties), warnings


def own_case(
    assignment: Assignment, key: Key, text: str, file: Path, function: str | None
) -> tuple[Case, list[str]]:
    """The problem that a text describes, and the warnings."""
    from grader.exercises.boards import Estimated
    from grader.exercises.edgelist import is_game, parse_inputs

    examples = _examples(assignment, key, function, is_game(text))
    inputs = parse_inputs(text, examples[0].inputs, str(file))
    problem, function, warnings = inputs["problem"], examples[0].function, []
    rules = key.rules.get(function)
    has_estimates = any(getattr(it.inputs["problem"], "estimates", None) for it in examples)
    uses_h = rules.algorithm in INFORMED if rules else has_estimates
    uses_h = uses_h and "h" in inputs.get("priority", "h")
    has_h = problem.formula if isinstance(problem, Estimated) else getattr(problem, "estimates", {})
    if uses_h and not has_h:
        warnings.append(_("{file} has no line 'h:', so h is 0 everywhere.", file=file))
    elif not uses_h and isinstance(problem, Estimated):
        problem.formula = ""
    elif has_h and not (uses_h or has_estimates):
        problem.estimates.clear()  # the function ignores h, so no table should add it in
    points = dict.fromkeys(assignment.functions[function].points, 0.0)
    return Case(file.name, function, function, False, inputs, points=points), warnings


def _examples(assignment: Assignment, key: Key, function: str | None, is_game: bool) -> list[Case]:
    """The public cases of the function to run. Of those for games, the last is the fullest."""
    able: dict[str, list[Case]] = {}
    for case in key.cases:
        if not case.hidden and isinstance(
            case.inputs.get("problem"), Graph | GameTree | AndOrGraph
        ):
            able.setdefault(case.function, []).append(case)
    if not able:
        raise KitError(
            _("no function of {name} searches a graph that a file can give", name=assignment.name)
        )
    if function and function not in able:
        message = N_("--function must be one of {names}, not {name}")
        raise KitError(_(message, names=", ".join(able), name=repr(function)))
    kind = GameTree if is_game else AndOrGraph
    fitting = [name for name, cases in able.items() if isinstance(cases[0].inputs["problem"], kind)]
    return able[function or (fitting[-1] if fitting else next(iter(able)))]


def result_line(case: Case, run: Run, pointers: str) -> str:
    result, expanded = result_text(case, run.result), len(run.order)
    if case.problem is None:
        return _("Result: {result}.", result=result)
    if pointers != "cheapest":
        return _("Result: {result}. Expanded {expanded}.", result=result, expanded=expanded)
    return _(
        "Result: {result}. Expanded {expanded}, generated {generated}.",
        result=result,
        expanded=expanded,
        generated=_generated(case.problem, run.order),
    )


def _generated(problem: Problem, order: list[str]) -> int:
    """Different states, besides the start."""
    states: dict[str, State] = {problem.label(problem.start): problem.start}
    for label in order:
        states |= {
            problem.label(state): state for _rule, state, _cost in problem.successors(states[label])
        }
    return len(states) - 1


def _need_reference(assignment: Assignment, purpose: str) -> None:
    if not reference_file(assignment).is_file():
        raise KitError(
            _(
                "{purpose} needs the model answer, which only the staff's kit has. "
                "`grade trace {name}` lists the cases that this copy can show.",
                purpose=purpose,
                name=assignment.name,
            )
        )


def _run(assignment: Assignment, case: Case, ties: str) -> Run:
    from grader.exercises.worksheets import declarations
    from grader.keys.build import benches

    edits = declarations(assignment).get("TIES", {}).get(case.function, {})
    if ties != "older" and ties not in edits:
        raise KitError(
            _("{function} has no ties to break; leave out --ties", function=case.function)
        )
    bench = benches(assignment)[case.function]
    variant = bench.variant([*next(iter(bench.model.readings.values())), *edits.get(ties, [])])
    # The recorder keeps one table for every eight calls of its budget.
    run = variant.run(replace(case, budget=8 * MAX_PASSES, before=None), exact=True)
    names = {"case": case.name, "function": case.function}
    if run.cause in ("budget", "cpu", "recursion") or len(run.tables) > MAX_PASSES:
        raise KitError(
            _(
                "{case}: {function} needs over {most} passes, or never ends",
                most=MAX_PASSES,
                **names,
            )
        )
    if not run.returned:
        raise KitError(
            _("{case} does not suit {function}, which {fault}", fault=run.fault(), **names)
        )
    return run
