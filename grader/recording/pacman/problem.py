"""A problem with the project's interface. It shows OPEN to the watch, so no `trace` is needed."""

import sys
from typing import Any

from grader.problems import Graph
from grader.recording.tables import Unreadable
from grader.recording.watch import Watch

ILLEGAL_COST = 999_999  # what the project's mazes charge for a list of actions that is no path


class SearchProblem:
    def __init__(self, graph: Graph, watch: Watch) -> None:
        self._graph, self._watch = graph, watch
        self._seen = watch.problem(graph)
        self._trace = watch.trace("OPEN", "CLOSED", lazy=True)
        self._open: object = None
        self._states = graph.states()
        self.startState, self.goal = graph.start, graph.goals[0]

    def getStartState(self) -> Any:
        return self._graph.start

    def isGoalState(self, state: Any) -> bool:
        if not self._is_state(state):
            return False
        return bool(self._on_behalf(self._seen.is_goal, "tests", state))

    def getSuccessors(self, state: Any) -> list[tuple[Any, str, float]]:
        if not self._is_state(state):
            raise TypeError(f"getSuccessors takes a state, not {state!r}")
        watch, label = self._watch, self._graph.label(state)
        expansions = len(watch.order)
        found = self._on_behalf(self._seen.successors, "order", state)
        if len(watch.order) == expansions:  # in this project an immediate repeat counts too
            watch.record(label)
        return [(successor, action, cost) for action, successor, cost in found]

    def getCostOfActions(self, actions: Any) -> float:
        state, total = self._graph.start, 0.0
        for action in actions if actions is not None else [None]:
            steps = [it for it in self._graph.successors(state) if it[0] == action]
            if not steps:
                return ILLEGAL_COST
            state, total = steps[0][1], total + steps[0][2]
        return total

    def heuristic(self, state: Any, problem: Any = None) -> float:
        if not self._is_state(state):
            self._watch.notes["misestimated"] = True
            raise TypeError(f"the heuristic takes a state, not {state!r}")
        estimate: float = self._on_behalf(self._seen.h, "estimates", state)
        return estimate

    def before_pop(self, container: object, entries: list[Any]) -> None:
        """OPEN is the first container to hold just the nodes that wait. There may be others."""
        watch = self._watch
        if not watch.keeps_tables or self._open not in (None, container):
            return
        try:
            held = set(watch.entries.table("OPEN", entries))
        except Unreadable:
            return
        waiting = {watch.entries.start, *(it for _, it in watch.entries.steps)} - {*watch.order}
        if self._open is container or held in (waiting, {watch.entries.start}):
            self._open = container
            self._trace(
                entries, [it for it, name in watch.entries.labels.items() if name in watch.order]
            )

    def _is_state(self, state: Any) -> bool:
        return isinstance(state, str | tuple) and state in self._states

    def _on_behalf(self, call: Any, event: str, state: Any) -> Any:
        """The watch notes the line that calls it, which should be the student's and not ours."""
        places = self._watch.places.setdefault(event, [])
        before, result, caller = len(places), call(state), sys._getframe(2)
        places[before:] = [(caller.f_code.co_filename, caller.f_lineno)] * (len(places) - before)
        return result
