"""Whatever a message says of a run, its replay shows at the step that the message is tied to."""

import re
from collections import Counter
from dataclasses import replace

import pytest
from support import ROOT, grader_for

from grader.course.course import Course
from grader.grading.pipeline import Grader
from grader.keys.build import benches
from grader.messages import Message
from grader.report.findings import replayed
from grader.report.html import replay_of
from grader.report.replay.packing import pack

# Values that are no part of any step: counts, parameters, and facts about the problem.
ELSEWHERE = {
    *("function", "table", "count", "times", "total", "number", "depth", "level", "player"),
    *("tries", "steps", "length", "trials", "rung", "allowed", "record", "spare"),
    *("boards.over true", "ao.reported true", "annealing.length wanted", "genetic.count"),
    *("tables.too-few", "contour.beyond best", "contour.skipped", "space.unknown"),
    *("reason", "heuristic.rung", "heuristic.figures"),
    *("weak.count got", "weak.count wanted", "weak.diag size", "weak.diag row", "weak.diag column"),
}
# These quote what the code returned or passed, since its form is the mistake.
QUOTING = re.compile(r"trace\.|.*\.(shape|triple|not-none)|actions\.\w+ (wanted|got)|rules")
# These list something from every step.
SPANNING = re.compile(r"space\.later route|local\.start got|contour.unsorted|cutoff.unmade")


def parts(text):
    """Each message's id with the name and text of each value that it shows."""
    for key, value in text.values.items() if isinstance(text, Message) else ():
        if text.id and (key == "when" or f"{{{key}}}" not in text.english):
            continue
        if isinstance(value, Message):
            yield from (
                (it[0] if it[0] != "order.again" else text.id, *it[1:]) for it in parts(value)
            )
        elif text.id:
            yield text.id, key, value if isinstance(value, str) else f"{value:g}"


def words(*texts):
    return set(re.findall(r"-?\d+(?:\.\d+)?(?!\w)|[^\W_][\w.]*(?<!\.)", " ".join(map(str, texts))))


def seen_in(frame):
    rows = [row for table in frame.tables for row in table.rows or []]
    cells = [text for row in rows for text in (row.name, *row.values, *row.values.values())]
    notes = [it.note for it in frame.nodes.values()]
    return words(frame.action, frame.current, *frame.facts, *cells, *notes)


def names(frame, table):
    return [row.name for it in frame.tables if it.name == table for row in it.rows or []]


def contradictions(replay, verdict):
    note = next((it for it in replay.notes if it.text == verdict.message), None)
    if note is None:
        yield "the message is not shown"
        return
    runs = [side.frames for side in replay.sides]
    later = runs[0][min(note.position, len(runs[0]) - 1) :]
    right = runs[-1][min(note.position + note.lag, len(runs[-1]) - 1) :]
    yours, ours = later[0], right[0]
    values = list(parts(verdict.difference))
    table = ""
    for id, name, text in values:
        kind, table = id.partition(".")[0], text if name == "table" else table
        if getattr(verdict.difference, "english", "").startswith("Your operators miss the goal"):
            continue  # the state that it names is one that the student's space lacks
        if {name, kind, id, f"{id} {name}"} & ELSEWHERE or QUOTING.match(f"{id} {name}"):
            continue
        if kind in ("order", "leaves"):
            frame, other = (ours, later) if name == "wanted" else (yours, right)
            holds = frame.current == text and frame.turn is not None
            holds &= id.endswith("other") or all(it.turn is None for it in other)
        elif id in ("table.lacks", "table.extra", "table.both"):
            having, lacking = (ours, yours) if name == "lacking" else (yours, ours)
            surplus = Counter(names(having, table)) - Counter(names(lacking, table))
            holds = table == "parent" or {*re.findall(r"\([^)]*\)|[^\s.]+", text)} <= {*surplus}
        elif id in ("table.twice", "table.repeats") and name == "node":
            holds = names(yours, table).count(text) > 1
        elif id == "table.other":
            holds = " ".join(names(ours if name == "wanted" else yours, table)).startswith(
                text.rstrip(" .")
            )
        elif id == "pointer.other" and name != "node":
            node = next(it for which, key, it in values if (which, key) == (id, "node"))
            holds = (ours if name == "parent" else yours).nodes[node].parent == text
        elif id in ("lines.value", "boards.value", "climb.worse"):
            holds = words(text) <= words((ours if name == "wanted" else yours).action)
        elif kind == "thresholds":
            frame = ours if name == "wanted" else yours
            holds = words(*text.split(", ")[verdict.step - 1 : verdict.step]) <= seen_in(frame)
        elif kind == "odds" and text.endswith("%"):
            shares = [100 * row[1 + (name == "wanted")] for it in replay.odds for row in it["rows"]]
            holds = any(abs(float(text[:-1]) - it) < 0.51 for it in shares)
        else:
            frames = [*runs[0], *runs[-1]] if SPANNING.match(f"{id} {name}") else [yours, ours]
            odds = words(pack(replay, False)["odds"]) if replay.odds else set()
            holds = words(text) <= odds.union(*map(seen_in, frames))
        if not holds:
            yield f"{id}: {name} = {text}, but [{yours.action}] [{ours.action}]"


def wrong_runs(name):
    """The result of each misconception's usual form, on its function's public cases."""
    whole = grader_for(name)
    for function, bench in benches(whole.assignment).items():
        assignment = replace(
            whole.assignment, functions={function: whole.assignment.functions[function]}
        )
        cases = [case for case in whole.key.cases_of(function) if not case.hidden]
        grader = Grader(assignment, replace(whole.key, cases=cases, hypotheses={}))
        for mistake, forms in bench.wrong.items():
            variant = next(iter(forms[0].values()))
            runs = {case.name: variant.run(case) for case in grader.key.cases}
            yield f"{function}: {mistake}", grader, grader.assess(runs, variant.run)


@pytest.mark.lengthy
@pytest.mark.parametrize("name", Course(ROOT).folders())
def test_every_misconception(name):
    found, checked = [], 0
    for mistake, grader, result in wrong_runs(name):
        for case in replayed(grader.key, result):
            replay = replay_of(grader.assignment, grader.key, case, result, {})
            verdicts = [result.verdicts[f"{case.name}: {aspect}"] for aspect in case.points]
            for verdict in (it for it in verdicts if it.difference and not it.passed):
                found += [
                    f"{it} ({mistake}, {case.name})" for it in contradictions(replay, verdict)
                ]
                checked += 1
            shown = [it.action for side in replay.sides for it in side.frames[:-1]]
            assert not re.search(r"[\[{]'|': ", " ".join(shown)), (mistake, case.name)
    assert checked > 20
    assert not found
