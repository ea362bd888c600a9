"""How the five functions are called. This runs in the student's process."""

import sys
from itertools import count
from typing import Any

from grader.problems.games import AndOrGraph, Connector, Game, Move
from grader.recording.perform import Function
from grader.recording.watch import Watch, WatchedProblem

KINDS = {"alpha": "alpha", "α": "alpha", "beta": "beta", "β": "beta"}
REPEATS_PER_STEP = 100  # asking again is allowed, and only an endless loop should pay for it
MAX_NOTED = 200


def checked(member: str, state: str) -> str:
    if not isinstance(state, str):
        raise TypeError(f"problem.{member} takes a node, not a {type(state).__name__}")
    return state


def watched_graph(watch: Watch, problem: AndOrGraph, *, records: bool) -> WatchedProblem:
    calls = count()
    asked: list[str] = watch.notes.setdefault("asked", [])

    def note(member: str, node: str) -> str:
        if checked(member, node) not in asked and len(asked) < MAX_NOTED:
            asked.append(node)
        return node

    def connectors(node: str) -> list[Connector]:
        found = problem.connectors(note("connectors", node))
        if records and node not in watch.order and not problem.is_goal(node):
            watch.record(node)
        if next(calls) % REPEATS_PER_STEP == 0:
            watch.spend()
        return found

    def is_goal(node: str) -> bool:
        watch.goal_tests += 1
        return problem.is_goal(note("is_goal", node))

    return WatchedProblem(
        start=problem.start,
        connectors=connectors,
        is_goal=is_goal,
        h=lambda node: problem.h(checked("h", node)),
    )


class Referee:
    """Notes the leaves that a search evaluates, and the cut-offs that it reports."""

    def __init__(self, watch: Watch, game: Game) -> None:
        self.watch, self.game = watch, game
        self.parent: dict[str, str] = {}
        self.leaf = ""
        # The states whose moves were asked for: those that have some, and those that have none.
        watch.notes.update(opened=[], ended=[], reports=0)
        self.problem = WatchedProblem(
            start=game.start,
            moves=self.moves,
            evaluate=self.evaluate,
            is_max=lambda state: game.is_max(checked("is_max", state)),
            is_terminal=lambda state: game.is_terminal(checked("is_terminal", state)),
        )

    def moves(self, state: str) -> list[tuple[Move, str]]:
        found = self.game.moves(checked("moves", state))
        self.parent.update((child, state) for _, child in found)
        asked = self.watch.notes["opened" if found else "ended"]
        if len(asked) < MAX_NOTED and state not in asked:
            asked.append(state)
        return found

    def evaluate(self, state: str) -> float:
        self.leaf = checked("evaluate", state)
        self.watch.spend()
        if state not in self.watch.order:
            self.watch.record(state)
        return self.game.evaluate(state)

    def cutoff(self, state: str, kind: str) -> None:
        if not isinstance(state, str) or str(kind).lower() not in KINDS:
            raise ValueError('call cutoff(state, "alpha") or cutoff(state, "beta")')
        self.watch.notes["reports"] += 1
        child = self.leaf
        while child in self.parent and self.parent[child] != state:
            child = self.parent[child]
        if child in self.parent and child == self.game.moves(state)[-1][1]:
            return  # after the last move nothing is cut off, and books differ on reporting it
        self.watch.spend()
        entry, caller = f"{state[:20]}:{KINDS[kind.lower()]}", sys._getframe(1)
        self.watch.note("trace", state[:20], len(self.watch.tables))
        self.watch.tables.append((len(self.watch.order), {"Cut-off": [entry]}))
        self.watch.places["tables"].append((caller.f_code.co_filename, caller.f_lineno))


def label_nodes(function: Function, watch: Watch, problem: AndOrGraph) -> Any:
    return function(watched_graph(watch, problem, records=False))


def ao_star(function: Function, watch: Watch, problem: AndOrGraph) -> Any:
    return function(watched_graph(watch, problem, records=True))


def minimax(function: Function, watch: Watch, problem: Game, depth: int) -> Any:
    return function(Referee(watch, problem).problem, depth)


def alphabeta(function: Function, watch: Watch, problem: Game, depth: int) -> Any:
    referee = Referee(watch, problem)
    return function(referee.problem, depth, referee.cutoff)


def open_lines(function: Function, watch: Watch, boards: list[str]) -> Any:
    return [function(board) for board in boards]
