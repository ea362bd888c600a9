"""What a student starts from: the skeleton, as a script or a notebook, and the handout."""

from typing import Any

from grader.course.assignment import Assignment
from grader.messages import N_, _

_TRIAL = 'if __name__ == "__main__":'
_HOW_TO_GRADE = N_(
    "The next cell grades the cells that you have run so far. Before you "
    "hand in, restart the kernel, run all cells and save: the saved file is what counts."
)


def starter_files(assignment: Assignment, notebook: bool) -> dict[str, str]:
    name = assignment.stem
    work = (
        {f"{name}.ipynb": _notebook(assignment)}
        if notebook
        else {f"{name}.py": assignment.skeleton()}
    )
    return work | {f"{assignment.name}.md": assignment.handout()}


def _notebook(assignment: Assignment) -> str:
    from nbformat import v4

    make: Any = v4  # its constructors have no annotations
    functions, marker, trial = assignment.skeleton().partition(_TRIAL)
    cells = [
        make.new_markdown_cell(assignment.handout(), id="handout"),
        make.new_code_cell(functions.strip(), id="solution"),
        *([make.new_code_cell(marker + trial.rstrip(), id="trial")] if marker else []),
        make.new_markdown_cell(
            f"## {_('Grade your work')}\n\n{_(_HOW_TO_GRADE)}", id="how-to-grade"
        ),
        make.new_code_cell(f"%reload_ext grader.notebook\n%grade {assignment.name}", id="grade"),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return f"{make.writes(make.new_notebook(cells=cells, metadata={'kernelspec': kernel}))}\n"
