"""Slips in how any function is called or calls back. Its steps keep their inputs on `self`."""

from typing import Any


class Untraced:
    def show(self, *tables: Any) -> None:
        pass


class KeepsFirstProblem:
    """Whatever is kept between calls, the sign is the same: the second one runs differently."""

    kept: Any = None

    def __init__(self, problem: Any, *rest: Any) -> None:
        type(self).kept = type(self).kept or problem
        super().__init__(type(self).kept, *rest)  # type: ignore[call-arg]
