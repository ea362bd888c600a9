"""What a case looks like before anything has happened. It is the same for every run."""

from typing import Any

from grader.messages import _
from grader.model.case import Case
from grader.problems import Problem, Queens, SlidingPuzzle
from grader.problems.games import AndOrGraph, Game, TicTacToe
from grader.problems.landscapes import LocalProblem, NQueens
from grader.report.pages import svg
from grader.report.pictures import drawing_of
from grader.report.replay.frames import Method, equation
from grader.report.replay.right_values import DESCENTS

ROOM = 540, 420  # for a picture, in CSS pixels
HALL = 1200, 720  # on a page of its own


def scene(case: Case, method: Method, room: tuple[int, int] = ROOM) -> dict[str, Any]:
    """`views` are the pictures on offer, the best first. `board` says how a state is drawn."""
    inputs, problem = case.inputs, case.inputs.get("problem", case.inputs.get("graph"))
    given = [
        equation(name, value)
        for name, value in inputs.items()
        if isinstance(value, int | float | str) and name not in ("seed", "boards")
    ]
    found: dict[str, Any] = {"lines": case.describe(), "given": given, "views": []}
    if board := _board(case):
        found["board"] = board
    elif drawing := drawing_of({"problem": problem} | inputs, room):
        found |= {"svg": svg(drawing), "views": ["graph"]}
    is_space = {"operators", "goals"} & set(case.points)
    if (isinstance(problem, Problem | TicTacToe) and "problem" in inputs) or is_space:
        found["views"].append("tree")
    if board:
        found["views"].append("board")
    # In a graph that shows h, the tables have the other values.
    found["notes"] = not case.problem or method.algorithm in ("bidirectional", "ida-star")
    found["notes"] &= not isinstance(problem, LocalProblem)
    return found | {"legend": _legend(case, method)}


def _board(case: Case) -> dict[str, Any] | None:
    match case.inputs.get("problem"):
        case Queens() as queens:
            return {"kind": "queens", "size": queens.size, "blocked": queens.blocked}
        case NQueens() as board:
            return {"kind": "queens", "size": board.size, "blocked": []}
        case SlidingPuzzle() as puzzle:
            return {"kind": "tiles", "goal": puzzle.label(puzzle.goal)}
        case TicTacToe():
            return {"kind": "noughts"}
        case None if boards := case.inputs.get("boards"):
            is_game = isinstance(boards, list) and isinstance(boards[0], str)
            return {"kind": "noughts" if is_game else "tiles"}
    return None


def _legend(case: Case, method: Method) -> dict[str, str]:
    problem = case.inputs.get("problem")
    legend = {"current": _("current"), "way": _("path")}
    if method.algorithm in (*DESCENTS, "ida-star"):
        return legend | {"open": _("on the path"), "closed": _("expanded")}
    if case.problem:
        closed = _("expanded") if method.algorithm == "tree" else _("in CLOSED")
        return legend | {"open": _("in OPEN"), "closed": closed}
    if isinstance(problem, Game):
        return legend | {"open": _("under way"), "closed": _("finished")}
    if "labels" in case.points:
        return {"closed": _("solved")}
    if isinstance(problem, AndOrGraph):
        return legend | {
            "way": _("solution graph"),
            "open": _("generated"),
            "closed": _("expanded"),
        }
    if "tries" in case.inputs:
        return {
            "current": _("end of this climb"),
            "open": _("its start"),
            "closed": _("earlier end"),
        }
    if "starts" in case.inputs:
        return {"open": _("in the beam"), "closed": _("in an earlier beam")}
    return legend | {"open": _("successor"), "closed": _("visited")}
