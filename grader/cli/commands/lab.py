"""`grade lab`: a table and plots for the report on evaluation functions."""

import csv
from pathlib import Path

import click

from grader.cli.commands.options import any_seed_option, course_option
from grader.cli.progress import tracked
from grader.course.course import Course
from grader.errors import KitError
from grader.messages import _


@click.command("lab")
@click.argument("path", default=".", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    default="lab",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the table and the plots.  [default: lab]",
)
@click.option(
    "--puzzle",
    type=click.Choice(["8", "15"]),
    default="8",
    help="The number of tiles.  [default: 8]",
)
@click.option(
    "--seconds",
    type=click.FloatRange(0.1, 600),
    default=2.0,
    help="The time for one board.  [default: 2]",
)
@any_seed_option(
    envvar=None, default="", callback=None, help="Picks the boards, such as your student number."
)
@course_option
def command(path: Path, out: Path, puzzle: str, seconds: float, seed: str, course: Course) -> None:
    """Run your assignment5's A* with each of your heuristics, on boards of rising depth.

    Every function whose parameters are (board, goal) counts as a heuristic.
    """
    from grader.exercises.lab.measuring import Lab, heuristics_in
    from grader.exercises.lab.plots import plot
    from grader.report.console import console
    from grader.report.pages import render
    from grader.submission import SubmissionError, load

    try:
        submission = load(path, "assignment5", ["astar"])
    except SubmissionError as error:
        raise KitError(error.args[0]) from None
    lab, names = Lab(submission, int(puzzle), seconds, seed), {"": "h = 0"}
    names |= {it: it for it in heuristics_in(submission)}
    found = [it for name in tracked(names, len(names), _("Searching")) for it in lab.measure(name)]
    endings = {names[name]: why for name, why in lab.endings.items()}
    if not found:
        raise KitError(lab.endings[""])
    titles = {
        "expanded": _("Boards expanded"),
        "cost": _("Path cost"),
        "branching": _("Effective branching factor"),
    }
    plots = {
        figure: plot(
            title,
            _("Depth"),
            {
                shown: [(it.depth, getattr(it, figure)) for it in found if it.heuristic == name]
                for name, shown in names.items()
            },
            is_log=figure == "expanded",
            low=figure == "branching",
        )
        for figure, title in titles.items()
    }
    table = [
        ["h", _("Depth"), titles["expanded"], _("Generated"), titles["cost"], titles["branching"]]
    ]
    table += [
        [
            names[it.heuristic],
            str(it.depth),
            *(f"{n:.1f}" for n in (it.expanded, it.generated, it.cost)),
            f"{it.branching:.3f}",
        ]
        for it in found
    ]
    out.mkdir(parents=True, exist_ok=True)
    stem, title = f"{puzzle}-puzzle", _("How h changes A* on the {tiles}-puzzle", tiles=puzzle)
    with (out / f"{stem}.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(table)
    for figure, picture in plots.items():
        (out / f"{stem}-{figure}.svg").write_text(picture, encoding="utf-8")
    page = render(
        "lab.html", title=title, replays=[], plots=plots.values(), table=table, endings=endings
    )
    (out / f"{stem}.html").write_text(page, encoding="utf-8")
    said = _(
        "The table and the plots are in {file}, and beside it as CSV and SVG.",
        file=out / f"{stem}.html",
    )
    console().print(
        "\n".join([*(f"{name}: {why}" for name, why in endings.items()), said]), soft_wrap=True
    )
