"""What the code returns, on problems with only one way to the goal."""

from itertools import pairwise

from grader.judging.rules.lab import Lab, Observation, Observations, Probe
from grader.messages import Message
from grader.model.values import is_number, show
from grader.problems import Graph

# Any sum of these costs and estimates shows what it was made of.
ROAD = "S A 100, A B 200, B G 400", "S 4, A 2, B 1"
FORK = "S A 1, S B 3, S C 2, A D 1, B E 1, C F 1, E G 9", "S 2, A 1, B 3, C 2, D 1, E 4, F 2"
KNOT = "S H 1, H A 1, H J 9, H E 2, E A 1, A B 1, A C 4, A D 2, B C 1, D C 1, J K 1, K L 1, L G 1"
STATES, ACTIONS, COST = ["S", "A", "B", "G"], ["S->A", "A->B", "B->G"], 700
_MISCOUNTS: dict[float, str] = {
    3: "cost-counts-steps",
    4: "cost-counts-steps",
    400: "step-cost-as-g",
    600: "step-cost-as-g",
    300: "g-of-parent",
    402: "cost-counts-steps",
    1100: "step-counted-twice",
    1400: "step-counted-twice",
    703: "h-accumulated",
    707: "h-accumulated",
}
PATH = ("path",)
_LOSES_THE_GOAL = {
    "cutoff-returned",
    "maze-only",
    "answer-lost",
    "cutoff-as-failure",
    "threshold-plus-one",
    "threshold-stuck",
}


def lists_actions(lab: Lab) -> bool:
    return lab.rules.is_pacman or lab.rules.algorithm == "backtrack"


def _listed(lab: Lab, states: list[str]) -> list[str]:
    """A path as this search gives it."""
    return [f"{a}->{b}" for a, b in pairwise(states)] if lists_actions(lab) else states


def is_right(lab: Lab, result: object, states: list[str], cost: float) -> bool:
    if lists_actions(lab):
        steps = _listed(lab, states)
        return result == steps or (result == tuple(steps) and not lab.rules.is_pacman)
    match result:
        case [[*path], total]:
            return path == states and is_number(total) and total == cost
    return False


def lost(lab: Lab) -> Observations:
    probe = lab.run("S A 1, A G 1")
    if probe.run.returned and probe.run.result in (None, "cutoff") and probe.tested[-1:] == ["G"]:
        sentence = Message("answer.found", "The search finds the goal G, yet your code {ending}.")
        yield Observation("answer-lost", sentence.given(ending=probe.ending), probe)


def abandoned_steps(lab: Lab) -> Observations:
    probe = lab.run("S A 1, S G 2, S C 1")
    if (
        lab.found <= {""}
        and is_right(lab, lab.run(*ROAD).run.result, STATES, COST)
        and probe.route == {"S", "G"}
        and not is_right(lab, probe.run.result, ["S", "G"], 2)
    ):
        sentence = Message("answer.charged", "The step to G costs 2, yet your code {ending}.")
        yield Observation("g-shared", sentence.given(ending=probe.ending), probe)


def on_a_road(lab: Lab) -> Observations:
    probe = lab.run(*ROAD)
    result, wanted = probe.run.result, ACTIONS if lists_actions(lab) else STATES
    lab.tells_route = probe.route >= {"A", "B"} and len({*probe.words}) == len(probe.words)
    if is_right(lab, result, STATES, COST) or lab.found & _LOSES_THE_GOAL:
        return
    right = show(wanted if lists_actions(lab) else (STATES, COST))
    sentence = Message(
        "answer.wrong",
        "With a single road to the goal, your code {ending}. The answer is {right}.",
        ending=probe.ending,
        right=right,
    )
    if probe.run.returned or "B" in probe.order:
        for mistake in [*_path_faults(probe, wanted), *_cost_faults(lab, result)] or [""]:
            yield Observation(mistake, sentence, probe, aspects=PATH)


def _path_faults(probe: Probe, wanted: list[str]) -> list[str]:
    words, result = probe.words, probe.run.result
    for kind in (STATES, ACTIONS):
        for whole, is_reversed in ((kind, False), (kind[::-1], True)):
            if words in (whole, whole[1:], whole[:-1]) or (kind is STATES and words == whole[1:-1]):
                faults = {
                    "path-reversed": is_reversed,
                    "path-incomplete": words != whole,
                    "wrong-answer-form": kind is not wanted or not _has_form(result, wanted),
                }
                return [name for name, applies in faults.items() if applies]
    if result in ((["S"], COST), ([], COST)):
        return ["path-aliased"]
    # The right steps, cut into letters or mixed with other things.
    is_there = "".join(words) == "".join(wanted) or [it for it in words if it in wanted] == wanted
    return ["wrong-answer-form"] if is_there else []


def _has_form(result: object, wanted: list[str]) -> bool:
    match result:
        case [[*path], cost] if wanted is STATES:
            return is_number(cost) and all(isinstance(it, str) for it in path)
        case list(steps) if wanted is ACTIONS:
            return all(isinstance(it, str) for it in steps)
    return False


def _cost_faults(lab: Lab, result: object) -> list[str]:
    match result:
        case [[*_], cost] if is_number(cost) and cost != COST and not lists_actions(lab):
            return [_MISCOUNTS.get(cost, "")]
    return []


def at_a_fork(lab: Lab) -> Observations:
    """Whichever way the code turns first, it meets a dead end before the goal."""
    probe = lab.run(*FORK)
    if lab.tells_route and (strays := sorted(probe.route & {"A", "C", "D", "F"})):
        lab.tells_route = False
        sentence = Message(
            "answer.stray",
            "The answer goes through {node}, from which no path leads to the goal.",
            node=strays[0],
        )
        yield Observation("path-not-tracked", sentence, probe, aspects=PATH)
    elif lab.tells_route and "E" not in probe.route:
        lab.tells_route = False
        sentence = Message(
            "answer.lost",
            "The goal is reached by S B E G after a dead end, and your code {ending}.",
        )
        yield Observation("", sentence.given(ending=probe.ending), probe)
    if lab.tells_route and not lab.found & {"path-incomplete", "path-aliased"}:
        yield from _beginning(lab)


def _beginning(lab: Lab) -> Observations:
    """It can be lost at a dead end further on, or where the start is (), which counts as false."""
    sentence = Message("answer.headless", "The answer lacks its beginning: your code {ending}.")
    stem = lab.run("S H 1, H A 1, H B 3, H C 2, B G 9", "A 1, B 1, C 1")
    if "B" in stem.route and "S" not in stem.route:
        lab.tells_route = False
        yield Observation("path-incomplete", sentence.given(ending=stem.ending), stem, aspects=PATH)
    elif not lists_actions(lab):
        falsy = lab.run_on(Graph([((), "A", 1), ("A", "G", 2)], (), ["G"]))
        if is_right(lab, falsy.run.result, ["A", "G"], 3):
            sentence = sentence.given(ending=falsy.ending)
            yield Observation("path-incomplete", sentence, falsy, aspects=PATH)


def after_a_knot(lab: Lab) -> Observations:
    """Before the goal, the search meets nodes again in a part that leads nowhere."""
    probe, way = lab.run(KNOT), ["S", "H", "J", "K", "L", "G"]
    if not lab.tells_route or lab.found or "K" not in probe.order:
        return
    wanted = _listed(lab, way)
    if probe.words == wanted:
        return
    sentence = Message(
        "answer.knot", "The only path is S H J K L G, and your code {ending}.", ending=probe.ending
    )
    is_short = bool(probe.words) and {*probe.words} < {*wanted}
    mistake = "path-incomplete" if is_short else "path-not-tracked" * bool(probe.route - {*way})
    yield Observation(mistake, sentence, probe)
