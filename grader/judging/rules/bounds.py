"""Where the depth bound stops a search."""

from grader.judging.rules.lab import Lab, Observation, Observations, Probe
from grader.messages import Message

ROAD = "S A {0}, A B {0}, B C {0}, C D {0}, D E {0}, E F {0}"
BOUND = 3
_DEEPEST = Message(
    "bound.deepest",
    "With a bound of 3, the last node to be expanded should be B, at depth 2. Yours is {node}.",
)


def depth(lab: Lab) -> Observations:
    """`rules.inputs` holds the bound, under the name that this function gives it."""
    if lab.rules.is_pacman:
        return
    name = next(iter(lab.rules.inputs))

    def bounded(edges: str, bound: int) -> Probe:
        return lab.run(edges, "", "G", **{name: bound})

    road, dear = bounded(ROAD.format(1), BOUND), bounded(ROAD.format(5), BOUND)
    wide = bounded("S A 1, S B 1, S C 1, S D 1, S E 1, S F 1", BOUND + 1)
    excess = len(road.firsts) - BOUND
    if road.firsts != dear.firsts and dear.order:
        yield Observation("depth-miscounted", _DEEPEST.given(node=dear.firsts[-1]), dear)
    elif left := [node for node in "ABCDEF" if node not in wide.order]:
        sentence = Message(
            "bound.shallow", "{node} has depth 1 and the bound is 4, but it is not expanded."
        )
        yield Observation("depth-miscounted", sentence.given(node=left[0]), wide)
    elif excess and road.order:
        mistake = "ignores-bound" if "F" in road.order else "bound-off-by-one" * (abs(excess) == 1)
        yield Observation(mistake, _DEEPEST.given(node=road.firsts[-1]), road)
    if "depth-miscounted" in lab.found or not road.run.returned:
        return
    forks = bounded("S A 1, S B 1, A C 1, B D 1, C E 1, D F 1, E H 1, F J 1, H K 1, J L 1", BOUND)
    if left := [node for node in "AB" if node not in forks.order]:
        sentence = Message(
            "bound.ends",
            "One branch reaches the bound, and the search ends before {node} has its turn.",
        )
        yield Observation("bound-ends-search", sentence.given(node=left[0]), forks)
    at_the_bound = bounded("S A 1, A B 1, B G 1", BOUND)
    if not excess and lab.tells_route and "B" not in at_the_bound.route:
        sentence = Message(
            "bound.goal", "The goal's depth is 3, which the bound allows, but your code {ending}."
        )
        yield Observation(
            "bound-before-goal", sentence.given(ending=at_the_bound.ending), at_the_bound
        )
    if lab.rules.algorithm == "depth-first" and abs(excess) <= 1:
        yield from _cut_off(lab, BOUND - excess)


def _cut_off(lab: Lab, bound: int) -> Observations:
    """D is met at the bound, and later by a shorter way."""
    probe = lab.first("A C B", "S A 1, S B 1, A C 1, C D 1, B D 9", bound=bound)
    if probe and "D" in probe.order and not lab.found & {"no-closed-check", "reopens-closed"}:
        was_closed = any(
            "D" in shot.tables.get("CLOSED", []) and "D" not in probe.run.order[: shot.after]
            for shot in probe.run.tables
        )
        sentence = Message(
            "bound.again", "D has its turn at the bound, and is expanded when B offers it again."
        )
        mistake = "reopens-closed" if was_closed else "cut-off-not-closed"
        yield Observation(mistake, sentence, probe, probe.call_of("D"))
