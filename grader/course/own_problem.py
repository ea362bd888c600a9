"""The short form of an assignment: a handout and problem.py, over a shipped one's searches."""

import ast
import re
from dataclasses import replace
from pathlib import Path

from grader.course.assignment import Assignment
from grader.course.staff import read_source, staff_code
from grader.errors import KitError
from grader.messages import _
from grader.paths import SHIPPED
from grader.text import read_text

FILE = "problem.py"
# Those that can be judged on any problem. The others' cases must be free of ties.
SEARCHES = {
    "backtrack1": "assignment1",
    "bfs": "assignment3",
    "dfs": "assignment4",
    "astar": "assignment5",
    "ucs": "assignment6",
    "dls": "assignment6",
    "ids": "assignment6",
    "ida_star": "assignment7",
}


def read_folder(folder: Path) -> Assignment:
    """In either form. No code of the author's is run."""
    if (folder / "assignment.toml").exists():
        return Assignment.read(folder)
    searches = _searches(folder / FILE)
    base = Assignment.read(SHIPPED / SEARCHES[searches[0]])
    handout = folder / "handout.md"
    heading = re.search(r"(?m)^# +(.*\S)", read_text(handout)) if handout.exists() else None
    return replace(
        base,
        name=folder.name,
        written_title=heading[1] if heading else folder.name,
        functions={name: it for name, it in base.functions.items() if name in searches},
        problem=folder / FILE,
    )


def _searches(file: Path) -> list[str]:
    with staff_code(file):
        named = {
            name: ast.literal_eval(it.value)
            for it in ast.parse(read_source(file), str(file)).body
            if isinstance(it, ast.Assign)
            and (name := ast.unparse(it.targets[0])) in ("SEARCHES", "VERSION")
        }
    if named.get("VERSION", 1) != 1:
        raise KitError(_("{file} was written by a newer kit. Update yours.", file=file))
    match named.get("SEARCHES"):
        case [*searches] if searches and all(str(it) in SEARCHES for it in searches):
            if len({SEARCHES[it] for it in searches}) == 1:
                return searches
            raise KitError(
                _(
                    "{file}: of the searches, only ucs, dls and ids can share an assignment. "
                    "Give each other one a folder of its own.",
                    file=file,
                )
            )
    raise KitError(
        _(
            '{file} needs a line such as SEARCHES = ["bfs"]; there are {known}',
            file=file,
            known=", ".join(SEARCHES),
        )
    )
