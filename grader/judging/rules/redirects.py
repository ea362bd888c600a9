"""Step 7 of general graph search, on nodes in CLOSED. A fixed rank has a dear path go first."""

from grader.judging.rules.lab import Lab, Observation, Observations, Probe
from grader.messages import Message

_ONWARD = "B A 1, C D 1, D G 1"  # D waits until last, so that the answer shows C's final path
_SAVING = Message(
    "redirect.saving",
    "{node} is in CLOSED when B offers A a cheaper path, which makes {path} the best way to it. "
    "Your code {ending}.",
)


def cycles(lab: Lab) -> Observations:
    """The ring leaves out no ancestor: it is entered from the side."""
    probe = _ranked(lab, "A B C", "S A 1, S B 2, B C 3, C A 4")
    if probe and _is_reopened(probe):
        sentence = Message(
            "redirect.again", "C's dearer path puts A, which was in CLOSED, in OPEN."
        )
        yield Observation("no-closed-check", sentence, probe)


def below_closed(lab: Lab) -> Observations:
    plain = _ranked(lab, "A C B D", f"S A 8, S B 1, A C 1, {_ONWARD}")
    if plain and _is_reopened(plain) and "no-closed-check" not in lab.found:
        sentence = Message("redirect.reopened", "B's cheaper path puts A back in OPEN.")
        yield Observation("reopens-closed", sentence, plain)
    if not plain or not lab.tells_route or lab.found & {"step-cost-as-g", "cost-counts-steps"}:
        return
    won_back = _ranked(lab, "A C B D", f"S A 8, S B 1, S C 7, A C 1, {_ONWARD}")
    rival = _ranked(lab, "A C B E D", f"S A 8, S B 1, S E 2, A C 1, E C 3, {_ONWARD}")
    deep = _ranked(lab, "A E C B D", f"S A 8, S B 1, S C 7, A E 1, E C 1, {_ONWARD}")
    if "B" not in plain.route:
        if "parent-not-updated" not in lab.found:
            yield _missed("no-closed-redirect", plain, "A", "S B A")
    elif lab.found & {"parent-overwritten", "g-overwritten", "g-not-updated"}:
        return
    elif won_back and rival and "B" not in won_back.route:
        if "B" in rival.route:
            yield _missed("propagation-tree-only", won_back, "C", "S B A C")
        else:
            yield _missed("no-propagation", won_back, "C", "S B A C")
    elif deep and "B" not in deep.route:
        yield _missed("propagation-one-level", deep, "C", "S B A E C")


def _ranked(lab: Lab, order: str, edges: str) -> Probe | None:
    h = ", ".join(f"{node} {rank}" for rank, node in enumerate([*order.split(), "G"], 1))
    return lab.first(order, edges, h, priority="h")


def _is_reopened(probe: Probe) -> bool:
    """Asking for successors again is allowed here, so only the tables can show it."""
    shots = [it.tables for it in probe.run.tables if "A" in probe.run.order[: it.after]]
    return any("A" in it.get("OPEN", []) and "A" not in it.get("CLOSED", []) for it in shots)


def _missed(mistake: str, probe: Probe, node: str, path: str) -> Observation:
    return Observation(mistake, _SAVING.given(node=node, path=path, ending=probe.ending), probe)
