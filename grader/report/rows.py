"""Steps as rows of text, for any kind of table."""

from grader.messages import _
from grader.model.passes import Step

NOTHING = "-"


def headings(steps: list[Step], pointers: str) -> list[str]:
    names = next((list(step.tables) for step in steps if step.tables), [])
    return [*("OPEN (f)" if name == "OPEN" and pointers == "cheapest" else name for name in names)]


def cells(step: Step, columns: int, pointers: str, most: int = 1000) -> list[str]:
    """The step's tables, then the node that it expands. Long tables are cut to `most` entries."""
    texts = []
    for name, entries in (step.tables or {}).items():
        if name == "OPEN" and pointers == "cheapest" and all(e in step.f for e in entries):
            f = step.f
            entries = [f"{entry}({f[entry]:g})" for entry in sorted(entries, key=f.__getitem__)]
        elif name == "parent":
            entries = sorted(entries)
        more = [_("... {count} more", count=len(entries) - most)] if len(entries) > most else []
        texts.append(" ".join([*entries[:most], *more]) or NOTHING)
    texts = [*texts, *[""] * columns][:columns]
    return [*texts, step.expands or NOTHING]
