"""What was seen of a call that was followed line by line. Any of it may be forged."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from grader.model.passes import Step
from grader.model.run import expect, scrub

Place = tuple[str, int]
Cells = dict[str, str]  # values as text, by the name that the code gives them
MAX_ITEMS = 20_000
MAX_CELLS = 12


class Entry(NamedTuple):
    node: str
    cells: Cells
    parent: str


@dataclass(frozen=True)
class Held:
    """The code's variables at one moment."""

    nodes: dict[str, Cells] = field(default_factory=dict)
    parents: dict[str, str] = field(default_factory=dict)
    numbers: Cells = field(default_factory=dict)
    stack: list[str] = field(default_factory=list)  # the nodes of the calls under way
    entries: dict[str, list[Entry]] = field(default_factory=dict)  # by table


class Event(NamedTuple):
    """The kinds: "trace", "expand" and "test" are calls that the code made; "hold" puts a node in a
    variable; "value" and "return" end an inner and an outer call; "entry" adds to the list that is
    returned; "cut" ends a journal that is full.
    """

    kind: str
    node: str
    at: int  # the number of lines run by then
    place: Place
    number: int  # in the run's order or tables, or -1 if the run leaves it out
    held: Held


class Span(NamedTuple):
    events: list[Event]
    lines: list[Place]
    start: int = 0  # the number of lines run before these

    def of(self, *kinds: str) -> list[Event]:
        return [it for it in self.events if it.kind in kinds]

    def before(self, event: Event) -> list[Place]:
        return self.lines[: event.at - self.start]


NOTHING = Span([], [])


def read_journal(data: Any) -> Span:
    """The whole journal, or nothing if it is malformed."""
    try:
        places = [(_text(file, 500), expect(line, int)) for file, line in data["places"]]
        events = [
            Event(_text(kind), _text(node), expect(at, int), places[n], expect(i, int), _held(held))
            for kind, node, at, n, i, held in data["events"][:MAX_ITEMS]
        ]
        return Span(events, [places[n] for n in data["lines"][:MAX_ITEMS]])
    except (TypeError, ValueError, LookupError, AttributeError):
        return NOTHING


def spans_of(journal: Span, steps: list[Step]) -> list[Span]:
    """For each step, all that happened from its beginning to the next one's."""
    where = {(it.kind, it.number): n for n, it in enumerate(journal.events)}
    starts = [
        where.get(("expand", -2 if it.turn is None else it.turn))
        if it.shot is None
        else where.get(("trace", it.shot))
        for it in steps
    ]
    spans = []
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        if start is None:
            spans.append(NOTHING)
            continue
        first = max(0, journal.events[start].at - 1)
        last = None if end is None else journal.events[end].at - 1
        spans.append(Span(journal.events[start:end], journal.lines[first:last], first))
    return spans


def _text(value: Any, limit: int = 100) -> str:
    text: str = expect(value, str)
    return text if len(text) <= limit and text.isascii() else scrub(text, limit)


def _cells(data: Any, most: int = MAX_CELLS) -> Cells:
    return {_text(name): _text(value) for name, value in list(data.items())[:most]}


_EMPTY = Held()


def _held(data: Any) -> Held:
    if data is None:
        return _EMPTY
    return Held(
        {_text(node): _cells(cells) for node, cells in data.get("nodes", {}).items()},
        _cells(data.get("parents", {}), MAX_ITEMS),
        _cells(data.get("numbers", {})),
        list(map(_text, data.get("stack", []))),
        {
            _text(name): [Entry(_text(node), _cells(cells), _text(up)) for node, cells, up in rows]
            for name, rows in data.get("entries", {}).items()
        },
    )
