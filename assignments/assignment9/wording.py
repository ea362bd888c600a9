"""What the checks of local search have in common."""

from collections.abc import Iterable, Iterator
from typing import Any

from grader.checks import Mismatch, show
from grader.messages import Message
from grader.model.values import encode
from grader.problems import State, label
from grader.problems.landscapes import LocalProblem

Outcomes = list[tuple[Any, int]]  # each with the number of calls that had it
Faults = Iterator[Mismatch]


def broken(
    mistake: str, message: Message, step: int | None = None, *, call: Any = None, **values: Any
) -> Mismatch:
    """A rule that `call`, an outcome, broke. `mistake` is empty unless that proves one."""
    message = message.given(**values)
    exhibit = None if call is None else {"call": encode(call)}
    return Mismatch(
        message, kind=(mistake, message), step=step, early=True, mistake=mistake, exhibit=exhibit
    )


def at(problem: LocalProblem, state: State) -> str:
    return f"{label(state)} (h {problem.h(state):g})"


def names(states: Iterable[Any]) -> str:
    return " ".join(label(it) if isinstance(it, tuple) else str(it) for it in states)[:160]


def is_list_of(value: Any, like: State) -> bool:
    return isinstance(value, tuple) and all(type(it) is type(like) for it in value)


def is_same_group(group: Any, wanted: list[State]) -> bool:
    return len(group) == len(wanted) and all(group.count(it) == wanted.count(it) for it in wanted)


def misshapen(message: Message, value: Any) -> Mismatch:
    return broken("" if value is None else "wrong-return-form", message, got=show(value))


NO_PATH = Message("local.shape", "Return a list of states. You returned {got}.")
START = Message("local.start", "The result should begin with {wanted}, but it is [{got}].")
JUMP = Message("local.jump", "You went from {here} to {there}, which is not its neighbour.")
