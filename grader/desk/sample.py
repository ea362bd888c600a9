"""A made-up term to try the desk on. The code is the kit's own solutions, some of them spoiled."""

import re
import tomllib
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from decimal import Decimal
from pathlib import Path
from random import Random

import tomli_w

from grader.batch.book import Book
from grader.batch.decisions import PART, Marked
from grader.batch.job import pack
from grader.batch.ledger import Entry
from grader.batch.marking import Marking
from grader.batch.pipeline import Request, grade_class
from grader.batch.subjects import Code
from grader.batch.tables import csv_bytes
from grader.course.course import Course
from grader.course.seeds import PRACTICE_SEED
from grader.errors import KitError
from grader.keys.cache import key_for
from grader.messages import _
from grader.paths import SHIPPED

SIZE = 48
MISTAKES = SHIPPED / "sample_term.toml"
DUE = {
    "assignment3": datetime(2026, 10, 1, 23, 59),
    "assignment4": datetime(2026, 10, 15, 23, 59),
    "assignment5": datetime(2026, 10, 29, 23, 59),
}
NAMES = ("node", "cur", "here", "s", "u", "x", "item", "this", "now", "top", "first", "at")
# Two students have this. It is rare in the class, so it gives them away.
HELPER = """

def show_table(rows, width=7):
    # my own way of printing the tables, so I can see where it goes wrong
    longest = max(len(str(row)) for row in rows) if rows else 0
    for start in range(0, len(rows), width):
        piece = [str(row).rjust(longest + 1) for row in rows[start : start + width]]
        # the bar is only there to make it line up in my terminal
        print(start // width, "|".join(piece), sep=": ")
    return longest * width
"""


def build_sample(folder: Path, say: Callable[[str], None]) -> Course:
    if not MISTAKES.exists():
        raise KitError(_("This copy of the kit has no solutions to build a sample from."))
    if folder.exists() and any(folder.iterdir()):
        raise KitError(
            _("{folder} is not empty. To open it again: grade desk {folder}", folder=folder)
        )
    (folder / "downloads").mkdir(parents=True)
    (folder / "course.toml").write_text(tomli_w.dumps(_settings()), encoding="utf-8")
    people = [
        (f"2026{n:04}", _("Student {number}", number=n), _("Section {number}", number=1 + n % 3))
        for n in range(1, SIZE + 1)
    ]
    (roster := folder / "roster.csv").write_bytes(csv_bytes([("id", "name", "section"), *people]))
    course, random = Course.read(folder), Random(1)
    for name, mistakes in tomllib.loads(MISTAKES.read_text(encoding="utf-8")).items():
        say(_("Grading {assignment} ...", assignment=name))
        download = folder / "downloads" / f"{name}.zip"
        download.write_bytes(
            pack(dict(_download(name, mistakes, [it[0] for it in people], random)))
        )
        assignment, request = (
            course.assignment(name),
            Request(download, folder / "marks" / name, roster),
        )
        book = grade_class(
            course, Code(course, assignment, key_for(assignment, PRACTICE_SEED)), request
        ).book
        _mark_most(book, random)
    return course


def _settings() -> dict[str, object]:
    comments = [
        {"text": _("Clear and complete.")},
        {"text": _("The results are not explained."), "points": -5},
        {"text": _("No word on time or memory."), "points": -3},
    ]
    rubric = {"report": {"title": _("Report"), "weight": 30, "comments": comments}}
    assignments = {name: {"due": due} for name, due in DUE.items()}
    return {
        "version": 1,
        "late": {"percent_per_day": 10},
        "term": {"weights": dict(zip(DUE, (25, 25, 50), strict=True))},
        "assignments": assignments
        | {"assignment5": assignments["assignment5"] | {"rubric": rubric}},
    }


def _download(
    name: str, mistakes: list[list[str]], students: list[str], random: Random
) -> Iterator[tuple[str, bytes]]:
    """As Blackboard writes one. The last student's work has a mistyped number."""
    solutions = SHIPPED / name / "solutions"
    right = [it for it in sorted(solutions.rglob("*.py")) if it.parent.name != "selection"]
    for place, student in enumerate(
        [*students[:-1], f"{students[-1]}1" if name == "assignment4" else students[-1]]
    ):
        if place > 10 and random.random() < 0.04 and student != students[-1]:
            continue
        if random.random() < 0.4:
            style, old, new = random.choice(mistakes)
            code = (solutions / f"{style}.py").read_text(encoding="utf-8").replace(old, new)
        else:
            code = random.choice(right).read_text(encoding="utf-8")
        code = re.sub(
            r"\b(n|current)\b(?!\w*=)", random.choice(NAMES[1:]) + "_node", code.split("\n", 1)[1]
        )
        code = f"# {student}{code}{HELPER if place in (3, 7) and name == 'assignment5' else ''}"
        time = DUE[name] + timedelta(minutes=random.randint(-6000, 600))
        start = f"Lab_{student}_attempt_{time:%Y-%m-%d-%H-%M-%S}_"
        yield f"{start}{name}.py", code.encode()
        if name == "assignment5" and place % 16 != 15:
            yield f"{start}report.md", _report(random).encode()


def _report(random: Random) -> str:
    counts = sorted(random.sample(range(6, 400), 6))
    rows = (f"| {4 * (n + 1)} | {counts[2 * n + 1]} | {counts[2 * n]} |" for n in range(3))
    return "\n".join(
        [
            f"# {_('Heuristic search (A and A*)')}\n",
            _("This report is made up, and so are its figures.") + "\n",
            f"| {_('Depth')} | misplaced | manhattan |\n|--:|--:|--:|",
            *rows,
        ]
    )


def _mark_most(book: Book, random: Random) -> None:
    def entries(marking: Marking) -> list[Entry]:
        found = []
        for part in book.record.rubric:
            for mark in (it for it in marking.marks[: SIZE * 3 // 4] if it.student.reports):
                comment = random.choice(part.comments)
                points, most = Decimal(int(part.weight + comment.points)), Decimal(int(part.weight))
                value = Marked(points, most, (comment.text,), mark.reports_digest).text()
                found.append(Entry(book.name, mark.student.key, PART + part.name, value, "sample"))
        return found

    book.decide(entries)
