"""Bidirectional search: which side goes next, when it stops, and how the halves are joined."""

from itertools import pairwise

from grader.judging.rules import answers
from grader.judging.rules.answers import PATH, ROAD, STATES
from grader.judging.rules.choosing import wrong_order
from grader.judging.rules.lab import Lab, Observation, Observations
from grader.messages import Message

# The sides never meet. By lowest g, the forward side has three turns before X has its.
APART = "S A 1, A B 1, B C 1, C D 30, D E 30, X G 10, Y X 10, Z Y 30"


def sides(lab: Lab) -> Observations:
    probe = lab.run("S A 5, A B 5, B G 5, G X 1")
    if "X" in probe.order:
        lab.is_blind = True
        sentence = Message("sides.wrong-way", "X is expanded, although no step leads from it to G.")
        yield Observation("successors-backward", sentence, probe, probe.call_of("G"))
        return
    probe = lab.run(APART)
    bushy = lab.run("S A 1, S B 2, S C 3, X G 10, Y X 10, Z Y 30")
    if probe.order == list("SABCDE") and "G" not in bushy.order:
        lab.is_blind = True
        yield wrong_order(probe)
    elif bushy.order[:5] in (list("SGXYZ"), list("GXYZ")):
        sentence = Message(
            "sides.smaller",
            "The side with one node in OPEN goes on, though the other's g is lower.",
        )
        yield Observation("side-by-size", sentence, bushy, bushy.call_of("X"))
    elif probe.goes_before("X", "C"):
        is_forward = [node in "SABCDE" for node in probe.order[:5]]
        alternates = all(a != b for a, b in pairwise(is_forward))
        sentence = Message(
            "sides.turn",
            "The backward side expands X (g 10) before the forward side expands C (g 3).",
        )
        yield Observation("sides-take-turns" * alternates, sentence, probe, probe.call_of("X"))


def answer(lab: Lab) -> Observations:
    road = lab.run("S A 1, A B 1, B C 9, C D 1, D G 1")
    if len(road.route & set("ABCD")) >= 3 and road.words not in (list("SABCDG"), list("GDCBAS")):
        lab.tells_route = True
        sentence = Message("join.wrong", "The only path is S A B C D G, and your code {ending}.")
        yield Observation(
            "halves-misjoined", sentence.given(ending=road.ending), road, aspects=PATH
        )
    if lab.run(*ROAD).words == STATES or "halves-misjoined" not in lab.found:
        yield from answers.on_a_road(lab)


def stopping(lab: Lab) -> Observations:
    probe = lab.run("S M 6, M G 7, S A 2, A B 5, B G 3")
    if "M" in probe.route:
        sentence = Message(
            "stop.first", "The answer goes through M, at a cost of 13. S A B G costs 10."
        )
        is_priced = probe.run.result == (["S", "M", "G"], 10)
        yield Observation(
            "meeting-not-updated" if is_priced else "stops-at-first-meeting", sentence, probe
        )
    probe = lab.run("S A 3, S C 5, A B 10, B G 4, D G 6")
    if "D" in probe.order and probe.goes_before("C", "D") and "sides-take-turns" not in lab.found:
        sentence = Message(
            "stop.late",
            "After C, the best path costs 17 and the two lowest g add up to 19, yet D is expanded.",
        )
        yield Observation("stops-too-late", sentence, probe, probe.call_of("D"))


def best_meeting(lab: Lab) -> Observations:
    probe = lab.run("S G 7, S C 1, S D 6.5, C B 20, B G 2")
    sees_it = lab.run("S G 7, S C 9, B G 9").route == {"S", "G"}
    if sees_it and "B" in probe.route and "stops-at-first-meeting" not in lab.found:
        sentence = Message(
            "stop.replaced", "The sides meet at a cost of 7, and a later meeting at 23 replaces it."
        )
        yield Observation("best-overwritten", sentence, probe)


def cheaper_paths(lab: Lab) -> Observations:
    """On each side in turn, A offers B a cheaper path while B waits."""
    for edges in (
        "S A 1, S B 19, A B 2, B C 40, C D 3, D G 30",
        "S D 30, D C 3, C B 40, B A 2, B G 19, A G 1",
    ):
        probe = lab.run(edges)
        if lab.tells_route and "B" in probe.route and "A" not in probe.route:
            is_priced = isinstance(result := probe.run.result, tuple | list) and result[-1] == 76
            sentence = Message(
                "sides.cheaper", "A offers B a path of 3 for its 19, and your code {ending}."
            )
            mistake = "parent-not-updated" if is_priced else "no-open-update"
            yield Observation(mistake, sentence.given(ending=probe.ending), probe)


def stale_entries(lab: Lab) -> Observations:
    probe = lab.run("S A 1, S B 5, S C 3, A B 1, B D 20, X G 30, Y X 30, Z Y 30, W Z 9, V W 9")
    if probe.order.count("B") > 1:
        sentence = Message("sides.stale", "B is expanded with g 2, and again for its old g of 5.")
        yield Observation("stale-reexpanded", sentence, probe, probe.call_of("B", 2))
