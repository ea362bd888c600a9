"""What two runs disagree on at one step."""

from collections import Counter
from typing import NamedTuple

from grader.messages import _
from grader.report.replay.frames import Frame, Listing, Row


class Differences(NamedTuple):
    action: bool
    rows: set[tuple[int, int]]  # a table's number, and a row's
    nodes: set[str]


NONE = Differences(False, set(), set())


def differences(frame: Frame, other: Frame) -> Differences:
    """A table or a value that only one of them shows is no difference."""
    rows, nodes = set(), set()
    others = {it.name: it for it in other.tables if it.compared and it.rows is not None}
    for number, table in enumerate(frame.tables):
        if table.rows is not None and (twin := others.get(table.name)):
            odd = _odd_rows(table, twin)
            rows |= {(number, n) for n in odd}
            nodes |= {table.rows[n].name for n in odd}
            nodes |= {(twin.rows or [])[n].name for n in _odd_rows(twin, table)}
    is_other = frame.deed != other.deed
    if is_other and frame.current != other.current:
        nodes |= {frame.current, other.current} - {""}
        rows |= {
            (number, n)
            for number, table in enumerate(frame.tables)
            for n, row in enumerate(table.rows or [])
            if row.name == frame.current and table.name.startswith("OPEN")
        }
    return Differences(is_other, rows, nodes)


def _odd_rows(table: Listing, twin: Listing) -> list[int]:
    mine, theirs = table.rows or [], twin.rows or []
    left = Counter(it.name for it in theirs)
    if table.compared == "order" and Counter(it.name for it in mine) == left:
        return [n for n, (a, b) in enumerate(zip(mine, theirs, strict=True)) if a.name != b.name]
    single = {it.name: it for it in theirs if left[it.name] == 1}
    odd = []
    for n, row in enumerate(mine):
        left[row.name] -= 1
        if left[row.name] < 0 or (row.name in single and _disagree(row, single[row.name])):
            odd.append(n)
    return odd


def _disagree(row: Row, twin: Row) -> bool:
    if row.values == twin.values:
        return False
    shared = (it for it in ("g", "f", _("parent")) if row.values.get(it) and twin.values.get(it))
    return any(row.values[it] != twin.values[it] for it in shared)
