"""What else people wait for: feedback after a save, and the heaviest assignments and their keys."""

import os
import statistics
import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.classes import ROOT

HEAVY = {"assignment8": "plain.py", "assignment9": "plain_loops.py"}


def after_saves(grade: str, folder: Path, sources: Sequence[str]) -> list[float]:
    """Under --watch, the seconds from saving each of the sources to the end of its feedback."""
    folder.mkdir()
    (file := folder / "assignment3.py").write_bytes((ROOT / "examples/bfs_wrong.py").read_bytes())
    command, seconds = [grade, "assignment3", "--watch", "--lang", "en"], []
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as process:
        assert process.stdout
        ends = (line for line in process.stdout if "Save to grade again" in line)
        next(ends)
        for source in sources:
            time.sleep(0.3)
            began = time.perf_counter()
            file.write_text(source, encoding="utf-8")
            next(ends)
            seconds.append(time.perf_counter() - began)
        process.kill()
    return seconds


def heavy_rows(grade: str, folder: Path) -> Iterator[str]:
    for name, solution in HEAVY.items():
        command = [grade, name, str(ROOT / "assignments" / name / "solutions" / solution)]
        cold, warm = list[float](), list[float]()
        for turn in range(3):
            empty = os.environ | {"GRADE_CACHE": str(folder / f"{name}-{turn}")}
            for times in (cold, warm):
                began = time.perf_counter()
                subprocess.run(command, env=empty, check=True, stdout=subprocess.DEVNULL)
                times.append(time.perf_counter() - began)
        first, later = map(statistics.median, (cold, warm))
        yield f"| grade {name} | {later:.1f} s | its key takes {first - later:.1f} s |"
