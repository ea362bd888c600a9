"""What every problem offers a search."""

from collections.abc import Callable
from typing import Any

State = str | tuple[Any, ...]
Board = tuple[int, ...]
Rule = str
Successor = tuple[Rule, State, float]
Solution = tuple[list[State], float]
Priority = Callable[[State, float], float]
Trace = Callable[..., None]


def label(state: State) -> str:
    """A state as tables and feedback print it: `A`, `(2 4 1)`."""
    return state if isinstance(state, str) else f"({' '.join(map(str, state))})"


class Portable:
    """An object that can be sent to the student's process, as its constructor's arguments."""

    def arguments(self) -> dict[str, Any]:
        code = type(self).__init__.__code__
        return {name: getattr(self, name) for name in code.co_varnames[1 : code.co_argcount]}

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in self.arguments().items())
        return f"{type(self).__name__}({arguments})"


class Problem(Portable):
    """A state space. Subclasses give `start`, `is_goal` and `successors`; the rest follows."""

    start: State
    goal: State  # with `predecessors`, only where there is one goal to search backward from

    def is_goal(self, state: State) -> bool:
        raise NotImplementedError

    def successors(self, state: State) -> list[Successor]:
        raise NotImplementedError

    def predecessors(self, state: State) -> list[Successor]:
        """The steps that lead to the state: each one's action, where it begins, and its cost."""
        raise NotImplementedError

    def h(self, state: State) -> float:
        return 0

    def is_dead_end(self, state: State) -> bool:
        return False

    def rules(self, state: State) -> list[Rule]:
        return [rule for rule, _, _ in self.successors(state)]

    def apply(self, rule: Rule, state: State) -> State:
        for action, successor, _ in self.successors(state):
            if action == rule:
                return successor
        raise ValueError(f"the rule {rule!r} does not apply to the state {state!r}")

    def label(self, state: State) -> str:
        """The state's name in tables. No two states share one."""
        return label(state)

    def describe(self) -> list[str]:
        """The problem drawn small, as lines of text."""
        return [repr(self)]
