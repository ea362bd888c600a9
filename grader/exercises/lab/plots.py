"""The lab's line charts, as SVG that a report can take in."""

import math
from collections.abc import Mapping, Sequence

from grader.report.pages import render

WIDTH, HEIGHT, LEFT, TOP = 400, 260, 60, 36
# They differ for the colour-blind, and by their dashes in print.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#000000")
DASHES = ("", "7 3", "2 3", "9 3 2 3")
Series = Mapping[str, Sequence[tuple[int, float]]]


def plot(title: str, across: str, series: Series, *, is_log: bool = False, low: int = 0) -> str:
    points = [point for each in series.values() for point in each]
    right, most = max(x for x, _y in points), max(y for _x, y in points)
    if is_log:
        ticks = [10.0**power for power in range(math.ceil(math.log10(max(most, 2))) + 1)]
    else:
        step = next(
            it for it in (0.25, 0.5, 1, 2, 5, 10, 20, 50, 100, most) if it * 6 >= most - low
        )
        ticks = [low + step * n for n in range(max(1, math.ceil((most - low) / step)) + 1)]
    scale = (lambda it: math.log10(max(it, 1))) if is_log else float

    def place(x: float, y: float) -> tuple[float, float]:
        share = (scale(y) - scale(ticks[0])) / (scale(ticks[-1]) - scale(ticks[0]))
        return round(LEFT + WIDTH * x / right, 1), round(TOP + HEIGHT * (1 - share), 1)

    lines = [
        (name, COLOURS[n % len(COLOURS)], DASHES[n % len(DASHES)], [place(*it) for it in each])
        for n, (name, each) in enumerate(series.items())
    ]
    return render(
        "plot.svg",
        title=title,
        across=across,
        lines=lines,
        rows=[(f"{it:,.10g}", place(0, it)[1]) for it in ticks],
        columns=[
            (it, place(it, ticks[0])[0]) for it in range(0, right + 1, 4 if right > 12 else 2)
        ],
    )
