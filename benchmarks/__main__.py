"""Installs the kit and its peers afresh, times them, and prints a Markdown table."""

import csv
import json
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import click
import psutil

from benchmarks.classes import ROOT, write_class, wrong_solutions
from benchmarks.peers import check50_command, install, otter_command
from benchmarks.waiting import after_saves, heavy_rows
from grader.execution.runner import HANGS
from grader.model.causes import CAUSES

BASELINE = "import pytest\n\n@pytest.mark.parametrize('n', range(90))\ndef test_empty(n): pass\n"
# As on Windows and macOS.
UNFORKED = "from grader import cli, forks; forks.can_fork = lambda: False; cli.main()"


def timed(command: list[str], folder: Path) -> tuple[float, str]:
    began = time.perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    if done.returncode > 1:
        sys.exit(f"{command} failed:\n{done.stderr}")
    return time.perf_counter() - began, done.stdout


def batch(grade: str, source: Path, out: Path) -> tuple[float, float]:
    """The seconds, and the main process's peak in MB."""
    began, peak = time.perf_counter(), 0
    command = [grade, "batch", "assignment3", str(source), "--out", str(out)]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.05)
    seconds = time.perf_counter() - began
    with (out / "gradebook.csv").open(encoding="utf-8-sig") as file:
        full_marks = [float(row["score"]) == 100 for row in csv.DictReader(file)]
    # Speed counts only if the marks are right.
    assert full_marks == [number % 5 < 3 for number in range(len(list(source.iterdir())))]
    # A hang would be timed in place of the grader.
    for score in out.glob("students/*/score.json"):
        text = score.read_text(encoding="utf-8")
        assert not any(str(CAUSES[hang]) in text for hang in HANGS), score
    return seconds, peak / 2**20


def check_peers(commands: dict[str, list[str]], right: Path) -> None:
    """The peers must really grade: a right solution passes all of their tests."""
    right.mkdir()
    shutil.copy(ROOT / "examples" / "bfs_right.py", right / "assignment3.py")
    results = json.loads(timed(commands["check50"], right)[1])["results"]
    assert results and all(result["passed"] for result in results)
    timed(commands["Otter"], right)
    tests = json.loads((right / "results.json").read_text(encoding="utf-8"))["tests"]
    assert sum(test.get("score", 0) for test in tests) == len(results)


@click.command()
@click.option("--singles", default=20, help="Submissions graded one at a time by each tool.")
@click.option("--size", default=1000, help="The class.")
@click.option("--large", default=10_000, help="The large class; 0 leaves it out.")
def main(singles: int, size: int, large: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        os.environ["GRADE_CACHE"] = str(work / "keys")
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        ours = install(work / "ours", str(ROOT))
        peers = install(work / "peers", "check50", "otter-grader", "ipykernel")
        grade = str(ours / "grade")
        os.environ["PATH"] = f"{peers}{os.pathsep}{os.environ['PATH']}"
        (work / "test_empty.py").write_text(BASELINE, encoding="utf-8")
        usual = ["assignment3", "--output", "score.json"]
        commands = {
            "baseline": [str(ours / "pytest"), "-q", "--json-report", str(work / "test_empty.py")],
            "grade": [grade, *usual],
            "grade --html": [grade, *usual, "--html", "a.html"],
            "grade, unforked": [str(ours / "python"), "-Pc", UNFORKED, *usual],
            "check50": check50_command(peers, work / "check50"),
            "Otter": otter_command(peers, work / "otter"),
        }
        students = write_class(work / "singles", singles)
        check_peers(commands, work / "right")
        for command in commands.values():  # warms the disk cache
            timed(command, students[0])
        # The tools take turns, so that a slow moment of the machine hits them alike.
        turns = [{n: timed(it, folder)[0] for n, it in commands.items()} for folder in students]
        one = {name: statistics.median(turn[name] for turn in turns) for name in commands}
        cores = os.cpu_count() or 1
        with ThreadPoolExecutor(cores) as pool:
            began = time.perf_counter()
            list(pool.map(lambda folder: timed(commands["check50"], folder), 5 * students))
            check50_rate = 5 * singles / (time.perf_counter() - began)

        print(f"{platform.platform()}, Python {platform.python_version()}, {cores} cores\n")
        print("| Measured | Result | Compared |\n|---|--:|---|")
        for name, seconds in one.items():
            ratio = seconds / one["baseline"]
            print(f"| {name}, one submission | {seconds:.2f} s | {ratio:.2f} × the baseline |")
        for kind, is_right in (("right", True), ("wrong", False)):
            own = [it for number, it in enumerate(turns) if (number % 5 < 3) == is_right]
            mine, peer = (
                statistics.median(it[name] for it in own) for name in ("grade", "check50")
            )
            print(f"| grade, a {kind} one | {mine:.2f} s | {mine / peer:.2f} × check50 |")
        print(f"| check50 on all cores | {check50_rate:.1f} a second | |", flush=True)
        write_class(work / "class", size)
        first, memory = batch(grade, work / "class", work / "marks")
        rate = size / first
        print(
            f"| grade batch, {size:,} | {first:.0f} s, {rate:.1f} a second, {memory:.0f} MB | "
            f"{rate * one['baseline']:.1f} × the baseline; {rate / check50_rate:.1f} × check50 |"
        )
        again, _ = batch(grade, work / "class", work / "marks")
        print(
            f"| the same again | {again:.1f} s | {again / first:.2f} × the first run |", flush=True
        )
        sources = [it + ending for it in wrong_solutions() for ending in ("", "# saved again\n")]
        waits = after_saves(grade, work / "watched", sources)
        for kind, each in (("a new mistake", waits[::2]), ("the same runs", waits[1::2])):
            print(f"| --watch, {kind} | {statistics.median(each):.2f} s | |")
        print(*heavy_rows(grade, work), sep="\n", flush=True)
        if large:
            write_class(work / "large", large)
            seconds, memory = batch(grade, work / "large", work / "large-marks")
            print(
                f"| grade batch, {large:,} | {seconds:.0f} s, {memory:.0f} MB | "
                f"{seconds / first:.1f} × the time for {size:,} |"
            )


main()
