"""What `trace` is given, held against the tables that the code's own expansions imply."""

from itertools import groupby

from grader.judging.rules.calls import TREE
from grader.judging.rules.choices import passes_of
from grader.judging.rules.lab import Lab, Observation, Observations, Probe
from grader.messages import Message, Text

TABLES = ("tables",)


def their_order(lab: Lab) -> Observations:
    probe = lab.run(*TREE)
    last = probe.run.tables[-1].tables if probe.run.tables else {}
    if {*last.get("OPEN", ())} >= {"S", "A", "B"} and len(last.get("CLOSED", "all")) < 3:
        sentence = Message(
            "trace.swapped", "The first table that trace is given gains each node that is expanded."
        )
        yield Observation("trace-swapped", sentence, probe, ("tables", 0), TABLES)


def open_and_closed(lab: Lab) -> Observations:
    probe = lab.run(*TREE)
    shots = [it.tables for it in probe.run.tables]
    if not shots or probe.run.trace_fault or lab.rules.is_pacman:
        return
    waiting, done = ([set(it.get(name, ())) for it in shots] for name in ("OPEN", "CLOSED"))
    passes = passes_of(probe.problem, probe.firsts)
    right = [{node.name for node in it.waiting} for it in passes]
    seen = [(index, it) for index, it in enumerate(waiting) if it]
    if [it for it, _ in groupby(it for _, it in seen)] != right:
        yield _wrong_open(probe, right, seen)
        return
    for index, open_ in seen if "CLOSED" in shots[0] else ():
        closed = {node.name for node in passes[right.index(open_)].before}
        if done[index] == closed or (
            done[index] | {"S"} == closed and "start-not-marked" in lab.found
        ):
            continue
        holds_open = all(done[at] >= it - {"S"} for at, it in seen)
        mistake = "closed-holds-open" if holds_open else "trace-misplaced" * (done[index] > closed)
        sentence = _differs("CLOSED", right.index(open_) + 1, closed, done[index])
        yield Observation(mistake, sentence, probe, ("tables", index), TABLES)
        return


def _wrong_open(
    probe: Probe, right: list[set[str]], seen: list[tuple[int, set[str]]]
) -> Observation:
    """OPEN is only seen at the wrong moment if it is always a part of some pass's OPEN."""
    is_mistimed = all(any(it <= wanted for wanted in right) for _, it in seen)
    distinct = [next(group) for _, group in groupby(seen, key=lambda it: it[1])]
    distinct += [(len(probe.run.tables) - 1, set())]
    number, (index, got) = next(
        (n, it) for n, it in enumerate(distinct) if n >= len(right) or it[1] != right[n]
    )
    sentence = _differs("OPEN", number + 1, right[number] if right[number:] else set(), got)
    mistake = "trace-misplaced" if is_mistimed else ""
    return Observation(mistake, sentence, probe, ("tables", index), TABLES)


def _differs(table: str, number: int, wanted: set[str], got: set[str]) -> Message:
    def listed(nodes: set[str]) -> Text:
        return " ".join(sorted(nodes)) or Message("trace.nothing", "nothing")

    return Message(
        "trace.differs",
        "At the top of pass {number} of your own search, {table} holds {wanted}. trace sees {got}.",
        number=number,
        table=table,
        wanted=listed(wanted),
        got=listed(got),
    )
