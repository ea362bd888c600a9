"""A replay as the JSON that the page's script reads. Each text, row and table is stored once."""

from typing import Any

from grader.messages import _, from_json
from grader.report.replay.comparing import Replay, Side
from grader.report.replay.differences import NONE, Differences, differences
from grader.report.replay.frames import MAX_COLUMNS, MAX_ROWS, Frame, Listing, Node
from grader.report.replay.tree import Tree

Json = dict[str, Any]


def pack(replay: Replay, has_tree: bool) -> Json:
    others = replay.sides[::-1] if replay.is_compared and replay.sides[1:] else [None, None]
    return {
        "sides": [
            _side(it, other, has_tree) for it, other in zip(replay.sides, others, strict=False)
        ],
        "messages": replay.notes,
        "skipped": replay.skipped,
        "compared": replay.is_compared,
        "odds": list(map(_odds, replay.odds)),
    }


def _odds(odds: Json) -> Json:
    def text(data: Any) -> str:
        return str(from_json(data, depth=9, parts=99))

    title = _(
        "{situation}, in {trials} draws", situation=text(odds["situation"]), trials=odds["trials"]
    )
    return {"title": title, "rows": [[text(it), seen, due] for it, seen, due in odds["rows"]]}


class _Pool(dict[Any, int]):
    """Numbers each different value."""

    def __missing__(self, value: Any) -> int:
        self[value] = len(self)
        return self[value]


def _side(side: Side, other: Side | None, has_tree: bool) -> Json:
    rows, frames = _Pool(), []
    tree = Tree(side.frames if has_tree else [])
    nodes: dict[str, Node] = {}
    for at, frame in enumerate(side.frames):
        odd = _against(side, other, at)
        changed = {it: node for it, node in frame.nodes.items() if nodes.get(it) != node}
        changed |= dict.fromkeys(sorted(nodes.keys() - frame.nodes.keys()), Node())
        nodes = frame.nodes
        fields = {
            "action": frame.action,
            "current": frame.current,
            "tone": frame.tone,
            "differs": odd.action,
            "odd": sorted(odd.nodes),
            "facts": frame.facts,
            "ways": [rows[it] for it in frame.ways],
            "nodes": [rows[label, *node] for label, node in changed.items()],
            "tables": [_table(it, n, odd, rows) for n, it in enumerate(frame.tables)],
            "twig": tree.currents[at] + 1 if has_tree else 0,
        }
        frames.append({name: value for name, value in fields.items() if value})
    twigs = [list(vars(it).values()) for it in tree.twigs]
    return {"title": side.title, "frames": frames, "rows": list(rows), "tree": twigs}


def _against(side: Side, other: Side | None, at: int) -> Differences:
    """The two endings are held against each other, wherever they come."""
    if other is None:
        return NONE
    last: Frame = other.frames[-1]
    twin = last if at == len(side.frames) - 1 else other.frames[min(at, len(other.frames) - 1)]
    found = differences(side.frames[at], twin)
    has_steps = bool(side.frames[1:]) and last.turn is None
    is_over = has_steps and (at >= len(other.frames) - 1) != (at == len(side.frames) - 1)
    return NONE._replace(action=found.action) if is_over else found


def _table(table: Listing, number: int, odd: Differences, pool: _Pool) -> list[Any]:
    """Its headings, its rows, and which of those differ."""
    shown = (table.rows or [])[:MAX_ROWS]
    columns = list({name: 0 for row in shown for name, it in row.values.items() if it})
    parent = [_("parent")] * (_("parent") in columns)
    columns = [it for it in columns if it not in parent][:MAX_COLUMNS] + parent
    rows = [pool[row.name, *(row.values.get(it, "") for it in columns)] for row in shown]
    marked = sorted(n for which, n in odd.rows if which == number)
    return [pool[_(table.name), *columns], None if table.rows is None else rows, marked]
