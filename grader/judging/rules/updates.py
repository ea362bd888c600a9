"""What a second path to a node changes: its place in OPEN, its g and its parent."""

from typing import NamedTuple

from grader.judging.rules.answers import PATH
from grader.judging.rules.choosing import UNIFORM_COST
from grader.judging.rules.lab import Lab, Observation, Observations, Probe
from grader.judging.rules.repeats import is_repeated
from grader.messages import Message, Text, joined

# A offers B a second path. C marks B's place in OPEN, and E that of B's child, and so B's g.
_OFFER = "S A 1, S B {first}, S C 10, S E 25, A B {second}, B D 10, D G 50"
CHEAPER, DEARER = _OFFER.format(first=20, second=2), _OFFER.format(first=3, second=20)
LEVEL = "B 30, C 30, D 30, E 30"  # changes no order, but sets f well apart from g
_MEASURES_COST = ("g", "step", "two steps", "step twice", "parent twice", "every g")


class _Kept(NamedTuple):
    """Whether each follows the cheaper of the two paths. None if the run does not show it."""

    probe: Probe
    place: bool
    g: bool | None
    parent: bool | None

    @property
    def is_right(self) -> bool:
        return False not in self[1:]


def open_nodes(lab: Lab) -> Observations:
    choice = lab.choice
    if not choice or choice.scheme not in ("lowest", "nest") or choice.g not in _MEASURES_COST:
        return
    cheaper, dearer = _offer(lab, CHEAPER), _offer(lab, DEARER)
    if not (cheaper and dearer):
        return
    if dearer.parent is False:
        yield Observation("parent-overwritten", _said(dearer), dearer.probe, aspects=PATH)
    if False in (dearer.place, dearer.g):
        yield Observation("g-overwritten", _said(dearer), dearer.probe)
    for mistake in _not_updated(cheaper, overwrites=dearer.parent is False):
        aspects = PATH if mistake == "parent-not-updated" else ("order", "tables", "path")
        yield Observation(mistake, _said(cheaper), cheaper.probe, aspects=aspects)
    if cheaper.is_right and dearer.is_right and choice.g == "g":
        yield from _rarer_offers(lab)
    if dearer.is_right and choice.g == "g" and lab.tells_route:
        probe = lab.run("S A 2, S B 3, A B 2, B G 9")
        if probe.route >= {"A", "B"}:
            sentence = Message(
                "update.by-step",
                "B waits with g 3, and takes A's path of 4, whose last step costs 2.",
            )
            yield Observation("step-cost-as-g", sentence, probe)
    if cheaper.is_right and dearer.is_right and choice.h == "h":
        for kept in filter(None, (_offer(lab, it, LEVEL) for it in (CHEAPER, DEARER))):
            if not kept.is_right:
                only = Message("update.only-with-h", "With h = 0 everywhere, that does not happen.")
                yield Observation("compares-f-with-g", joined([_said(kept), only]), kept.probe)


def _rarer_offers(lab: Lab) -> Observations:
    for probe in lab.either_way("S A 1, S B 9, A B 1, A C 5"):
        if probe.goes_before("C", "B"):
            sentence = Message(
                "update.alone", "A lowers B's g from 9 to 2, yet C (g 6) is expanded before B."
            )
            yield Observation("stale-priority", sentence, probe)
    probe = lab.run("S B 20, S A 1, S C 2, A B 5, C B 9, B G 9")
    if lab.tells_route and "C" in probe.route:
        sentence = Message(
            "update.third",
            "B is offered paths of 20, 6 and 11, in that order, and the answer takes the last.",
        )
        yield Observation("g-not-updated", sentence, probe, aspects=PATH)


def _not_updated(kept: _Kept, overwrites: bool) -> list[str]:
    parent = None if overwrites else kept.parent
    if not kept.place and not kept.g and not parent:
        return ["no-open-update"]
    faults = {
        "stale-priority": not kept.place and kept.g is not False,
        "parent-not-updated": parent is False,
        "g-not-updated": kept.g is False and parent is not False,
    }
    return [name for name, applies in faults.items() if applies]


def _offer(lab: Lab, edges: str, h: str = "") -> _Kept | None:
    probe = lab.run(edges, h)
    if not probe.goes_before("A", "B") or "D" not in probe.order or not lab.choice:
        return None
    has_route = lab.tells_route and "B" in probe.route
    return _Kept(
        probe,
        probe.goes_before("B", "C"),
        probe.goes_before("D", "E") if lab.choice.g == "g" else None,
        ("A" in probe.route) == (edges == CHEAPER) if has_route else None,
    )


def _said(kept: _Kept) -> Text:
    is_cheaper = ("A", "B", 2) in kept.probe.problem.edges
    offer = Message("update.dearer", "B waits with g 3 when A offers it a dearer path, of 21.")
    route = Message("update.dear-route", "The answer takes the dearer path.")
    if is_cheaper:
        offer = Message("update.cheaper", "B waits with g 20 when A offers it a path of 3.")
    place = Message("update.place", "Yet C (g 10) is expanded before B.")
    g = Message("update.g", "Yet E (g 25) is expanded before D, which lies 10 beyond B.")
    order = place if not kept.place else g if kept.g is False else ""
    return joined([offer, order, route if kept.parent is False else ""])


def first_path_stays(lab: Lab) -> Observations:
    """In a search that compares no paths, a second one to a waiting node changes nothing."""
    # Greedy search may take either path.
    if lab.rules.algorithm == "greedy" or not lab.tells_route:
        return
    if lab.found & {"no-closed-check", "no-open-check", "runs-uniform-cost"}:
        return
    for first, second in ((2, 9), (4, 1)):
        edges = f"S A 1, S B {first}, S C 5, A B {second}, B D 2, D G 1"
        if not (probe := lab.first("A B", edges, "B 1, C 2, D 3")):
            continue
        sentence = Message(
            "update.first",
            "B is reached from S first, and should keep that path when A offers another. Your "
            "code {ending}.",
            ending=probe.ending,
        )
        if _is_taken_from_above(lab):
            if lab.rules.algorithm == "local" and "A" in probe.route:
                yield Observation("no-open-check", sentence, probe)
        elif probe.route >= {"A", "B"}:
            yield Observation("parent-overwritten", sentence, probe, aspects=PATH)
        elif _cost(probe) == second + 4 and "cost-counts-steps" not in lab.found:
            yield Observation("g-overwritten", sentence, probe, aspects=PATH)
    if lab.rules.algorithm == "breadth-first" and "parent-overwritten" not in lab.found:
        probe = lab.first("A B C", "S A 1, S B 1, A C 1, B C 1, C G 1")
        if probe and "B" in probe.route and "stack-for-queue" not in lab.found:
            sentence = Message("update.level", "C is reached from A first, but the answer takes B.")
            yield Observation("parent-overwritten", sentence, probe, aspects=PATH)


def own_paths(lab: Lab) -> Observations:
    probe = lab.run("S A 1, S B 3, A B 9, B G 2")
    if lab.tells_route and "A" in probe.route and lab.choice == UNIFORM_COST:
        sentence = Message("update.own", "G is reached by S B G, but the answer goes through A.")
        yield Observation("parent-overwritten", sentence, probe, aspects=PATH)


def _is_taken_from_above(lab: Lab) -> bool:
    """B's turn comes right after A's in any case, so another probe asks which entry counts."""
    if not lab.choice or not lab.choice.scheme.startswith(("newest", "children first")):
        return False
    return lab.first("A B C", "S A 1, S C 2, S B 9, A B 1", "B 1, C 2") is not None


def _cost(probe: Probe) -> object:
    result = probe.run.result
    return result[1] if isinstance(result, tuple | list) and len(result) == 2 else None


def closed_nodes(lab: Lab) -> Observations:
    if "no-closed-check" in lab.found or lab.choice is None:
        return
    edges, h = "S A 10, S B 1, B A 1, A C 20", "B 15, C 16"
    # The Pacman project never has a cheaper path to a node in CLOSED: its h is consistent.
    is_asked = not (lab.rules.is_pacman and lab.rules.algorithm == "a-star")
    probe = lab.first("A B", edges, h) if is_asked else None
    if probe and not is_repeated(probe, "A") and lab.rules.reopening == "required":
        if lab.choice.g == "g" and "compares-f-with-g" not in lab.found:
            sentence = Message(
                "reopen.never",
                "A is expanded with g 10, and not again when B offers it a path of 2.",
            )
            yield Observation("no-reopen", sentence, probe)
    elif probe and is_repeated(probe, "A") and lab.rules.reopening == "none":
        sentence = Message("reopen.wrongly", "A is expanded again when B offers it a cheaper path.")
        yield Observation("reopens-closed", sentence, probe, probe.call_of("A", 2))
    elif probe and is_repeated(probe, "A"):
        yield from _reopened(lab, probe, lab.first("A B", f"{edges}, C G 20", h))
    elif probe and lab.tells_route and "parent-overwritten" not in lab.found:
        yield from _turned_down(lab.first("A B C", f"{edges}, C G 20", h))
    if lab.tells_route and not lab.found & {"parent-overwritten", "no-open-check"}:
        dearer = "S A 1, S B 2, B A 5, A C 3, C G 1", "B 1, C 2"
        yield from _turned_down(lab.first("A B C", *dearer))


def loops(lab: Lab) -> Observations:
    """A parent that a way back overwrites puts that way into the answer, or makes a ring."""
    if not lab.tells_route or lab.found & {
        "no-closed-check",
        "closed-too-late",
        "start-not-marked",
    }:
        return
    for edges in ("S A 1, A A 2, A B 4, B G 9", "S A 1, A C 1, C A 1, A B 4, B G 9"):
        for probe in lab.either_way(edges, "C 1, B 2"):
            is_lost = not probe.run.returned and "B" in probe.order
            if (
                is_lost
                or "C" in probe.route
                or len(probe.words) > len({*probe.words})
                or "A->A" in probe.words
            ):
                sentence = Message(
                    "update.loop",
                    "The way back to A is not followed, yet your code {ending}.",
                )
                if not is_repeated(probe, "A"):
                    yield Observation(
                        "parent-overwritten", sentence.given(ending=probe.ending), probe
                    )
                return


def _turned_down(probe: Probe | None) -> Observations:
    if probe and not is_repeated(probe, "A") and probe.route >= {"A", "B"}:
        sentence = Message(
            "reopen.parent",
            "B's path to A is turned down, as A is in CLOSED, yet the answer takes it.",
        )
        yield Observation("parent-overwritten", sentence, probe, aspects=PATH)


def _reopened(lab: Lab, probe: Probe, solved: Probe | None) -> Observations:
    for index, shot in enumerate(probe.run.tables):
        is_in_both = all("A" in shot.tables.get(name, []) for name in ("OPEN", "CLOSED"))
        holds_all = set(shot.tables.get("OPEN", [])) <= set(shot.tables.get("CLOSED", []))
        if is_in_both and not holds_all and "C" in shot.tables["OPEN"]:
            sentence = Message("reopen.both", "A is back in OPEN, and still in CLOSED.")
            place = "tables", index
            yield Observation("reopened-stays-closed", sentence, probe, place, ("tables",))
    # With any of these, the saving does not reach the goal, whatever happens to A's parent.
    others = {"no-open-update", "compares-f-with-g", "step-cost-as-g"}
    is_shown = lab.tells_route and not lab.found & others
    if solved and is_shown and "A" in solved.route and "B" not in solved.route:
        sentence = Message(
            "reopen.old-parent", "B's cheaper path reopens A, but the answer takes the old one."
        )
        yield Observation("parent-not-updated", sentence, solved, aspects=PATH)
