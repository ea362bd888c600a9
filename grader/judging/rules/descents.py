"""Searches that remember only their current path: what they turn back at, and what they report."""

from itertools import groupby, pairwise

from grader.judging.rules.answers import PATH, ROAD
from grader.judging.rules.calls import TREE
from grader.judging.rules.lab import Lab, Observation, Observations, Probe
from grader.judging.rules.tables import TABLES
from grader.messages import Message, Text
from grader.problems.graphs import graph

CUTOFF = "cutoff"


def _follows(probe: Probe, first: str, second: str) -> bool:
    return (first, second) in pairwise(probe.order)


def loops(lab: Lab) -> Observations:
    ring = lab.run("S A 1, A B 1, B C 1, C D 1, D A 1")
    if _follows(ring, "D", "A"):
        short = lab.run("S A 1, A B 1, B A 1"), lab.run("S A 1, A A 1, A B 1")
        sees_short = short[0].order.count("A") == 1 or short[1].run.order.count("A") == 1
        is_partial = sees_short and lab.rules.algorithm == "backtrack"
        sentence = Message(
            "loop.again", "After D, A is expanded again, although it is on the path to D."
        )
        mistake = "loop-check-parent-only" if is_partial else "no-loop-check"
        yield Observation(mistake, sentence, ring, ("order", ring.run.order.index("D") + 1))
    diamond = lab.run("S A 1, S B 1, A C 1, B C 1, C D 1")
    ways = [node for node in "AB" if _follows(diamond, node, "C")]
    is_deep = diamond.order.count("C") == 1 or diamond.order.count("S") > 1
    if (
        len(ways) == 1
        and is_deep
        and {"A", "B"} <= {*diamond.order}
        and "bound-ends-search" not in lab.found
    ):
        sentence = Message(
            "loop.remembered",
            "C is expanded below {node} only. The other path to it is never followed.",
        )
        yield Observation("global-visited", sentence.given(node=ways[0]), diamond)


def dead_ends(lab: Lab) -> Observations:
    probe = lab.run_on(graph("S A 1, A B 1, S C 1", dead_ends="A"))
    if "A" in probe.order:
        sentence = Message("dead-end.expanded", "A is a dead end, yet its rules are asked for.")
        yield Observation("no-dead-end-check", sentence, probe, probe.call_of("A"))
    probe = lab.run_on(graph("S A 1, A G 1", dead_ends="G"))
    if lab.tells_route and "A" not in probe.route:
        sentence = Message("dead-end.goal", "G is a goal and a dead end, and your code {ending}.")
        yield Observation("dead-end-before-goal", sentence.given(ending=probe.ending), probe)


def cutoffs(lab: Lab) -> Observations:
    """Only the middle branch is long, so no first or last successor gives the answer."""
    probe = lab.run("S A 1, S B 1, S C 1, B D 1, D E 1, E F 1, F H 1, H J 1", limit=3)
    is_cut = "D" in probe.order or "bound-off-by-one" in lab.found
    if is_cut and probe.run.returned and probe.run.result is None and "H" not in probe.order:
        sentence = Message(
            "cutoff.lost", "The limit stops the branch below B, yet your code returns None."
        )
        yield Observation("cutoff-as-failure", sentence, probe, aspects=PATH)
    probe = lab.run("S A 1, S B 2")
    if probe.run.result == CUTOFF:
        sentence = Message(
            "cutoff.false", "The limit stops nothing, yet your code returns 'cutoff'."
        )
        yield Observation("failure-as-cutoff", sentence, probe, aspects=PATH)


def traced_paths(lab: Lab) -> Observations:
    """On a road, each visit sees one more state."""
    probe, is_backtrack = lab.run(*ROAD), lab.rules.algorithm == "backtrack"
    seen = _paths(probe)
    if not seen or probe.run.trace_fault or "B" not in probe.order:
        return
    turned = [index for index, it in enumerate(seen) if it[1:] and (it[0] == "S") == is_backtrack]
    if turned:
        sentence = Message("path.turned", "trace is given {path}.", path=" ".join(seen[turned[0]]))
        yield Observation("datalist-reversed", sentence, probe, ("tables", 0), TABLES)
    lengths = {len(it) for it in seen}
    if missing := [node for length, node in enumerate("SABG", 1) if length not in lengths]:
        yield Observation("trace-misplaced", _unseen(missing[0]), probe, ("tables", 0), TABLES)
    elif is_backtrack and not lab.found & {"global-visited", "no-loop-check"}:
        ring = lab.run("S A 1, A B 1, B A 1")
        if "B" in ring.order and all(len(it) < 4 for it in _paths(ring)):
            sentence = Message("path.no-call", "trace never sees the call for A after B.")
            yield Observation("loop-check-before-call", sentence, ring, ("tables", 0), TABLES)
    elif lab.rules.algorithm == "depth-limited":
        cut = lab.run(*TREE, limit=1)
        if cut.order == ["S"] and all(len(it) < 2 for it in _paths(cut)):
            yield Observation("trace-misplaced", _unseen("A"), cut, ("tables", 0), TABLES)


def _paths(probe: Probe) -> list[list[str]]:
    paths = (next(iter(shot.tables.values()), []) for shot in probe.run.tables)
    return [path for path, _ in groupby(paths)]


def _unseen(node: str) -> Text:
    return Message("path.unseen", "trace never sees the path to {node}.", node=node)
