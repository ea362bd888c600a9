"""The steps of bidirectional search, how they go wrong, and the freedoms that must not matter."""

from dataclasses import dataclass, field
from math import inf
from typing import Any

from assignments.common import lessons
from assignments.common.calls import KeepsFirstProblem, Untraced
from assignments.common.descent import RunsUniformCost
from grader.messages import N_
from grader.misconceptions import Form, Mistake, Model
from grader.model.rules import Rules
from grader.problems import Problem, State, Trace
from grader.problems.base import Successor


@dataclass(eq=False)
class Side:
    open: list[State]
    g: dict[State, float]
    closed: list[State] = field(default_factory=list)
    parent: dict[State, State] = field(default_factory=dict)
    # The g of entries that a cheaper path has replaced. A heap would still hold them.
    stale: list[tuple[float, State]] = field(default_factory=list)

    def path_from(self, state: State) -> list[State]:
        return [state, *(self.path_from(self.parent[state]) if state in self.parent else ())]


class Bidirectional:
    def __init__(self, problem: Problem, trace: Trace) -> None:
        self.problem, self.trace = problem, trace
        self.forward, self.backward = (Side([it], {it: 0}) for it in (problem.start, problem.goal))
        self.best, self.meetings = inf, list[State]()

    def run(self) -> Any:
        if self.is_solved():
            return [self.problem.start], 0
        forward, backward = self.forward, self.backward
        while max(lows := (self.lowest(forward), self.lowest(backward))) < inf:
            self.show(forward.open, forward.closed, backward.open, backward.closed)
            if self.stops(*lows):
                break
            self.take_turn(
                *((forward, backward) if self.goes_forward(*lows) else (backward, forward))
            )
        return self.answer(self.meetings[-1]) if self.meetings else self.fail()

    def is_solved(self) -> bool:
        return self.problem.start == self.problem.goal

    def lowest(self, side: Side) -> float:
        return min((side.g[state] for state in side.open), default=inf)

    def show(self, *tables: Any) -> None:
        self.trace(*tables)

    def stops(self, ahead: float, behind: float) -> bool:
        return ahead + behind >= self.best

    def goes_forward(self, ahead: float, behind: float) -> bool:
        return ahead <= behind

    def take_turn(self, side: Side, other: Side) -> None:
        node = min(self.in_turn(side.open), key=side.g.__getitem__)
        side.open.remove(node)
        side.closed.append(node)
        for _, state, step in self.expand(side, node):
            if state not in side.g:
                side.open.append(state)
                side.g[state], side.parent[state] = side.g[node] + step, node
            elif side.g[node] + step < side.g[state]:
                self.redirect(side, state, node, side.g[node] + step)
            if state in other.g and self.is_better(side.g[state] + other.g[state]):
                self.best = side.g[state] + other.g[state]
                self.meetings.append(state)

    def is_better(self, cost: float) -> bool:
        return cost < self.best

    def in_turn(self, waiting: list[State]) -> list[State]:
        return waiting

    def expand(self, side: Side, node: State) -> list[Successor]:
        return (self.problem.successors if side is self.forward else self.problem.predecessors)(
            node
        )

    def redirect(self, side: Side, state: State, parent: State, g: float) -> None:
        side.stale.append((side.g[state], state))
        side.g[state], side.parent[state] = g, parent

    def answer(self, meeting: State) -> Any:
        halves = self.forward.path_from(meeting)[::-1], self.backward.path_from(meeting)
        return self.join(*halves), self.best

    def join(self, first: list[State], second: list[State]) -> list[State]:
        return first + second[1:]

    def fail(self) -> Any:
        return None


class BackwardOnATie(Bidirectional):
    def goes_forward(self, ahead: float, behind: float) -> bool:
        return ahead < behind


class GoesOnAtEqualCost(Bidirectional):
    def stops(self, ahead: float, behind: float) -> bool:
        return ahead + behind > self.best


class TiesByName(Bidirectional):
    def in_turn(self, waiting: list[State]) -> list[State]:
        return sorted(waiting, key=repr)


class TiesAgainstName(Bidirectional):
    def in_turn(self, waiting: list[State]) -> list[State]:
        return sorted(waiting, key=repr, reverse=True)


class NewerFirst(Bidirectional):
    def in_turn(self, waiting: list[State]) -> list[State]:
        return waiting[::-1]


class Lazy(Bidirectional):
    """A heap shows an outdated g on top until that entry is taken off, in a pass of its own."""

    def lowest(self, side: Side) -> float:
        return min([super().lowest(side), *(g for g, _ in side.stale)])

    def take_turn(self, side: Side, other: Side) -> None:
        if entry := next((it for it in side.stale if it[0] == self.lowest(side)), None):
            side.stale.remove(entry)
            if not self.after_stale(side, entry[1]):
                return
        super().take_turn(side, other)

    def after_stale(self, side: Side, state: State) -> bool:
        """Whether the pass goes on to the next entry."""
        return False


class LazyWithinThePass(Lazy):
    def after_stale(self, side: Side, state: State) -> bool:
        return bool(side.open)


class ExpandsStale(Lazy):
    def after_stale(self, side: Side, state: State) -> bool:
        self.expand(side, state)
        return False


class KeepsFirstMeeting(Bidirectional):
    def answer(self, meeting: State) -> Any:
        return super().answer(self.meetings[0])


class StopsAtFirstMeeting(Bidirectional):
    def stops(self, ahead: float, behind: float) -> bool:
        return bool(self.meetings)


class WaitsForEitherSide(Bidirectional):
    def stops(self, ahead: float, behind: float) -> bool:
        return max(ahead, behind) >= self.best


class WaitsForBothClosed(Bidirectional):
    def stops(self, ahead: float, behind: float) -> bool:
        return not set(self.forward.closed).isdisjoint(self.backward.closed)


class SuccessorsBothWays(Bidirectional):
    def expand(self, side: Side, node: State) -> list[Successor]:
        return self.problem.successors(node)


class Alternates(Bidirectional):
    def goes_forward(self, ahead: float, behind: float) -> bool:
        return len(self.forward.closed) <= len(self.backward.closed)


class SmallerSideFirst(Bidirectional):
    def goes_forward(self, ahead: float, behind: float) -> bool:
        return len(self.forward.open) <= len(self.backward.open)


class KeepsLatestMeeting(Bidirectional):
    def is_better(self, cost: float) -> bool:
        return True


class RepeatsMeeting(Bidirectional):
    def join(self, first: list[State], second: list[State]) -> list[State]:
        return first + second


class TurnsSecondHalf(Bidirectional):
    def join(self, first: list[State], second: list[State]) -> list[State]:
        return first + second[:0:-1]


class KeepsFirstPath(Bidirectional):
    def redirect(self, side: Side, state: State, parent: State, g: float) -> None:
        pass


class KeepsOldParent(Bidirectional):
    def redirect(self, side: Side, state: State, parent: State, g: float) -> None:
        side.g[state] = g


class ReportsSteps(Bidirectional):
    def answer(self, meeting: State) -> Any:
        path, _ = super().answer(meeting)
        return path, len(path) - 1


class CrashesOnFailure(Bidirectional):
    def fail(self) -> Any:
        raise KeyError


class SkipsStart(Bidirectional):
    def is_solved(self) -> bool:
        return False


STOPS_AT_FIRST_MEETING = Mistake(
    "stops-at-first-meeting",
    N_("The search stops as soon as the two sides meet"),
    N_(
        "Step 8 only notes a meeting. A cheaper path may still join the sides elsewhere, until "
        "step 4 finds that the two lowest g together are no less than the best so far."
    ),
)
STOPS_TOO_LATE = Mistake(
    "stops-too-late",
    N_("The search goes on when nothing can beat the best path"),
    N_(
        "Step 4 adds the lowest g of both sides: any path still unseen costs at least that. "
        "Waiting for more lets the sides run through each other, and the saving is lost."
    ),
)
SUCCESSORS_BACKWARD = Mistake(
    "successors-backward",
    N_("The backward side uses successors"),
    N_(
        "In step 6 the backward side asks which steps lead to a state. Its successors are "
        "the same only if every step can be undone at the same cost."
    ),
    "central",
)
SIDES_TAKE_TURNS = Mistake(
    "sides-take-turns",
    N_("The sides take strict turns"),
    N_(
        "Step 5 expands the side whose lowest g is smaller. Some books alternate instead; "
        "this assignment keeps both sides equally far out in cost."
    ),
)
SIDE_BY_SIZE = Mistake(
    "side-by-size",
    N_("The side with the smaller OPEN goes next"),
    N_(
        "Step 5 expands the side whose lowest g is smaller. Some books go by the size of OPEN; "
        "this assignment keeps both sides equally far out in cost."
    ),
)
BEST_OVERWRITTEN = Mistake(
    "best-overwritten",
    N_("A dearer meeting replaces the best one"),
    N_(
        "Step 8 keeps a meeting only if it is cheaper than the best so far. The sides go on "
        "meeting after they have found the best path, and those meetings are worse."
    ),
)
MEETING_NOT_UPDATED = Mistake(
    "meeting-not-updated",
    N_("A better meeting changes the cost but not the meeting state"),
    N_(
        "Step 8 notes both together. Otherwise step 10 joins the halves where the sides first "
        "met, and that path does not cost what best says."
    ),
    "corner",
)
HALVES_MISJOINED = Mistake(
    "halves-misjoined",
    N_("The two halves of the path are joined wrongly"),
    N_(
        "In step 10 the backward side's parents already lead from the meeting state to the "
        "goal, and both halves hold the meeting state, which the path needs only once."
    ),
)


def model() -> Model:
    wrong = [
        STOPS_AT_FIRST_MEETING(StopsAtFirstMeeting),
        STOPS_TOO_LATE(WaitsForEitherSide, WaitsForBothClosed),
        SUCCESSORS_BACKWARD(SuccessorsBothWays),
        SIDES_TAKE_TURNS(Alternates),
        SIDE_BY_SIZE(SmallerSideFirst),
        BEST_OVERWRITTEN(KeepsLatestMeeting),
        MEETING_NOT_UPDATED(KeepsFirstMeeting),
        lessons.STALE_REEXPANDED(ExpandsStale, step=4, severity="corner"),
        HALVES_MISJOINED(RepeatsMeeting, TurnsSecondHalf),
        lessons.RUNS_UNIFORM_COST(RunsUniformCost, step=5),
        lessons.NO_OPEN_UPDATE(KeepsFirstPath, step=7),
        lessons.PARENT_NOT_UPDATED(KeepsOldParent, step=7),
        lessons.COST_COUNTS_STEPS(ReportsSteps, step=10),
        lessons.NO_SOLUTION_MISHANDLED(CrashesOnFailure, step=10),
        lessons.START_GOAL_MISSED(SkipsStart, step=1),
        lessons.STATE_KEPT(KeepsFirstProblem),
        lessons.TRACE_NOT_CALLED(Untraced),
    ]
    readings: dict[str, Form] = {
        N_("forward on a tie"): [],
        N_("backward on a tie"): [BackwardOnATie],
    }
    equivalents: dict[str, Form] = {
        "going on at an equal cost": [GoesOnAtEqualCost],
        "ties one way": [TiesByName],
        "ties the other way": [TiesAgainstName],
        "a new pass for a stale entry": [Lazy],
        "a stale entry skipped within the pass": [LazyWithinThePass],
    }
    return Model(
        "bidirectional", wrong, readings, equivalents, Bidirectional, Rules("bidirectional")
    )
