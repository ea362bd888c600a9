"""The frames of a state space of the student's own: its states, and where each operator leads."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from grader.messages import _
from grader.model.case import Case
from grader.model.run import Run, scrub
from grader.report.replay.frames import Frame, Listing, Node, Row, ending_of

MAX_STATES = 100


class _State(NamedTuple):
    text: str
    is_goal: bool
    operators: dict[str, int] | None  # None where the case goes no deeper


def _states(noted: Any) -> Iterator[_State]:
    for row in noted if isinstance(noted, list) else ():
        match row:
            case [str(text), goal, dict(operators)]:
                known = {scrub(str(k), 60): it for k, it in operators.items() if type(it) is int}
                yield _State(scrub(text, 160), bool(goal), known)
            case [str(text), goal, _]:
                yield _State(scrub(text, 160), bool(goal), None)
            case _:
                return


def _visits(states: list[_State], route: list[str] | None) -> list[tuple[list[int], str]]:
    """Each state's way from the start, and the last operator on it."""
    visits, met = [([0], "")] if states else [], {0}
    for way, _operator in visits:
        for operator, to in (states[way[-1]].operators or {}).items():
            is_next = to not in met if route is None else route[len(way) - 1 :][:1] == [operator]
            if is_next and 0 <= to < len(states) and len(visits) < MAX_STATES:
                met.add(to)
                visits.append(([*way, to], operator))
    return visits


def state_space(case: Case, run: Run, routes: list[list[str]] | None) -> list[Frame]:
    """Along each route that a message names; without any, state by state from the start."""
    states = list(_states(run.notes.get("states")))

    def text(number: int) -> str:
        return states[number].text if 0 <= number < len(states) else "…"

    visits, ends = [] if routes else _visits(states, None), {}
    for number, route in enumerate(routes or []):
        visits += _visits(states, route)
        ends[len(visits) - 1] = number
    frames = []
    for turn, (way, operator) in enumerate(visits):
        state = states[way[-1]]
        said = [_("The start is {state}.", state=state.text)]
        if operator:
            said = [_("'{operator}' leads to {state}.", operator=operator, state=state.text)]
        said += [_("It is a goal.") if state.is_goal else _("It is no goal.")]
        useful = {k: to for k, to in (state.operators or {}).items() if to != way[-1]}
        frame = Frame(
            " ".join(said), state.text, state.is_goal, turn=turn, tone="goal" * state.is_goal
        )
        frame.shot = ends.get(turn)
        rows = [Row(k, {_("leads to"): text(to)}) for k, to in useful.items()]
        frame.tables = [Listing(_("Operator"), None if state.operators is None else rows, "set")]
        frame.branch, frame.children = list(map(text, way)), list(map(text, useful.values()))
        frame.nodes = {it: Node("open") for it in frame.children} | {
            it: Node("closed") for it in frame.branch
        }
        frames.append(frame)
    end = ending_of(case, run, frames)
    if "fault" in run.notes or "borrows" in run.notes:
        end.action = _("This space could not be explored.")
    return [*frames, end]
