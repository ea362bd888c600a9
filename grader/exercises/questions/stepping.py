"""A search as rules that lead from one row of its table to the next, from any row."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from grader.exercises.questions.model import Given, Kind, is_same

MOST_ROWS = 30
Row = Sequence[str]


class Column(NamedTuple):
    heading: str
    kind: Kind
    example: str = ""


@dataclass(frozen=True, kw_only=True)
class Moment:
    """All that a search knows at one row."""

    is_over: bool = False  # there is no such row


M = TypeVar("M", bound=Moment)


class Steps(Generic[M]):
    """With a `slip`, one rule is broken, as the misconception of that id breaks it in code."""

    slips: tuple[str, ...] = ()  # a second form of one has a colon after its id
    telling: ClassVar[int] = -1  # the column to ask for where there is room for only one

    def __init__(self, given: Given, slip: str = "") -> None:
        self.given, self.slip = given, slip
        self.h: dict[str, float] = given.get("h", {})
        self.out: dict[str, list[tuple[str, float]]] = {}
        for source, target, cost in given.get("edges", ()):
            self.out.setdefault(source, []).append((target, cost))
            self.out.setdefault(target, [])

    def columns(self) -> list[Column]:
        raise NotImplementedError

    def start(self) -> M:
        raise NotImplementedError

    def row(self, moment: M) -> Row:
        raise NotImplementedError

    def after(self, moment: M) -> M:
        raise NotImplementedError

    def as_written(self, moment: M, row: Row) -> M:
        """What the student holds, who wrote this row in place of the moment's."""
        raise NotImplementedError

    def has_tie(self, moment: M) -> bool:
        return False

    def fits(self, moment: M, row: Row) -> bool:
        return not moment.is_over and not self.wrong_columns(moment, row)

    def wrong_columns(self, moment: M, row: Row) -> list[int]:
        """An empty cell will do for a dash."""
        cells = zip(self.columns(), row, self.row(moment), strict=True)
        return [
            n
            for n, (it, typed, ours) in enumerate(cells)
            if not is_same(it.kind, typed.strip() or "-", ours)
        ]

    def moments(self) -> Iterator[M]:
        moment = self.start()
        while not moment.is_over:
            yield moment
            moment = self.after(moment)

    def table(self) -> list[Row]:
        return list(map(self.row, islice(self.moments(), MOST_ROWS)))

    def slipping(self, slip: str) -> "Steps[M]":
        return type(self)(self.given, slip)


class Judged(NamedTuple):
    is_right: bool
    should_be: Row | None  # from the student's own row above; None if their search was over
    slip: str = ""


class Marker:
    """Judges rows one by one, with follow-through."""

    def __init__(self, steps: Steps[Any]) -> None:
        self.steps = steps
        # The student's own first. After a slip of the pen, they may go on from the right row.
        self._moments: list[Any] = [steps.start()]
        self._last: Any = None

    @property
    def may_end(self) -> bool:
        return any(moment.is_over for moment in self._moments)

    def judge(self, row: Row) -> Judged:
        steps, own = self.steps, self._moments[0]
        fitting = [it for it in self._moments if steps.fits(it, row)]
        judged = Judged(bool(fitting), None if own.is_over else steps.row(own))
        held = [steps.as_written(it, row) for it in fitting or self._moments]
        if not fitting:
            slip, moment = self._slip(row)
            judged = judged._replace(slip=slip)
            held = [*([steps.as_written(moment, row)] if slip else []), *held]
        following = [steps.after(it) for it in held]
        if not fitting:
            following += [it if it.is_over else steps.after(it) for it in self._moments]
        self._last = held[0]
        self._moments = [it for n, it in enumerate(following) if it not in following[:n]][:8]
        return judged

    def stopped(self) -> Judged:
        """For the row that a student did not write, though their search was not over."""
        return Judged(False, self.steps.row(self._moments[0]), self._slip(None)[0])

    def _slip(self, row: Row | None) -> tuple[str, Any]:
        """A row that several mistakes would write says nothing about any of them."""
        found = []
        for slip in self.steps.slips:
            other = self.steps.slipping(slip)
            moment = other.start() if self._last is None else other.after(self._last)
            if moment.is_over if row is None else other.fits(moment, row):
                found.append((slip.partition(":")[0], moment))
        return found[0] if len(found) == 1 else ("", None)
