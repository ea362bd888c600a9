"""The values of a student's search: what its code gave `trace`, and held in its variables."""

from collections.abc import Iterator

from grader.messages import _
from grader.model.alignment import SEQUENCES
from grader.model.journal import Entry, Held, Span
from grader.model.passes import Step
from grader.report.replay.frames import Listing, Method, Row, Values, names_only, numeral
from grader.report.replay.right_values import Known, threshold_fact
from grader.report.replay.space import Space

_USES_H = ("greedy", "a-star", "improved", "local", "ida-star")
_DRIVING = ("f", "f_score", "priority", "entry[0]", "g", "g_score", "cost", "h")  # by preference


def driving_value(values: Values) -> tuple[str, str] | None:
    """The column that most likely ranks a node, with its value."""
    names = [it for it in values if it != _("parent")]
    ranked = [name for it in _DRIVING for name in names if name.lower().rpartition(".")[2] == it]
    return next(((name, values[name]) for name in ranked), None)


def seen_values(
    method: Method, space: Space, steps: list[Step], spans: list[Span]
) -> Iterator[Known]:
    names = next((list(step.tables) for step in steps if step.tables), [])
    facts: list[str] = []
    for number, (step, span) in enumerate(zip(steps, spans, strict=True)):
        tables = step.tables or {}
        moments = [it.held for it in span.of("trace", "expand") if it.number >= 0] or [Held()]
        # A recursive call sets its variables after it has traced, and before it expands.
        held = moments[0] if "OPEN" in tables else moments[-1]
        parents = {it[0]: it[2] for it in (p.partition("->") for p in tables.get("parent", []))}
        known = Known([], parents if "parent" in tables else dict(held.parents))
        reader = _Reader(method, space, held, known, has_pointers="parent" in tables)
        for name in names:
            if name == "THRESHOLD":
                facts = list(map(threshold_fact, tables.get(name, []))) or facts
            elif name != "parent":
                rows = reader.rows(name, tables[name]) if name in tables else None
                known.tables.append(Listing(name, rows, "order" if name in SEQUENCES else "set"))
        if not known.tables:
            # Without tables, its calls of `successors` are all that shows of the search.
            if held.stack[1:] or (held.stack and method.algorithm == "ida-star"):
                known.tables.append(Listing(_("Calls under way"), reader.rows("", held.stack)))
                known.branch = held.stack
            else:
                done = [it.expands for it in steps[: number + 1] if it.expands]
                rows = [*names_only(done[:-1]), *reader.rows("", done[-1:])]
                rows = reader.rows("", done) if method.algorithm != "ida-star" else rows
                known.tables.append(Listing(_("Expanded"), rows[-50:]))
        if "DATALIST" in tables or "PATH" in tables:
            known.branch = tables.get("PATH") or tables.get("DATALIST", [])[::-1]
        known.facts = facts
        yield known


class _Reader:
    def __init__(
        self, method: Method, space: Space, held: Held, known: Known, has_pointers: bool
    ) -> None:
        self._space, self._held, self._known = space, held, known
        self._shows_h, self._has_pointers = method.algorithm in _USES_H, has_pointers

    def rows(self, table: str, nodes: list[str]) -> list[Row]:
        entries: dict[str, list[Entry]] = {}
        for entry in self._held.entries.get(table, []):
            entries.setdefault(entry.node, []).append(entry)
        return [self._row(table, it, entries.get(it, [])) for it in nodes]

    def _row(self, table: str, node: str, entries: list[Entry]) -> Row:
        entry = entries.pop(0) if entries else Entry(node, {}, "")
        values = self._held.nodes.get(node, {}) | entry.cells
        if self._shows_h and "h" not in values and (h := self._space.h(node)) is not None:
            values["h"] = numeral(h)  # the problem's own, whatever the code makes of it
        if entry.parent and not self._has_pointers:
            self._known.parents.setdefault(node, entry.parent)
        parent = entry.parent if entry.parent and not self._has_pointers else None
        if (parent := parent or self._known.parents.get(node)) and table not in SEQUENCES:
            values[_("parent")] = parent
        if (driving := driving_value(values)) and driving[0] != "h":
            self._known.notes.setdefault(node, "=".join(driving).removeprefix("entry[0]="))
        elif driving:
            self._known.notes.setdefault(node, "=".join(driving))
        return Row(node, values)
