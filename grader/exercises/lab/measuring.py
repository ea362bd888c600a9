"""Boards of rising depth, and what the student's search does on each."""

import ast
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

from grader.course.assignment import Assignment, Function, Limits
from grader.errors import KitError
from grader.execution.runner import Runner
from grader.execution.supervisor import Sandbox
from grader.messages import _
from grader.model.case import Case
from grader.model.run import Run
from grader.problems import Board, SlidingPuzzle
from grader.problems.effort import Effort
from grader.submission import Submission

BOARDS = 3  # of each depth
DEPTHS = {8: range(2, 25, 2), 15: range(2, 29, 2)}
MOST_EXPANSIONS = 10**6


@dataclass(frozen=True)
class Measured:
    """The means over one depth's boards."""

    heuristic: str
    depth: int
    expanded: float
    generated: float
    cost: float
    branching: float


def heuristics_in(submission: Submission) -> list[str]:
    """Every function of a board and a goal."""
    found = []
    for chunk in submission.chunks:
        with suppress(SyntaxError, ValueError):
            defined = (it for it in ast.parse(chunk.source).body if isinstance(it, ast.FunctionDef))
            found += [
                it.name
                for it in defined
                if it.name in ("misplaced", "manhattan")
                or [arg.arg for arg in it.args.args] == ["board", "goal"]
            ]
    return list(dict.fromkeys(found))


def boards(tiles: int, random: Random) -> tuple[Board, dict[int, list[Board]]]:
    """The goal, and by depth some boards whose shortest solutions have just so many moves."""
    goal: Board = (*range(1, tiles + 1), 0)
    found: dict[int, list[Board]] = {depth: [] for depth in DEPTHS[tiles]}
    puzzle = SlidingPuzzle(goal, goal)
    while wanted := [depth for depth, it in found.items() if len(it) < BOARDS]:
        walk: list[Any] = [goal]
        for _move in range(wanted[-1]):
            steps = [it[1] for it in puzzle.successors(walk[-1])]
            walk.append(random.choice([it for it in steps if it not in walk] or steps))
        for depth in wanted:
            if walk[depth] not in found[depth] and not _is_within(puzzle, walk[depth], depth - 2):
                found[depth].append(walk[depth])
    return goal, found


def _is_within(puzzle: SlidingPuzzle, board: Any, moves: int, last: Any = None) -> bool:
    if (least := puzzle.h(board)) > moves or not least:
        return not least
    onward = (it[1] for it in puzzle.successors(board) if it[1] != last)
    return any(_is_within(puzzle, it, moves - 1, board) for it in onward)


class Lab:
    def __init__(self, submission: Submission, tiles: int, seconds: float, seed: str) -> None:
        self.submission, self.seconds = submission, seconds
        self.goal, self.boards = boards(tiles, Random(f"lab/{seed}"))
        # Why a heuristic's series ends early.
        self.endings: dict[str, str] = {}
        functions = {"astar": Function("astar", ["problem", "trace"], {})}
        limits = Limits(seconds, 2 * seconds, memory_mb=2048, total_seconds=100 * seconds)
        self._assignment = Assignment(
            "assignment5", "", Path(__file__).parent, "", functions, limits=limits
        )

    def measure(self, heuristic: str) -> Iterator[Measured]:
        """With no name, h is 0."""
        with closing(Runner(Sandbox(()), self._assignment, self.submission)) as runner:
            runner.run([self._case(self.goal, "")])
            if runner.absent:
                raise KitError(str(runner.absent["astar"]))
            for depth, starts in self.boards.items():
                efforts = []
                for start in starts:
                    run = runner.probe(self._case(start, heuristic))
                    if fault := self._fault(run, start):
                        self.endings[heuristic] = _(
                            "At depth {depth}, your astar {fault}.", depth=depth, fault=fault
                        )
                        return
                    efforts.append(Effort(len(run.result[2]) - 1, *run.result[:2]))
                figures = (
                    (it.expanded, it.generated, it.moves, it.branching_factor) for it in efforts
                )
                yield Measured(heuristic, depth, *map(fmean, zip(*figures, strict=True)))

    def _case(self, start: Board, heuristic: str) -> Case:
        inputs = {"start": start, "goal": self.goal, "heuristic": heuristic}
        return Case("lab", "", "astar", False, inputs, budget=MOST_EXPANSIONS)

    def _fault(self, run: Run, start: Board) -> str:
        if run.cause in ("cpu", "wall"):
            return _("needed more than {seconds} s for one board", seconds=self.seconds)
        if not run.returned:
            return str(run.fault())
        with suppress(TypeError, ValueError, IndexError):
            path, puzzle = list(map(tuple, run.result[2])), SlidingPuzzle(start, self.goal)
            is_legal = all(b in [it[1] for it in puzzle.successors(a)] for a, b in pairwise(path))
            if is_legal and (path[0], path[-1]) == (start, self.goal):
                return ""
        return _("returned no path from the start to the goal")
