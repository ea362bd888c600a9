"""Boxes and curves in the plane. A point is a complex number, with y downward as in SVG."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise, product

GRAIN = 3  # the greatest distance between a curve's samples
CELL = 16  # the side of a square of `Ink`


@dataclass(frozen=True)
class Box:
    centre: complex
    width: float
    height: float
    radius: float = 0  # of its corners

    def distance(self, point: complex) -> float:
        """Zero or less inside."""
        offset = point - self.centre
        x = abs(offset.real) - self.width / 2 + self.radius
        y = abs(offset.imag) - self.height / 2 + self.radius
        return abs(complex(max(x, 0), max(y, 0))) - self.radius

    def gap(self, other: "Box") -> float:
        width, height = self.width + other.width, self.height + other.height
        return Box(self.centre, width, height, self.radius + other.radius).distance(other.centre)


@dataclass(frozen=True)
class Curve:
    """From the first point to the last, rounding those between."""

    points: list[complex]

    def _arcs(self) -> list[tuple[complex, complex, complex]]:
        first, *inner, last = self.points
        inner = inner or [(first + last) / 2]
        joints = [first, *((a + b) / 2 for a, b in pairwise(inner)), last]
        return list(zip(joints, inner, joints[1:], strict=False))

    def path(self) -> str:
        arcs = "".join(f"Q{pair(bend)} {pair(end)}" for _, bend, end in self._arcs())
        return f"M{pair(self.points[0])}{arcs}"

    def samples(self) -> list[complex]:
        found = [self.points[0]]
        for start, bend, end in self._arcs():
            parts = int(2 * max(abs(bend - start), abs(end - bend)) / GRAIN) + 1
            shares = (n / parts for n in range(1, parts + 1))
            found += [(1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t * t * end for t in shares]
        return found


class Ink:
    """The samples of numbered curves, filed by square so that those near a box are found fast."""

    def __init__(self) -> None:
        self._squares: dict[tuple[float, float], list[tuple[int, complex]]] = defaultdict(list)

    def add(self, number: int, samples: Iterable[complex]) -> None:
        for point in samples:
            self._squares[point.real // CELL, point.imag // CELL].append((number, point))

    def near(self, box: Box, within: float) -> Iterator[tuple[int, float]]:
        """For each sample that is nearer than `within`, its curve's number and its distance."""
        columns, rows = (
            range(int((at - size / 2 - within) // CELL), int((at + size / 2 + within) // CELL) + 1)
            for at, size in ((box.centre.real, box.width), (box.centre.imag, box.height))
        )
        for square in product(columns, rows):
            for number, point in self._squares.get(square, ()):
                if (distance := box.distance(point)) < within:
                    yield number, distance


def pair(point: complex) -> str:
    return f"{round(point.real)},{round(point.imag)}"


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def leaving(box: Box, toward: complex) -> complex:
    """Where the line from the box's centre to a point comes out of it."""
    point, step = box.centre, unit(toward - box.centre)
    while box.distance(point) < 1:
        point += step
    return point
