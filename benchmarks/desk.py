"""`python dev.py benchmarks.desk`: the desk's pages, for 1,000 students and ten assignments."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from decimal import Decimal
from pathlib import Path
from urllib.request import urlopen

from playwright.sync_api import sync_playwright

from benchmarks.classes import SOLUTIONS, wrong_solutions
from grader.batch.book import Book
from grader.batch.decisions import PART, Marked
from grader.batch.ledger import Entry
from grader.course.course import Course

SIZE, TIMES = 1000, 9
PAGES = {
    "The term": "",
    "An assignment": "a/assignment3/",
    "A student": "a/assignment3/student?key=20260500",
    "Marking": "a/assignment3/marking?key=20260500",
}
GRADE = [sys.executable, "-m", "grader"]


def build(work: Path) -> None:
    """One class is graded and marked, and stands for all ten assignments."""
    codes = [it.read_text(encoding="utf-8") for it in SOLUTIONS.glob("generation/*.py")] * 6
    codes += wrong_solutions()[:16]
    keys = [f"2026{number:04}" for number in range(SIZE)]
    for number, key in enumerate(keys):
        (own := work / "in" / key).mkdir(parents=True)
        (own / "assignment3.py").write_text(codes[number % len(codes)], encoding="utf-8")
        (own / "report.md").write_text(f"# Report {number}", encoding="utf-8")
    roster = "".join(f"{key},Student {n},Section {n % 8}\n" for n, key in enumerate(keys))
    (work / "roster.csv").write_text(f"id,name,section\n{roster}", encoding="utf-8")
    (work / "course.toml").write_text(
        "[assignments.assignment3.rubric]\nreport = 30", encoding="utf-8"
    )
    batch = ["batch", "assignment3", "in", "--out", "marks/assignment3", "--roster", "roster.csv"]
    subprocess.run([*GRADE, *batch], cwd=work, check=True, stdout=subprocess.DEVNULL)
    Book(first := work / "marks/assignment3", Course.read(work)).decide(
        lambda marking: [
            Entry(
                "assignment3",
                it.student.key,
                PART + "report",
                Marked(Decimal(25), Decimal(30), (), it.reports_digest).text(),
                "benchmark",
            )
            for it in marking.marks
        ]
    )
    for name in (f"assignment{number}" for number in range(1, 11) if number != 3):
        shutil.copytree(first, other := first.with_name(name), copy_function=os.link)
        for file in ("batch.json", "class.json", "marks.sqlite"):
            data = (other / file).read_bytes()
            (other / file).unlink()
            (other / file).write_bytes(data.replace(b'"assignment3"', f'"{name}"'.encode(), 1))


def seconds(address: str, form: str | None = None) -> float:
    began = time.perf_counter()
    with urlopen(address, form.encode() if form else None) as response:
        response.read()
    return time.perf_counter() - began


def measure(address: str) -> None:
    print("| Page | Served | Loaded in Chromium |\n|---|--:|--:|")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, path in PAGES.items():
            served, loaded = [seconds(address + path) for _ in range(TIMES)], []
            for _ in range(TIMES):
                page.goto("about:blank")
                page.goto(address + path)
                loaded.append(
                    page.evaluate(
                        "performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd"
                    )
                )
            times = statistics.median(served), statistics.median(loaded) / 1000
            print(f"| {name} | {times[0]:.2f} s | {times[1]:.2f} s |")
    saves, terms = [], []
    for number in range(TIMES):
        form = f"key=2026000{number}&field=add&value=-1&why=benchmark"
        saves.append(seconds(f"{address}a/assignment3/regrade", form))
        terms.append(seconds(address))
    print(f"| A save, with every export written again | {statistics.median(saves):.2f} s | |")
    print(f"| The term, after a save | {statistics.median(terms):.2f} s | |")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(scratch))
        with subprocess.Popen(
            [*GRADE, "desk"], cwd=scratch, stdout=subprocess.PIPE, encoding="utf-8"
        ) as desk:
            try:
                measure(next(it.strip() for it in desk.stdout or () if it.startswith("http")))
            finally:
                desk.terminate()


main()
