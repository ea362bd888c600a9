"""How the code asks for successors. A tree has no repeats, so any in its calls are a habit."""

from itertools import groupby

from grader.judging.rules.lab import Lab, Observation, Observations
from grader.messages import Message

TREE = "S A 1, S B 2, A C 3, B D 4", "S 4, A 1, B 3, C 5, D 2"


def habits(lab: Lab) -> Observations:
    probe = lab.run(*TREE)
    calls, merged = probe.run.order, _merged(probe.run.order)
    again = next((node for index, node in enumerate(calls) if node in calls[:index]), None)
    if lab.rules.algorithm == "general":  # it may ask again about a node that it has expanded
        lab.tidy = lambda order: list(dict.fromkeys(order))
    elif again and probe.run.cause == "budget":
        lab.is_blind = True
        sentence = Message(
            "calls.endless",
            "{node} is expanded again and again, although only one path leads to it.",
        )
        yield Observation("", sentence.given(node=calls[-1]), probe, ("order", -1))
    elif again:
        is_scattered = len(merged) > len(probe.firsts)
        lab.tidy = _merged
        if is_scattered or lab.rules.is_pacman:  # elsewhere an immediate repeat is forgiven
            sentence = Message(
                "calls.twice",
                "The successors of {node} are asked for {count} times, although only one path "
                "leads to it.",
            ).given(node=again, count=calls.count(again))
            place = probe.call_of(again, 1 if calls[:2] == ["S", "S"] else 2)
            yield Observation("successors-called-twice", sentence, probe, place, ("order",))
        lab.is_blind = is_scattered


def _merged(order: list[str]) -> list[str]:
    return [node for node, _ in groupby(order)]
