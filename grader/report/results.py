"""What a function returned, in the words of a textbook. It may be anything that a student made."""

from typing import Any

from grader.model.case import Case
from grader.model.passes import MAX_LENGTH, path_of
from grader.model.values import is_number, show
from grader.problems import Graph


def result_text(case: Case, result: Any) -> str:
    path = " ".join(path_of(case, result))[: 4 * MAX_LENGTH]
    match result:
        case None:
            return "no solution (None)" if case.problem else "None"
        case [[*_], cost, *more] if path:
            return "; ".join([f"{path}, cost {cost:g}", *map(show, more[:5])])
        case [*rules] if path:
            if isinstance(case.problem, Graph):  # whose rules only repeat the path
                return path
            return f"{path}, by {', '.join(rules[:MAX_LENGTH]) or 'no rule'}"
        case [value, str() as move] if is_number(value):
            return f"value {value:g}, move {move[:MAX_LENGTH]}"
    return show(result, 400)
