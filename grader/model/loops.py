"""Telling a run that was stopped because it goes round in a loop."""

from collections import Counter

from grader.messages import Message, Text, joined
from grader.model.run import Run
from grader.problems import label

MAX_PERIOD = 12
ROUNDS = 4  # that are seen before a repeat is called a loop


def walk_of(run: Run) -> list[str]:
    """The states of a climb that never ended."""
    walk = run.notes.get("walk")
    states = walk if isinstance(walk, list) else []
    return [label(it)[:60] for it in states if isinstance(it, str | tuple)]


def loop_in(run: Run) -> Text:
    """In words; empty if the run ended, or shows no loop."""
    order = run.order or walk_of(run)
    if run.cause not in ("budget", "recursion", "cpu", "memory") or not order:
        return ""
    for period in range(1, min(MAX_PERIOD, len(order) // ROUNDS) + 1):
        if order[-period * ROUNDS :] == order[-period:] * ROUNDS:
            nodes = sorted(set(order[-period:]), key=order.index)
            loop = Message("loop.round", "It is in a loop: it expands {nodes} again and again.")
            if not run.order or "walk" in run.notes:
                loop = Message("loop.walk", "It is in a loop: it visits {nodes} again and again.")
            return joined([loop.given(nodes=" ".join(nodes)), _why(run, nodes)])
    node, count = Counter(order).most_common(1)[0]
    # A search that deepens comes back to its start by design.
    if count < 2 * ROUNDS or any({"PATH", "THRESHOLD"} & set(it.tables) for it in run.tables[:1]):
        return ""
    often = Message("loop.often", "It is in a loop: it has expanded {node} {count} times.")
    return often.given(node=node, count=count)


def _why(run: Run, nodes: list[str]) -> Text:
    later = run.tables[1:]
    if nodes[1:] or not later or any(nodes[0] not in it.tables.get("OPEN", []) for it in later):
        return ""
    return Message("loop.stays", "{node} stays in OPEN after it is expanded.", node=nodes[0])
