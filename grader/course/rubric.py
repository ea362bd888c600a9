"""The parts of an assignment that people mark. Its code is worth what they leave."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from grader.errors import KitError
from grader.messages import _


@dataclass(frozen=True)
class Comment:
    text: str
    points: float = 0  # what choosing it suggests to add to the part's full marks


@dataclass(frozen=True)
class Part:
    name: str
    title: str
    weight: float  # its points of the assignment's 100
    needs_report: bool = True
    comments: tuple[Comment, ...] = ()


Rubric = tuple[Part, ...]


def read_rubric(table: Mapping[str, Any], where: str) -> Rubric:
    parts = []
    for name, given in table.items():
        own: dict[str, Any] = {"title": name} | (
            given if isinstance(given, dict) else {"weight": given}
        )
        written = own.pop("comments", ())
        comments = (Comment(**it) if isinstance(it, dict) else Comment(it) for it in written)
        parts.append(Part(name, **own, comments=tuple(comments)))
    if not (total := sum(part.weight for part in parts)) <= 100:
        raise KitError(
            _("{where}: the rubric's weights add up to {total}, over 100", where=where, total=total)
        )
    return tuple(parts)
