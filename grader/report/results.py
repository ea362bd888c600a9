"""What a function returned, in the words of a textbook. It may be anything that a student made."""

from typing import Any

from grader.messages import _
from grader.model.case import Case
from grader.model.passes import MAX_LENGTH, path_of
from grader.model.values import is_number, show, spelled
from grader.problems import Graph


def result_text(case: Case, result: Any) -> str:
    path = " ".join(path_of(case, result))[: 4 * MAX_LENGTH]
    match result:
        case None:
            return _("no solution (None)") if case.problem else "None"
        case [[*_states], cost, *more] if path:
            found = _("{path}, cost {cost}", path=path, cost=cost)
            return "; ".join([found, *map(spelled, more[:5])])[: 5 * MAX_LENGTH]
        case [*rules] if path:
            if isinstance(case.problem, Graph):  # whose rules only repeat the path
                return path
            return _("{path}, by {rules}", path=path, rules=spelled(rules[:MAX_LENGTH]))
        case [value, str() | int() | None as move] if is_number(value) and "depth" in case.inputs:
            return _(
                "value {value}, move {move}", value=spelled(value), move=spelled(move)[:MAX_LENGTH]
            )
        case [dict() as solution, cost] if is_number(cost):
            return _("{path}, cost {cost}", path=spelled(solution)[:MAX_LENGTH], cost=cost)
        case dict() if "labels" not in case.points:  # a driver's own figures
            return spelled({_(k) if isinstance(k, str) else k: it for k, it in result.items()})[
                :400
            ]
    # A search's answer in the wrong form is shown as it is, since its form is the mistake.
    return show(result, 400) if case.problem else spelled(result)[:400]
