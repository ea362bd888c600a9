"""A result's pages are the same for all who handed in that code. This makes them one student's."""

import re
from collections.abc import Mapping

from grader.batch.marks import Mark
from grader.batch.pages import render
from grader.batch.tables import number
from grader.course.assignment import MAX_SCORE
from grader.messages import _

# A student's own text is escaped in a page, so it cannot hold these.
_STAMP = re.compile(r"<!--stamp-->.*?<!--/stamp-->", re.DOTALL)
_SCORE = re.compile(r'<p id="score">.*?</p>', re.DOTALL)


def stamped(files: Mapping[str, bytes], mark: Mark) -> dict[str, bytes]:
    """score.json keeps the raw score."""
    done, steps = dict(files), mark.steps
    sources = [name.removeprefix("source/") for name in files if name.startswith("source/")]
    for name in files.keys() & {"feedback.html", "replay.html"}:
        page = files[name].decode()
        if steps or name == "replay.html" or mark.score != mark.raw or _STAMP.search(page):
            values = {
                "mark": mark,
                "steps": steps,
                "staff": name == "replay.html",
                "sources": sources,
            }
            score, stamp = render("stamp.html", **values).strip().split("\n", 1)
            page = _SCORE.sub(lambda found, score=score: score, unstamped(page), 1)  # type: ignore[misc]
            head, end, rest = page.partition("</header>")
            done[name] = f"{head}{end}{stamp}{rest}".encode()
    if steps and mark.score is not None:
        total = _("Mark: {score} of {maximum}", score=number(mark.score), maximum=MAX_SCORE)
        done["mark.txt"] = f"{total}\n{mark.explanation}\n".encode()
    return done


def unstamped(page: str) -> str:
    return _STAMP.sub("", page)
