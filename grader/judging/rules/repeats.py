"""What the code does with a state that it meets again. No goal cuts these probes short."""

from itertools import product

from grader.judging.rules.answers import PATH
from grader.judging.rules.choosing import UNIFORM_COST
from grader.judging.rules.lab import Lab, Observation, Observations, Probe
from grader.messages import Message

_AGAIN = Message(
    "repeat.closed",
    "{node} is expanded again when the edge from {source} leads to it, although that path is no "
    "cheaper.",
)
RING = "S A 1, A B 2, B C 3, C A 4"


def is_repeated(probe: Probe, node: str) -> bool:
    return probe.order.count(node) > 1


def again(mistake: str, probe: Probe, node: str, source: str) -> Observation:
    sentence = _AGAIN.given(node=node, source=source)
    return Observation(mistake, sentence, probe, probe.call_of(node, 2))


def in_closed(lab: Lab) -> Observations:
    """The second path is dearer by any measure: in sum, in its last step and in depth."""
    ring = lab.run(RING)
    across = lab.first("A C", "S A 1, S B 2, A D 1, B C 3, C A 4", "B 1, C 1")
    for probe in filter(None, [ring, across]):
        if is_repeated(probe, "A"):
            yield again("no-closed-check", probe, "A", "C")
            return
    for start in ("S", "S1"):  # a set made from a longer name holds its letters instead
        probe = lab.run(f"{start} A 1, A B 2, B {start} 3")
        if is_repeated(probe, start):
            yield again("start-not-marked", probe, start, "B")
            return


def self_loops(lab: Lab) -> Observations:
    if "no-closed-check" in lab.found:
        return
    ring = lab.run(RING)
    # Elsewhere an immediate repeat is forgiven, and an entry for a node in CLOSED is not seen.
    is_seen = lab.rules.repeats == "refused" and not _waits_again(ring, "A")
    if not (is_seen or lab.rules.is_pacman):
        return
    for node in ["A"] if "start-not-marked" in lab.found else ["A", "S"]:
        for probe in lab.either_way(f"S A 1, {node} {node} 5, A B 2"):
            if is_repeated(probe, node) or (is_seen and _waits_again(probe, node)):
                sentence = Message("repeat.loop", "The edge from {node} to itself adds it again.")
                # Code that expands the start before its loop shows this, among other things.
                mistake = "" if node == "S" else "closed-too-late"
                yield Observation(mistake, sentence.given(node=node), probe)
                return


def equal_paths(lab: Lab) -> Observations:
    if "no-closed-check" not in lab.found and _ranks_by_true_g(lab):
        level = lab.first("A B", "S A 2, S B 1, B A 1", "B 1" if lab.rules.is_pacman else "B 5")
        for probe in filter(None, [level, lab.run("S A 1, A B 0, B A 0")]):
            if is_repeated(probe, "A") and not (lab.rules.is_pacman and probe is not level):
                yield again("reopens-on-equal-cost", probe, "A", "B")


def _ranks_by_true_g(lab: Lab) -> bool:
    return lab.choice is not None and lab.choice.g == "g" and "step-cost-as-g" not in lab.found


def _waits_again(probe: Probe, node: str) -> bool:
    shots = [it for it in probe.run.tables if node in probe.run.order[: it.after]]
    return any(node in it.tables.get("OPEN", []) for it in shots)


def in_open(lab: Lab) -> Observations:
    """B is offered a second time while it waits: by a dearer, a cheaper and an equal path."""
    is_refused = lab.rules.repeats == "refused"
    if "no-closed-check" in lab.found and not is_refused:
        return
    for (first, second), below in product(((2, 9), (9, 1), (3, 2)), (", B D 1", "")):
        edges = f"S A 1, S B {first}, S C 5, A B {second}{below}"
        probe = lab.first("A B", edges, "B 1, C 1")
        if probe is None:
            continue
        if is_repeated(probe, "B"):
            sentence = Message(
                "repeat.open", "B is expanded twice: A offered it again while it waited in OPEN."
            )
            mistake = "no-open-check" if is_refused else "stale-reexpanded"
            yield Observation(mistake, sentence, probe, probe.call_of("B", 2))
            return
        for index, shot in enumerate(probe.run.tables if is_refused else ()):
            if shot.tables.get("OPEN", []).count("B") > 1:
                sentence = Message("repeat.entry", "After A is expanded, OPEN holds B twice.")
                yield Observation("no-open-check", sentence, probe, ("tables", index))
                return


def after_a_stale_entry(lab: Lab) -> Observations:
    probe = lab.run("S A 1, S B 5, S C 9, A B 1")
    if "B" in probe.order and "C" not in probe.order and probe.run.returned:
        sentence = Message(
            "repeat.ends", "B has had its turn at g 2, not 5. The search then ends while C waits."
        )
        yield Observation("stale-ends-search", sentence, probe)


def among_siblings(lab: Lab) -> Observations:
    if not lab.rules.is_pacman:  # no other assignment is sure to have such a case
        return
    probe = lab.run("S A 1, S B 2, S A 1, A C 3")
    if is_repeated(probe, "A") and not lab.found & {"no-closed-check", "reopens-on-equal-cost"}:
        sentence = Message("repeat.twins", "Two actions lead from S to A, and A is expanded twice.")
        mistake = "" if lab.found else "stale-reexpanded"  # beside others, it singles out none
        if "stale-reexpanded" not in lab.found:
            yield Observation(mistake, sentence, probe, probe.call_of("A", 2))


def on_a_stack(lab: Lab) -> Observations:
    """A offers C while C waits at the bottom. Books differ on which of its two entries counts."""
    edges = "S A 1, S B 1, S C 1, A C 1, C D 1"
    probe = lab.first("A", edges) if lab.choice and lab.choice.scheme.startswith("newest") else None
    if probe and probe.firsts[1] != "A":
        probe = lab.first("A C", edges)
    if probe is None or not {"B", "C"} <= {*probe.order}:
        return
    is_moved_up = probe.goes_before("C", "B")
    if is_moved_up and lab.rules.repeats == "refused":
        sentence = Message(
            "repeat.moved-up", "C already waits in OPEN when A offers it, yet C then goes before B."
        )
        yield Observation("no-open-check", sentence, probe)
    elif not is_moved_up and lab.rules.repeats == "dropped":
        sentence = Message(
            "repeat.refused",
            "After A, the search takes B, although A's successor C has not been expanded.",
        )
        yield Observation("marks-on-push", sentence, probe)
    elif is_moved_up and lab.tells_route:
        solved = lab.first("A C", f"{edges}, D G 1")
        if solved and solved.goes_before("C", "B") and solved.route & {"A", "C"} == {"C"}:
            sentence = Message(
                "repeat.old-parent", "C is taken as a successor of A, but the answer leaves out A."
            )
            yield Observation("parent-not-updated", sentence, solved, aspects=PATH)


def every_path(lab: Lab) -> Observations:
    """Tree search has a node for each path."""
    for first, second in ((2, 9), (9, 1)):
        for probe in lab.either_way(f"S A 1, S B {first}, S C 5, A B {second}, B D 1"):
            if probe.order.count("B") == 1:
                sentence = Message(
                    "repeat.missing", "Two paths lead to B, but it is expanded once."
                )
                yield Observation("graph-for-tree", sentence, probe)
                return
    probe = lab.run("S A 1, A B 1, B A 1, S G 5")
    is_due = lab.choice == UNIFORM_COST and "goal-test-early" not in lab.found
    if is_due and "B" in probe.order and not is_repeated(probe, "A") and probe.run.returned:
        sentence = Message(
            "repeat.pruned", "The path S A B A costs 3, less than S G, but is never expanded."
        )
        yield Observation("prunes-cycles", sentence, probe)
