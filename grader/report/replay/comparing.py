"""A case's replay: the frames of each run, and the step that each message is about."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from grader.messages import _
from grader.model.alignment import align
from grader.model.case import Case
from grader.model.loops import loop_in
from grader.model.passes import Step, steps_of
from grader.model.run import Run, Snapshot
from grader.model.values import decode
from grader.model.verdict import Verdict
from grader.problems.games import AndOrGraph, Game
from grader.report.replay import and_or, answers, games
from grader.report.replay.anchors import Anchors
from grader.report.replay.frames import (
    MAX_ROWS,
    MAX_STEPS,
    Frame,
    Listing,
    Method,
    ending_of,
    names_only,
)
from grader.report.replay.local import local_search
from grader.report.replay.searches import Search
from grader.report.replay.state_spaces import state_space

MAX_NAME = 80
MAX_LISTED = 300_000  # characters in all of a run's tables
CONTEXT = 12  # steps that are kept beyond the expected run's end, or before a late difference
# The frames of one key's expected runs, which a whole class is shown.
Drawn = dict[tuple[int, bool], list[Frame]]


class Side(NamedTuple):
    title: str
    frames: list[Frame]  # the last shows how the run ended


class Note(NamedTuple):
    text: str
    position: int
    lag: int = 0  # how many steps later the expected run comes to the same point


@dataclass
class Replay:
    sides: list[Side]
    notes: list[Note] = field(default_factory=list)
    skipped: int = 0  # steps before the first frame
    is_compared: bool = False  # there is one right run, so the two can be held against each other
    odds: list[Any] = field(default_factory=list)  # as a verdict exhibits them


def lecture(case: Case, method: Method, run: Run) -> Replay:
    """One right run, from its beginning."""
    return Replay([Side(_("The run"), _frames(case, method, run, run, {}, is_right=True))])


def own(case: Case, method: Method, run: Run) -> Replay:
    """The student's run on a problem of their choice, with nothing to compare it with."""
    return Replay(
        [Side(_("Your run"), _frames(case, method, _clipped(run), run, {}, is_right=False))]
    )


def probe(case: Case, method: Method, run: Run, place: tuple[str, int], sentence: str) -> Replay:
    """The student's run on a tiny problem. Its note is at the step that broke a rule."""
    frames = _frames(case, method, _window(run, 2 * CONTEXT), run, {}, is_right=False)
    event, index = place
    marks = [it.turn if event == "order" else it.shot for it in frames]
    at = marks.index(index) if event in ("order", "tables") and index in marks else None
    note = Note(sentence, len(frames) - 1 if at is None else at)
    return Replay([Side(_("Your run"), frames)], [note])


def comparison(
    case: Case,
    method: Method,
    expected: Run,
    run: Run,
    failed: Sequence[tuple[str, Verdict]],
    drawn: Drawn,
) -> Replay:
    """`failed` has the aspect and the verdict of each test that the run failed."""
    run = _clipped(run)
    exhibits = [it.exhibit for _aspect, it in failed if it.exhibit]
    exhibit = next((it for it in exhibits if "odds" not in it), {})
    if routes := [it["route"] for it in exhibits if "route" in it]:
        exhibit = {"routes": [list(it) for it in dict.fromkeys(map(tuple, routes))]}
    skipped = 0
    if case.problem:
        yours, ours, skipped = _searches(case, method, expected, run, failed, drawn)
    else:
        yours = _frames(case, method, run, expected, exhibit, is_right=False)
        ours = _frames(case, method, expected, expected, _without(exhibit, "call"), is_right=True)
    replay = Replay([Side(_("Your run"), yours)], skipped=skipped)
    # One random call says nothing about another, and a heuristic of one's own has no right value.
    if "calls" not in case.inputs and not ("puzzles" in case.inputs and exhibit):
        replay.sides.append(Side(_("Expected"), ours))
    replay.is_compared = not case.has_ties and "puzzles" not in case.inputs
    replay.odds = list({repr(it): it["odds"] for it in exhibits if "odds" in it}.values())
    end, loop = max(len(side.frames) for side in replay.sides) - 1, loop_in(run)
    looping = next((n for n, it in enumerate(yours) if it.tone == "loop"), len(yours) - 1)
    anchors, notes = Anchors(case, expected, run, ours, yours, exhibit), dict[str, Note]()
    for aspect, verdict in failed:
        if verdict.difference or not any(it.difference and it.ending for _aspect, it in failed):
            at = anchors.of(aspect, verdict) or ((looping, looping) if loop else (end, end))
            notes.setdefault(verdict.message, Note(verdict.message, at[0], at[1] - at[0]))
    notes |= {str(loop): Note(str(loop), looping)} if loop else {}
    replay.notes = sorted(notes.values(), key=lambda it: it.position)
    return replay


def _without(exhibit: dict[str, Any], name: str) -> dict[str, Any]:
    return {key: it for key, it in exhibit.items() if key != name}


def _searches(
    case: Case,
    method: Method,
    expected: Run,
    run: Run,
    failed: Sequence[tuple[str, Verdict]],
    drawn: Drawn,
) -> tuple[list[Frame], list[Frame], int]:
    stepwise = [verdict.step for _aspect, verdict in failed if verdict.step]
    bounded = _window(run, max(len(expected.order), len(expected.tables), *stepwise, 0) + CONTEXT)
    ours, yours, parting, by_pass = align(expected, bounded)
    focus = min(stepwise, default=0) if case.has_ties else parting or 0
    skipped = focus - CONTEXT if focus > MAX_STEPS - CONTEXT else 0
    end = skipped + MAX_STEPS
    is_whole = len(bounded.order) == len(run.order) and len(yours) <= end

    def frames(it: Run, steps: list[Step], is_right: bool, is_whole: bool) -> list[Frame]:
        search = Search(case, method, it, steps[skipped:end], is_right)
        return _ended(search.frames(is_whole, not skipped), is_whole)

    if skipped or not (right := drawn.get((id(expected), by_pass))):
        right = frames(expected, ours, True, len(ours) <= end)
        drawn |= {} if skipped else {(id(expected), by_pass): right}
    return frames(run, yours, False, is_whole), right, skipped


def _ended(frames: list[Frame], is_whole: bool) -> list[Frame]:
    if not is_whole:
        frames[-1].action = f"{_('The later steps are not shown.')} {frames[-1].action}"
    return frames


def _frames(
    case: Case, method: Method, run: Run, whole: Run, exhibit: dict[str, Any], is_right: bool
) -> list[Frame]:
    """`whole` is the run that `run` is a part of; for the others' kinds, the expected one."""
    problem, inputs = case.inputs.get("problem"), case.inputs
    if case.problem:
        steps = steps_of(replace(run, tables=[]) if run.trace_fault else run)
        is_whole = len(steps) <= MAX_STEPS and len(run.order) == len(whole.order)
        search = Search(case, method, whole, steps[:MAX_STEPS], is_right)
        return _ended(search.frames(is_whole), is_whole)
    if isinstance(problem, Game):
        return (games.right_game if is_right else games.seen_game)(case, problem, run)
    if isinstance(problem, AndOrGraph):
        is_labelling = "labels" in case.points
        return (
            and_or.labelling(case, run)
            if is_labelling
            else and_or.ao_star(case, problem, run, is_right)
        )
    if "outcomes" in whole.notes:
        return local_search(case, run, decode(exhibit.get("call")))
    if "states" in whole.notes:
        return state_space(case, run, exhibit.get("routes"))
    if "puzzles" in inputs and "distances" in case.facts:
        return (
            [answers.estimate(case, run, exhibit["item"])]
            if exhibit
            else answers.efforts(case, run)
        )
    if {"values", "answers"} & set(case.points) and {"boards", "graph"} & set(inputs):
        return answers.answers(
            case, run, max(0, exhibit.get("item", 0) - answers.MAX_ITEMS + CONTEXT)
        )
    return _plain(case, _window(run, MAX_STEPS))


def _plain(case: Case, run: Run) -> list[Frame]:
    """Of a function that this kit knows nothing about: what its driver recorded."""
    frames = []
    for step in steps_of(run)[:MAX_STEPS]:
        node = step.expands or ""
        action = _("Expands {node}.", node=node) if node else _("No node is expanded in this pass.")
        if not run.order and step.shot is not None:
            action = _("Call {number} of trace.", number=step.shot + 1)
        tables = [Listing(_(k), names_only(it), "set") for k, it in (step.tables or {}).items()]
        frames.append(Frame(action, node, node, tables, turn=step.turn, shot=step.shot))
    return [*frames, ending_of(case, run, frames)]


def _clipped(run: Run) -> Run:
    """No state has so long a name, so it can only have been forged."""

    def short(labels: list[str]) -> list[str]:
        return [it[:MAX_NAME] for it in labels[: 10 * MAX_STEPS]]

    shots = [
        Snapshot(it.after, {name: short(table) for name, table in it.tables.items()})
        for it in run.tables[: 10 * MAX_STEPS]
    ]
    return replace(run, order=[it[:MAX_NAME] for it in run.order], tables=shots)


def _window(run: Run, length: int) -> Run:
    """No more of a run than a page can hold: a student's process can send what it likes."""
    order, room = run.order[:length], MAX_LISTED
    shots: list[Snapshot] = []
    for shot in run.tables[: 2 * length + 1]:
        tables = {name: it[:MAX_ROWS] for name, it in list(shot.tables.items())[:8]}
        room -= sum(len(" ".join([name, *it])) for name, it in tables.items())
        is_beyond = shot.after == len(order) < len(run.order)
        if (
            room < 0
            or is_beyond
            or not (shots[-1].after if shots else 0) <= shot.after <= len(order)
        ):
            break
        shots.append(Snapshot(shot.after, tables))
    return replace(run, order=order, tables=shots)
