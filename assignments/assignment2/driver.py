"""How ggs is called. This runs in the student's process."""

from typing import Any

from grader.problems import Priority, Problem
from grader.recording.perform import Function
from grader.recording.watch import Watch


def ggs(function: Function, watch: Watch, problem: Problem, priority: str) -> Any:
    priorities: dict[str, Priority] = {
        "g": lambda state, g: g,
        "h": lambda state, g: problem.h(state),
        "g + h": lambda state, g: g + problem.h(state),
        "h - g": lambda state, g: problem.h(state) - g,
        "g + h, ties broken by the board": lambda state, g: (
            g + problem.h(state) + int(problem.label(state)) / 10**9
        ),
    }
    trace = watch.trace("OPEN", "CLOSED", "parent", lazy=True)
    watched = watch.problem(problem, first_call_only=True)
    return watch.solution(function(watched, priorities[priority], trace))
