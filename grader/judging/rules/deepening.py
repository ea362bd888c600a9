"""Searches that begin again and again from the start: iterative deepening and IDA*."""

from collections.abc import Callable
from itertools import chain, groupby, pairwise

from grader.judging.rules.choices import G_TERMS, H_TERMS, Choice, passes_of
from grader.judging.rules.choosing import TREES, UNIFORM_COST, departures, wrong_order
from grader.judging.rules.lab import Lab, Observation, Observations, Probe
from grader.messages import Message
from grader.problems import State

# Only the middle branch is long, so the first and last successors both end before the limit.
LONG_BRANCH = "S A 1, S B 1, S C 1, B D 1, D E 1"
CONTOURS = "S A 2, S B 3, S C 8, A D 4, B E 2", "S 2, A 2, B 6, C 3, D 1, E 8"
THRESHOLDS = ["2", "4", "7", "9", "11", "13"]


def rounds(probe: Probe) -> list[list[str]]:
    """What each iteration expands. One that a budget has cut short is left out."""
    starts = [index for index, node in enumerate(probe.order) if node == "S"]
    ends = [len(probe.order)] if probe.run.cause != "budget" else []
    return [probe.order[a:b] for a, b in pairwise([*starts, *ends])]


def restarts(lab: Lab) -> Observations:
    probe = lab.run(*TREES[0])
    if probe.order == probe.firsts and len(probe.order) == len(probe.problem.states()) - 1:
        lab.is_blind = True
        if UNIFORM_COST.fits(passes_of(probe.problem, probe.order)):
            yield wrong_order(lab.run("S A 1, S B 2, A C 3"))
        else:
            sentence = Message("deepen.once", "The whole tree is searched in a single iteration.")
            yield Observation("ignores-bound", sentence, lab.run(LONG_BRANCH))


def limits(lab: Lab) -> Observations:
    if "answer-lost" in lab.found:
        return
    road = lab.run("S A 1, A B 1, B C 1, C D 1, D G 1")
    depths = [len(it) for it in rounds(road)]
    if jump := next(((a, b) for a, b in pairwise([0, *depths]) if b > a + 1), None):
        sentence = Message(
            "deepen.skips", "No iteration stops at depth {depth}.", depth=jump[0] + 1
        )
        yield Observation("limit-skips", sentence, road)
    elif depths[-2:] == [5, 5] and "D" in road.route:
        sentence = Message(
            "deepen.late", "An iteration expands D, yet its child G is found only by the next."
        )
        yield Observation("bound-before-goal", sentence, road)
    tree = lab.run(LONG_BRANCH)
    each = rounds(tree)
    if tree.run.result == "cutoff" and "E" not in tree.order:
        sentence = Message("deepen.returned", "Your code returns 'cutoff' instead of going deeper.")
        yield Observation("cutoff-returned", sentence, tree)
    elif tree.run.returned and tree.run.result is None and "E" not in tree.order:
        sentence = Message(
            "deepen.gave-up", "The limit cuts off B's branch, yet no deeper iteration follows."
        )
        yield Observation("cutoff-as-failure", sentence, tree)
    elif short := [it for it in each if len(it) > 1 and not {"A", "C"} <= {*it}]:
        sentence = Message(
            "deepen.ends", "An iteration ends after {nodes}, with a sibling untried."
        )
        yield Observation("bound-ends-search", sentence.given(nodes=" ".join(short[0])), tree)
    flat = lab.run("S A 1, S B 2")
    if sum("A" in it for it in rounds(flat)) > 1 or (
        flat.run.result == "cutoff" and "A" in flat.order
    ):
        sentence = Message("deepen.on", "An iteration cuts nothing off, yet another follows it.")
        yield Observation("failure-as-cutoff", sentence, flat)


# How the next threshold may follow from the last, and from the f that were cut off, in order.
_NEXT: list[tuple[str, Callable[[float, list[float]], float]]] = [
    ("", lambda last, cut: min(cut)),
    ("threshold-stuck", lambda last, cut: last),
    ("threshold-plus-one", lambda last, cut: last + 1),
    ("threshold-plus-one", lambda last, cut: last + 2),
    ("threshold-not-lowest", lambda last, cut: max(cut)),
    ("threshold-not-lowest", lambda last, cut: cut[-1]),
    ("threshold-not-lowest", lambda last, cut: cut[0]),
]


def thresholds(lab: Lab) -> Observations:
    probe = lab.run(*CONTOURS)
    traced = [it.tables.get("THRESHOLD", [""])[0] for it in probe.run.tables]
    if not probe.order:
        lab.is_blind = True
        is_stuck = traced[:3] == ["2"] * 3 or (not traced and probe.run.cause == "cpu")
        sentence = Message(
            "threshold.stuck", "The start has f 2, and is never expanded: your code {ending}."
        )
        yield Observation("threshold-strict" * is_stuck, sentence.given(ending=probe.ending), probe)
        return
    seen, probes = rounds(probe), [probe, lab.run(*TREES[-1]), lab.run(*TREES[0])]
    choices = [Choice("lowest", g, h) for g in G_TERMS for h in H_TERMS]
    fitting = [
        [*filter(None, [name]), *departures("a-star", choice)]
        for choice in choices
        for name, rule in _NEXT
        if any(all(_foretells(it, choice, rule, turn) for it in probes) for turn in (1, -1))
    ]
    fewest = [it for it in fitting if len(it) == min(map(len, fitting))]
    mistakes = [name for name in fewest[0] if all(name in it for it in fewest)] if fewest else []
    if not fewest:
        mistakes = _without_a_rule(probes) or _among_siblings(lab)
    if fewest != [[]]:
        sentence = Message(
            "threshold.rounds",
            "The thresholds should be 2, 4, 7, 9, 11 and 13, and each lets in one more node. "
            "Your iterations expand: {rounds}.",
            rounds="; ".join(map(" ".join, seen[:7])),
        )
        for mistake in mistakes or [""]:
            yield Observation(mistake, sentence, probe)
    if traced[:1] == ["0"] and "ignores-h" not in lab.found:
        sentence = Message(
            "threshold.zero", "The first threshold is 0, although the start has f 2."
        )
        yield Observation("threshold-from-zero", sentence, probe, ("tables", 0), ("tables",))
    elif fewest == [[]] and traced and not probe.run.trace_fault:
        given = [it for it, _ in groupby(traced)]
        if given[:6] != THRESHOLDS and {*given} <= {*THRESHOLDS, "inf"}:
            sentence = Message(
                "threshold.traced", "Your thresholds are right, but trace is given {given}."
            )
            sentence = sentence.given(given=", ".join(given))
            yield Observation("trace-misplaced", sentence, probe, ("tables", 0), ("tables",))
    ring = lab.run("S A 1, A S 2, S B 5")
    if fewest == [[]] and len(rounds(ring)) == 4 and ring.order.count("B") == 1:
        sentence = Message(
            "threshold.loop",
            "An iteration is spent on the f of S A S, a path that is never visited.",
        )
        yield Observation("threshold-counts-loops", sentence, ring)
    for dear in lab.either_way("S G 9, S A 1, A G 1"):
        if (
            dear.route >= {"S", "G"}
            and "A" not in dear.order
            and fewest
            and not lab.found & _LETS_IN_MORE
        ):
            sentence = Message(
                "threshold.goal", "G is accepted with f 9, while the threshold is 0."
            )
            yield Observation("goal-test-early", sentence, dear)


def _without_a_rule(probes: list[Probe]) -> list[str]:
    """What can be said of iterations that each hold just the nodes up to some f."""
    f, is_complete = Choice("lowest", "g", "h").priority, True
    for probe in probes:
        nodes = {it.taken.name: it.taken for it in passes_of(probe.problem, _downward(probe, 1))}
        reach = {name: max(f(nodes[it]) for it in node.path) for name, node in nodes.items()}
        levels = [max(reach.get(it, -1) for it in expanded) for expanded in rounds(probe)]
        for level, expanded in zip(levels, rounds(probe), strict=True):
            if sorted(expanded) != sorted(name for name in reach if reach[name] <= level):
                return []
        if levels != sorted({*levels}):
            return []
        is_complete &= levels == sorted({*reach.values()})
    if is_complete:
        return ["sorts-siblings"]
    return ["threshold-not-lowest"] if len(rounds(probes[0])) > 1 else []


def _among_siblings(lab: Lab) -> list[str]:
    """The cheap way lies between two dear ones, so either order meets a dear one first."""
    probe = lab.run("S A 9, S B 1, S C 9, B G 1")
    if probe.run.result == (["S", "B", "G"], 11):
        return ["g-shared"]
    return ["bound-ends-search"] if {"A", "C"} & {*probe.order} and "B" in probe.route else []


def _downward(probe: Probe, turn: int, state: State = "S") -> list[str]:
    below = (_downward(probe, turn, it) for _, it, _ in probe.problem.successors(state)[::turn])
    return [str(state), *chain.from_iterable(below)]


_LETS_IN_MORE = {"threshold-not-lowest", "ignores-g", "cost-counts-steps", "g-of-parent"}


def _foretells(
    probe: Probe,
    choice: Choice,
    rule: Callable[[float, list[float]], float],
    turn: int,
) -> bool:
    """Whether each iteration holds just the nodes within the thresholds that this rule gives."""
    nodes = [it.taken for it in passes_of(probe.problem, _downward(probe, turn))]
    threshold, cut = choice.priority(nodes[0]), [0.0]
    for expanded in rounds(probe):
        if not cut:
            return True  # how it ends is another rule
        within, cut = list[str](), []
        for node in (it for it in nodes if not it.costs or it.path[-2] in within):
            if choice.priority(node) <= threshold:
                within.append(node.name)
            else:
                cut.append(choice.priority(node))
        if within != expanded:
            return False
        threshold = rule(threshold, cut) if cut else threshold
    return not cut or probe.run.cause == "budget"
