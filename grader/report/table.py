"""A right run as the table that a textbook prints, and that table in Markdown and LaTeX."""

import re
from collections.abc import Sequence

from grader.course.assignment import Assignment
from grader.messages import N_, _
from grader.model.case import Case
from grader.model.passes import Step, steps_of
from grader.model.run import Run
from grader.model.table import Table
from grader.report.rows import NOTHING, cells, headings

# Tables that the recorder names. An assignment's driver marks its own.
N_("parent"), N_("THRESHOLD"), N_("Cut-off"), N_("OPEN_BACK"), N_("CLOSED_BACK")
_LATEX = {
    **{mark: f"\\{mark}" for mark in "&%$#_{}"},
    **{mark: f"{{{mark}}}" for mark in "[]*"},  # a row's end would take them for its arguments
    "->": r"$\to$",
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}


def pointers_for(assignment: Assignment, case: Case) -> str:
    """The function's rule for `steps_of`, without f where the case shows that h plays no part."""
    problem, pointers = case.problem, assignment.functions[case.function].pointers
    if problem and "f" in case.facts and problem.h(problem.start):
        return pointers if case.facts["f"].get(problem.label(problem.start)) else "first"
    return pointers


def verb_for(case: Case) -> str:
    usual = N_("Evaluates") if "leaves" in case.points else N_("Expands")
    return _(case.facts.get("verb", usual))


def table_of(case: Case, run: Run, pointers: str) -> Table:
    """A row for each call of `trace`, with all that is expanded before the next one."""
    steps = steps_of(run, case.problem, pointers)
    names = headings(steps, pointers)
    rows: list[list[str]] = []
    for before, step in zip([Step(None, None), *steps], steps, strict=False):
        row = dict(zip([*names, ""], cells(step, len(names), pointers), strict=True))
        if "parent" in row:
            row["parent"] = _changed_pointers(before, step)
        if pointers == "cheapest" and not names and step.expands in step.g:
            row[""] += f"({step.g[step.expands] + step.h[step.expands]:g})"
        if names and rows and not step.tables:
            rows[-1][-1] += f" {row['']}"
        else:
            rows.append([str(len(rows) + 1), *row.values()])
    names = [_("Changed pointers (g)") if name == "parent" else _(name) for name in names]
    verb = verb_for(case) + (" (f)" if pointers == "cheapest" and not names else "")
    return Table([_("Pass"), *names, verb], rows)


def _changed_pointers(before: Step, step: Step) -> str:
    changed = (
        f"{node}->{parent}" + (f"({step.g[node]:g})" if node in step.g else "")
        for node, parent in sorted(step.parent.items())
        if (parent, step.g.get(node)) != (before.parent.get(node), before.g.get(node))
    )
    return " ".join(changed) or NOTHING


def markdown(table: Table, result: str) -> str:
    def text(plain: str) -> str:
        return re.sub(r"[\\`*_\[\]<|&~$]", r"\\\g<0>", plain)

    def line(row: Sequence[str]) -> str:
        return f"| {' | '.join(map(text, row))} |"

    lines = [line(table.headings), "|---" * len(table.headings) + "|", *map(line, table.rows), ""]
    return "\n".join([*(lines if table.rows else []), text(result)])


def latex(table: Table, result: str) -> str:
    def text(plain: str) -> str:
        return re.sub("|".join(map(re.escape, _LATEX)), lambda mark: _LATEX[mark[0]], plain)

    def line(row: Sequence[str]) -> str:
        return rf"{' & '.join(map(text, row))} \\"

    lines = [rf"\begin{{tabular}}{{r{'l' * (len(table.headings) - 1)}}}", line(table.headings)]
    lines += [r"\hline", *map(line, table.rows), r"\end{tabular}", ""]
    return "\n".join([*(lines if table.rows else []), text(result)])
