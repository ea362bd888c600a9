"""The frames that a message is about. Runs that have parted get there at different steps."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from grader.model.case import Case
from grader.model.run import Run
from grader.model.verdict import Verdict
from grader.report.replay.frames import Frame


@dataclass
class Anchors:
    case: Case
    expected: Run
    run: Run
    ours: list[Frame]
    yours: list[Frame]
    exhibit: dict[str, Any]  # what the frames were made to show

    def of(self, aspect: str, verdict: Verdict) -> tuple[int, int] | None:
        """In the student's run, and in the expected one. None if it is about no one step."""
        own = verdict.exhibit or {}
        if "route" in own:
            return self._frames("shot", self.exhibit["routes"].index(own["route"]))
        if own and own != self.exhibit:
            return None
        if "item" in own:
            return self._frames("turn", own["item"])
        if not verdict.step:
            return None
        if self.case.has_ties or "outcomes" in self.expected.notes:
            found = self._frames("turn", verdict.step - 1)
            return found and (found[0], found[0])
        if aspect == "tables":
            return self._frames("shot", verdict.step - 1)
        if aspect == "cutoffs":
            cuts = ([shot.tables for shot in it.tables] for it in (self.expected, self.run))
            return self._frames("shot", _first_difference(*cuts))
        return self._frames("turn", *self._turns(verdict.step - 1))

    def _turns(self, step: int) -> tuple[int, int]:
        """A message may count an expansion that is repeated at once as one. A replay never does."""
        orders = self.run.order, self.expected.order
        if (first := _first_difference(*orders)) == step:
            return first, first
        first = _first_difference(*([node for node, _run in groupby(it)] for it in orders))
        starts = ([n for n, node in enumerate(it) if it[n - 1 : n] != [node]] for it in orders)
        yours, ours = ([*it, -1][first] for it in starts)
        return yours, ours

    def _frames(self, kind: str, index: int, right: int | None = None) -> tuple[int, int] | None:
        """A run that never comes there is shown after the last such step that it does have."""
        sides = (self.yours, index), (self.ours, index if right is None else right)
        marks = [([getattr(it, kind) for it in frames], wanted) for frames, wanted in sides]
        if not (found := [it.index(wanted) for it, wanted in marks if wanted in it]):
            return None
        yours, ours = (
            it.index(wanted) if wanted in it else max(found[0], _after_last(it))
            for it, wanted in marks
        )
        return yours, ours


def _after_last(marks: list[int | None]) -> int:
    return max((n + 1 for n, it in enumerate(marks) if it is not None), default=0)


def _first_difference(one: list[Any], other: list[Any]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(one), len(other)))
