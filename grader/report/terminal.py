"""Feedback in the terminal: what went wrong first, on a small case, and the score last."""

from collections import Counter
from dataclasses import replace

from rich.console import Console
from rich.padding import Padding
from rich.table import Table

from grader.course.assignment import Assignment, aspect_name
from grader.grading.explanations import evidence_lines
from grader.grading.pipeline import Result
from grader.messages import _, ngettext
from grader.model.case import Case
from grader.model.key import Key
from grader.model.passes import first_difference, steps_of, without_tables
from grader.report.console import console
from grader.report.findings import Finding, Test, distinct_messages, findings
from grader.report.rows import cells, headings
from grader.report.table import verb_for

MAX_FINDINGS = 4  # shown in full; any more get a line each
MAX_STEPS = 6
MAX_ENTRIES = 10
MAX_OUTPUT_LINES = 8


def print_feedback(assignment: Assignment, key: Key, result: Result) -> None:
    screen, document = console(), result.document
    file = f" ({document['file']})" if document["file"] else ""
    screen.print(f"{assignment.name}: {assignment.title}{file}", style="bold")
    for warning in (it for it in document["warnings"] if it not in document["message"]):
        screen.print(_("Warning: {warning}", warning=warning), style="yellow")
    if document["message"]:
        screen.print(f"\n{document['message']}", style="red")
    found = findings(key, result)
    for number, finding in enumerate(found, 1):
        tests = ngettext("{count} test", "{count} tests", len(finding.tests))
        title = _(
            "{title} ({tests}, -{points})", title=finding.title, tests=tests, points=finding.points
        )
        screen.print(f"\n{number}. {title}", style="bold red")
        if number <= MAX_FINDINGS:
            _print_lesson(screen, finding)
            # A case with several mistakes in it would show none of them clearly.
            if not finding.evidence or len(found) == 1:
                _print_example(screen, assignment, key, result, finding)
            if finding.line:
                _indented(screen, f"{finding.where}: {finding.line.text}", style="cyan")
    for test in document["tests"]:
        if test["outcome"] == "passed" and test["message"]:
            screen.print(f"\n{test['name']}", style="bold")
            _indented(screen, test["message"])
    if found and document["output"]:
        lines = document["output"].splitlines()
        screen.print("\n" + _("Your code printed (--json shows more):"), style="bold")
        _indented(screen, "\n".join(line[:200] for line in lines[:MAX_OUTPUT_LINES]), style="dim")
    screen.print()
    if document["status"] == "graded":
        screen.print(_score_table(document["tests"]))
    if document["status"] != "grader_error":
        full = document["score"] == document["max_score"]
        score = _("Score: {score} / {most}", score=document["score"], most=document["max_score"])
        screen.print(score, style="bold green" if full else "bold")


def _indented(screen: Console, content: str | Table, by: int = 3, style: str = "none") -> None:
    screen.print(Padding(content, (0, 0, 0, by), expand=False), style=style)


def _print_lesson(screen: Console, finding: Finding) -> None:
    for text in filter(None, [finding.textbook, finding.hint]):
        _indented(screen, text)
    if evidence := finding.evidence:
        screen.print()
        _indented(screen, _("On a tiny problem:"), style="bold")
        _indented(screen, "\n".join(evidence_lines(evidence)), by=5)
        if finding.hint:  # otherwise the sentence is the title
            _indented(screen, evidence["sentence"])


def _print_example(
    screen: Console, assignment: Assignment, key: Key, result: Result, finding: Finding
) -> None:
    if not finding.example:
        return
    first = finding.example[0]
    case = next(case for case in key.cases if case.name == first["case"])
    run = result.runs[case.name]
    if run.cause == "skipped":
        cases = " ".join(dict.fromkeys(test["case"] for test in finding.tests))
        _indented(screen, _("Not run: {cases}", cases=cases))
        return
    if case.hidden:
        messages = dict.fromkeys(test["message"] for test in finding.tests)
        _indented(screen, "\n".join(list(messages)[:5]))
    elif run.cause == "absent":
        _indented(screen, first["message"])
        return
    elif run.cause != "unwritten":
        screen.print()
        _indented(screen, _("Case {name}: {kind}", name=case.name, kind=_(case.kind)), style="bold")
        _indented(screen, "\n".join(case.describe()), by=5)
        if table := _step_table(assignment, case, result):
            screen.print()
            _indented(screen, table, by=5)
        screen.print()
        _indented(screen, "\n".join(distinct_messages([first, finding.example[-1]], result)))
        if finding.loop:
            _indented(screen, finding.loop)


def _step_table(assignment: Assignment, case: Case, result: Result) -> Table | None:
    """The steps up to the first difference, and there the expected row above the student's."""
    run, pointers = result.runs[case.name], assignment.functions[case.function].pointers
    stepwise = [v for name, v in result.verdicts.items() if name.startswith(f"{case.name}: ")]
    if not any(verdict.step for verdict in stepwise) or case.has_ties:
        return None
    ours = steps_of(case.expected[result.readings[case.function]], case.problem, pointers)
    yours = steps_of(run, case.problem, pointers)
    if run.trace_fault or not run.tables:
        ours, yours = without_tables(ours), without_tables(yours)
    names = headings(ours, pointers)
    at = first_difference(ours, yours, ordered="OPEN" not in " ".join(names))
    if at is None:
        return None
    table = Table(_("Pass"), *map(_, names), verb_for(case), box=None, pad_edge=False)
    for column in table.columns:
        column.overflow = "fold"
    for number in range(max(0, at - MAX_STEPS + 1), at):
        table.add_row(str(number + 1), *cells(ours[number], len(names), pointers, MAX_ENTRIES))
    # The f that a run implies need not be the one that the code held, so its row shows none.
    yours = [replace(step, f={}) for step in yours]
    for who, steps, style in ((_("expected"), ours, "green"), (_("yours"), yours, "red")):
        row = (
            cells(steps[at], len(names), pointers, MAX_ENTRIES)
            if at < len(steps)
            else [_("(ended)")]
        )
        table.add_row(f"{at + 1} {who}", *row, style=style)
    return table


def _score_table(tests: list[Test]) -> Table:
    earned: Counter[tuple[str, str, bool]] = Counter()
    possible: Counter[tuple[str, str, bool]] = Counter()
    for test in tests:
        earned[test["function"], test["aspect"], test["hidden"]] += test["score"]
        possible[test["function"], test["aspect"], test["hidden"]] += test["max_score"]
    aspects: dict[str, dict[str, None]] = {}
    for function, aspect, _hidden in possible:
        aspects.setdefault(function, {})[aspect] = None
    table = Table("", _("Public"), _("Hidden"), box=None, pad_edge=False)
    table.columns[1].justify = table.columns[2].justify = "right"
    # With many functions, a row for each aspect would not fit on one screen.
    by_aspect = sum(map(len, aspects.values())) <= 8
    for function, names in aspects.items():
        for group in [[name] for name in names] if by_aspect else [list(names)]:
            sides = [[(function, name, hidden) for name in group] for hidden in (False, True)]
            scores = [
                f"{sum(earned[it] for it in side):g} / {sum(possible[it] for it in side):g}"
                for side in sides
            ]
            table.add_row(f"{function} {aspect_name(group[0])}" if by_aspect else function, *scores)
    return table
