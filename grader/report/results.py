"""What a function returned, in the words of a textbook. It may be anything that a student made."""

from typing import Any

from grader.cases import Case
from grader.checks import is_number, show
from grader.problems import Graph, Problem
from grader.run import MAX_LABEL

MAX_LENGTH = 1000


def path_of(case: Case, result: Any) -> list[str]:
    """The states of a `(path, cost, ...)`, or those that a list of rules leads through."""
    if (problem := case.problem) is None:
        return []
    match result:
        case [[_, *_] as path, cost, *_] if is_number(cost) and all(map(_is_state, path)):
            return [problem.label(state)[:MAX_LABEL] for state in path[:MAX_LENGTH]]
        case [*rules] if all(isinstance(rule, str) for rule in rules):
            return _follow(problem, rules[:MAX_LENGTH])
    return []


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


def _is_state(value: Any) -> bool:
    return isinstance(value, str | tuple)


def _follow(problem: Problem, rules: list[str]) -> list[str]:
    states = [problem.start]
    for rule in rules:
        if rule not in problem.rules(states[-1]):
            return []
        states.append(problem.apply(rule, states[-1]))
    return [problem.label(state) for state in states]
