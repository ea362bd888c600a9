"""What the shipped worksheets share. Their rules and problems are those of the quizzes."""

from collections.abc import Mapping
from random import Random
from typing import Any

from grader.cases import Inputs
from grader.exercises.questions.model import problem_in
from grader.exercises.questions.searches import rule, searches
from grader.messages import N_
from grader.worksheets import Sheet

ROWS = N_(
    "In each row, write the tables as they stand at the top of a pass, then the node that the "
    "pass expands, or a dash if it expands none. You may not need every row."
)


def sheet(
    function: str,
    switches: Mapping[str, str],
    *filling: str,
    inputs: Inputs | None = None,
    **more: Any,
) -> Sheet:
    """`filling` says how to fill in the table, and `inputs` are the function's other arguments."""
    search = searches(switches)[function]

    def draw(random: Random) -> Inputs | None:
        given = search.fit(random)
        return given and {"problem": problem_in(given), **(inputs or {})}

    own: dict[str, Any] = {
        "rows": search.rows,
        "costs": search.costs,
        "rules": [*search.rules, rule(*filling)],
    }
    return Sheet(function=function, title=search.title, draw=draw, **own | more)
