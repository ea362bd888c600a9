"""Queens, jugs and sliding puzzles as a lecturer enters them, with a heuristic of their own."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from grader.messages import _
from grader.model.values import is_number
from grader.problems import Problem, Queens, SlidingPuzzle, State, WaterJugs

MAX_QUEENS = 12
MAX_FORMULA = 200


def read_board(kind: str, text: str, formula: str, weight: float) -> Problem:
    """Raises ValueError, in words for the lecturer."""
    words = re.sub(r"[\s,;/]", " ", text).split()
    match kind, words:
        case "queens", [size] if 1 <= whole(size) <= MAX_QUEENS:
            return _Queens(int(size), formula, weight)
        case "jugs", [first, second, target]:
            return _Jugs(whole(first), whole(second), whole(target), formula, weight)
        case "puzzle", [start, goal, *rest] if re.fullmatch("[0-9a-fA-F]{8,}", start + goal):
            tiles = ([int(tile, 16) for tile in it] for it in (start, goal))
            return _puzzle(next(tiles), next(tiles), " ".join(rest), formula, weight)
        case "puzzle", _ if (count := sum(it.isdecimal() for it in words[:50]) // 2 * 2) >= 8:
            count = max(it for it in (8, 18, 32, 50) if it <= count)
            numbers, named = list(map(whole, words[:count])), " ".join(words[count:])
            return _puzzle(numbers[: count // 2], numbers[count // 2 :], named, formula, weight)
    forms = {
        "queens": _("write it as 'queens: 4', with 1 to {most}", most=MAX_QUEENS),
        "jugs": _("write it as 'jugs: 4 3 2', the two sizes and the goal"),
        "puzzle": _(
            "write it as 'puzzle: 283164705 123804765 misplaced', the start, the goal and h"
        ),
    }
    raise ValueError(forms[kind])


def whole(text: str) -> int:
    if not re.fullmatch("[0-9]{1,4}", text):
        raise ValueError(_("{text} is no whole number from 0 to 9999", text=repr(text[:40])))
    return int(text)


def _puzzle(start: list[int], goal: list[int], named: str, formula: str, weight: float) -> Problem:
    if named and formula:
        raise ValueError(_("h is given here, and again in a line of its own"))
    return _Puzzle(start, goal, (named or formula or "manhattan").lower(), weight)


class Estimated(Problem):
    """Its h is `weight` times a formula over the names in `terms`."""

    formula: str
    weight: float

    def terms(self, state: State) -> Mapping[str, Any]:
        raise NotImplementedError

    def h(self, state: State) -> float:
        if not self.formula:
            return 0
        from simpleeval import simple_eval

        terms = self.terms(state)
        try:
            functions = {"abs": abs, "min": min, "max": max}
            value = simple_eval(self.formula, functions=functions, names=terms)
        except Exception as error:  # whatever a formula can raise
            value = error
        value = int(value) if isinstance(value, bool) else value
        if not is_number(value) or not 0 <= value < 1e9 or len(self.formula) > MAX_FORMULA:
            message = _(
                "h should be a number, 0 or more, made from {names}. At {state} it gives: {value}",
                names=", ".join([*terms, "abs", "min", "max"]),
                state=self.label(state),
                value=str(value)[:200],
            )
            raise ValueError(message)
        return float(self.weight * value)

    def describe(self) -> list[str]:
        h = self.formula if self.weight == 1 else f"{self.weight:g} * ({self.formula})"
        return [*super().describe(), *([f"h = {h}"] if self.formula else [])]


class _Queens(Estimated, Queens):
    def __init__(self, size: int, formula: str, weight: float) -> None:
        super().__init__(size)
        self.formula, self.weight = formula, weight

    def terms(self, state: State) -> Mapping[str, Any]:
        return {"placed": len(state), "n": self.size}


class _Jugs(Estimated, WaterJugs):
    def __init__(self, first: int, second: int, target: int, formula: str, weight: float) -> None:
        super().__init__(first, second, target)
        self.formula, self.weight = formula, weight

    def terms(self, state: State) -> Mapping[str, Any]:
        return {"x": state[0], "y": state[1], "target": self.target}


class _Puzzle(Estimated, SlidingPuzzle):
    def __init__(
        self, start: Iterable[int], goal: Iterable[int], formula: str, weight: float
    ) -> None:
        super().__init__(start, goal)
        self.formula, self.weight = formula, weight
        self._plain = {it: SlidingPuzzle(start, goal, it) for it in ("misplaced", "manhattan")}

    def terms(self, state: State) -> Mapping[str, Any]:
        return {name: puzzle.h(state) for name, puzzle in self._plain.items()}
