"""Recording what a search does: the problem notes expansions, and `trace` notes the tables."""

import sys
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from types import SimpleNamespace
from typing import Any

from grader.messages import Message, Text
from grader.model.values import MAX_ITEMS
from grader.problems import Problem, Rule, State, Trace
from grader.problems.base import Successor
from grader.recording.journal import Journal
from grader.recording.tables import Entries, Unreadable

Place = tuple[str, int]


class Stop(BaseException):
    """Ends a call from inside. It is no Exception, so `except Exception` lets it through."""

    def __init__(self, cause: str) -> None:
        self.cause = cause


class Watch:
    """Given to an assignment's driver, which wraps the function's arguments with it."""

    def __init__(
        self,
        budget: int,
        keeps_tables: bool,
        turn: str = "first",
        *,
        exact: bool = False,
        switches: Mapping[str, str] | None = None,
    ) -> None:
        """An `exact` record forgives nothing and is never marked: it is for showing and judging
        steps. Its notes have each goal test ("tests") and each call of h ("estimates"), after the
        number of expansions by then, and the numbers in each table ("held").
        """
        self.exact = exact
        self.switches = switches or {}  # the course's conventions
        self.budget = budget
        # A case that tests for kept state goes on with an "other" input, then its own "again".
        self.turn = turn
        self.keeps_tables = keeps_tables or exact
        self.entries = Entries()
        self.order: list[str] = []
        self.tables: list[tuple[int, dict[str, list[str]]]] = []
        self.places: dict[str, list[Place]] = {"order": [], "tables": [], "trace": []}
        self.notes: dict[str, Any] = {"tests": [], "estimates": [], "held": []} if exact else {}
        self.goal_tests = self.calls = self.trace_calls = 0
        self.trace_fault: Text = ""
        self.over_budget = False
        self.journal: Journal | None = None  # if the call is followed line by line
        self._contents: object = None

    def spend(self) -> None:
        """Counts one call against the budget, which ends a search that would never stop."""
        self.calls += 1
        self._check(self.calls, self.budget)

    def record(self, label: str) -> None:
        """Adds to the order, on behalf of the student's line that called our caller."""
        self.note("expand", label, len(self.order))
        self.order.append(label)
        self.places["order"].append(_caller(3))

    def note(self, kind: str, node: str = "", index: int = -1, tables: Any = None) -> None:
        if self.journal:
            self.journal.note(kind, node, index, tables)

    def problem(
        self, problem: Problem, *, first_call_only: bool = False, revisits: bool = False
    ) -> Any:
        """The problem as a student sees it: its public members, and nothing else.

        With `revisits`, an immediate repeat is recorded if a new pass or a goal test came between.
        """
        labels = self.entries.labels
        self.entries.start = labels[problem.start] = problem.label(problem.start)
        seen: set[str] = set()
        tested: list[State] = []  # the last state to be tested since the last expansion

        def meet(state: State) -> str:
            if state not in labels:
                labels[state] = problem.label(state)
            return labels[state]

        def checked(member: str, state: State) -> State:
            if not isinstance(state, str | tuple):
                raise TypeError(f"problem.{member} takes a state, not a {type(state).__name__}")
            return state

        def is_new(state: State) -> bool:
            self.spend()
            label = meet(state)
            repeat = label in seen if first_call_only else self.order[-1:] == [label]
            seen.add(label)
            new_pass = bool(self.tables) and self.tables[-1][0] == len(self.order)
            new_visit = tested == [state]
            tested.clear()
            counts = self.exact or not repeat or (revisits and (new_pass or new_visit))
            if not counts:
                self.note("expand", label)
            return counts

        def successors(state: State) -> list[Successor]:
            found = problem.successors(checked("successors", state))
            if is_new(state):
                self.record(labels[state])
            here = labels[state]
            self.entries.steps.update([(here, meet(successor)) for _, successor, _ in found])
            return found

        def rules(state: State) -> list[Rule]:
            found = problem.rules(checked("rules", state))
            if is_new(state):
                self.record(labels[state])
            return found

        def apply(rule: Rule, state: State) -> State:
            meet(result := problem.apply(rule, checked("apply", state)))
            return result

        def is_goal(state: State) -> bool:
            self.goal_tests += 1
            tested[:] = [checked("is_goal", state)]
            note("tests", state)
            if self.journal:
                self.note("test", problem.label(state)[:100])
            return problem.is_goal(state)

        def h(state: State) -> float:
            note("estimates", checked("h", state))
            return problem.h(state)

        def note(calls: str, state: State) -> None:
            if self.exact and len(self.notes[calls]) < self.budget:
                self.notes[calls].append([len(self.order), problem.label(state)[:100]])
                self.places.setdefault(calls, []).append(_caller(3))

        return WatchedProblem(
            start=problem.start,
            is_goal=is_goal,
            successors=successors,
            h=h,
            rules=rules,
            apply=apply,
            is_dead_end=lambda state: problem.is_dead_end(checked("is_dead_end", state)),
        )

    def solution(self, returned: Any) -> Any:
        """Takes a search's `(path, cost)`, and forgives a last walk along the path to add it up."""
        try:
            path, cost = returned
            path = list(islice(path, MAX_ITEMS)) if isinstance(path, Iterator) else path
            returned = (path, cost) if isinstance(returned, tuple | list) else returned
            walk = [self.entries.labels[state] for state in path][:-1]
        except (TypeError, ValueError, KeyError):
            return returned
        # No search expands the start twice, so such a walk cannot be part of one.
        if walk and not self.exact and self.order.count(walk[0]) > 1:
            for tail in (walk, walk[::-1]):
                if self.order[-len(tail) :] == tail:
                    # Its first call may have merged with the last expansion, as a repeat.
                    merged = tail[0] not in self.order[: -len(tail)]
                    del self.order[len(self.order) - len(tail) + merged :]
                    break
        return returned

    def trace(
        self, *names: str, lazy: bool = False, ordered: bool = False, goal: str = ""
    ) -> Trace:
        """A `trace` that takes one table for each name. The name "parent" takes pointers.

        With `lazy`, OPEN is a set and a state in both tables counts as CLOSED.
        With `ordered`, the order of the entries is part of a table's contents.
        OPEN_BACK and CLOSED_BACK belong to a search backward from the state labelled `goal`.
        """

        def table(name: str, container: Any) -> list[str]:
            if name == "parent":
                return self.entries.pointers(name, container)
            return self.entries.table(name, container, goal if name.endswith("_BACK") else "")

        def read(*given: Any, **named: Any) -> dict[str, list[str]]:
            if named:
                named = {word.strip("_").lower(): value for word, value in named.items()}
                given += tuple(named[n.lower()] for n in names[len(given) :] if n.lower() in named)
            if len(given) != len(names):
                wanted = ", ".join(names).lower()
                message = Message(
                    "trace.arguments", "It takes {wanted}, not {got}: call trace({names})."
                )
                raise Unreadable(message.given(wanted=len(names), got=len(given), names=wanted))
            tables = {name: table(name, it) for name, it in zip(names, given, strict=True)}
            for done, waiting in (("CLOSED", "OPEN"), ("CLOSED_BACK", "OPEN_BACK")):
                if done in tables and not self.exact:
                    closed = dict.fromkeys(tables[done])
                    tables[done] = list(closed)
                    if lazy:
                        states = dict.fromkeys(tables[waiting])
                        tables[waiting] = [state for state in states if state not in closed]
            return tables

        return self.recorder(read, ordered=ordered)

    def recorder(self, read: Callable[..., dict[str, list[str]]], *, ordered: bool) -> Trace:
        """A `trace` whose arguments `read` turns into named lists of text."""

        def trace(*given: Any, **named: Any) -> None:
            self.trace_calls += 1
            # Lazy deletion traces once for every stale entry too, hence the wider margin.
            self._check(self.trace_calls, 5 * self.budget)
            if not self.keeps_tables or self.trace_fault or len(self.tables) > self.budget // 8:
                return
            try:
                tables = read(*given, **named)
            except Exception as error:
                raised = Message("trace.raised", "Reading them raised {error}.")
                self.trace_fault = raised.given(error=repr(error)[:200])
                if isinstance(error, Unreadable):
                    self.trace_fault = error.message
                self.places["trace"].append(_caller(2))
                return
            contents = [table if ordered else sorted(table) for table in tables.values()]
            if self.exact:
                held = self.entries.numbers([*given, *named.values()], sys._getframe(1))
                self.notes["held"].append(held)
            counts = self.exact or (tables.get("OPEN") != [] and contents != self._contents)
            if self.journal:
                containers = dict(zip(tables, given, strict=False))
                self.note("trace", "", len(self.tables) if counts else -1, containers)
            if counts:
                self._contents = contents
                self.tables.append((len(self.order), tables))
                self.places["tables"].append(_caller(2))

        return trace

    def _check(self, used: int, allowed: int) -> None:
        if used > allowed:
            self.over_budget = True
            raise Stop("budget")


class WatchedProblem(SimpleNamespace):
    # Compared and hashed by identity, like any object, so that it can be a cache's key.
    __eq__ = object.__eq__
    __hash__ = object.__hash__  # type: ignore[assignment]

    def __repr__(self) -> str:
        return "<problem>"


def _caller(depth: int) -> Place:
    frame = sys._getframe(depth)
    return frame.f_code.co_filename, frame.f_lineno
