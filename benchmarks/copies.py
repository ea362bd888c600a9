"""`python dev.py benchmarks.copies FOLDER`: planted copies among real code, beside copydetect."""

import json
import re
import subprocess
import tempfile
import time
from pathlib import Path
from random import Random

import click

from benchmarks.disguises import disguised
from benchmarks.peers import install
from grader.copies.pairs import Source, similar_pairs
from grader.course.course import Course

PLANTED, SEEDS, LARGE = 20, 5, 1000
# Run by the peer's own Python, with its default settings. It prints the pairs, most alike first.
COPYDETECT = """
import itertools, json, pathlib, sys
from copydetect import CodeFingerprint, compare_files
given = list(CodeFingerprint(sys.argv[2], 25, 1).hashes)
files = sorted(pathlib.Path(sys.argv[1]).iterdir())
prints = {it.stem: CodeFingerprint(str(it), 25, 1, given) for it in files}
pairs = itertools.combinations(prints, 2)
alike = {pair: min(compare_files(*map(prints.get, pair))[1]) for pair in pairs}
print(json.dumps(sorted(alike, key=alike.get, reverse=True)))
"""


def planted_among_the_first(pairs: list[tuple[str, str]]) -> int:
    return sum(b == f"{a}-copy" for a, b in map(sorted, pairs[:PLANTED]))


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--assignment", "name", default="cs188")
@click.option("--starter", type=click.Path(exists=True), required=True, help="The peer's skeleton.")
def main(folder: Path, name: str, starter: str) -> None:
    """FOLDER holds one .py file for each of 100 or more independent solutions. None is run."""
    assignment = Course(Path()).assignment(name)
    given = assignment.skeleton(), assignment.handout()
    fixed = {"self", *re.findall(r"\w+", given[0])}
    real = {it.stem: it.read_text(encoding="utf-8") for it in sorted(folder.glob("*.py"))}
    print(f"{len(real)} solutions\n\n| Planting | Ours | copydetect |\n|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        python = install(Path(scratch, "peer"), "copydetect") / "python"
        for seed in range(SEEDS):
            random, files = Random(seed), Path(scratch, str(seed))
            files.mkdir()
            copied = random.sample(sorted(real), PLANTED)
            codes = real | {f"{it}-copy": disguised(real[it], fixed, random) for it in copied}
            for owner, code in codes.items():
                (files / f"{owner}.py").write_text(code, encoding="utf-8")
            ours = [
                (it.a, it.b) for it in similar_pairs([Source(*it) for it in codes.items()], *given)
            ]
            theirs = json.loads(subprocess.check_output([python, "-c", COPYDETECT, files, starter]))
            found = [planted_among_the_first(it) for it in (ours, theirs)]
            print(f"| {seed + 1} | {found[0]} | {found[1]} |")
    honest = similar_pairs([Source(*it) for it in real.items()], *given)
    print(f"\nWith none planted, the scores are: {[it.score for it in honest]}")
    originals = list(real.values())
    large = [
        Source(str(n), disguised(originals[n % len(real)], fixed, random)) for n in range(LARGE)
    ]
    began = time.perf_counter()
    similar_pairs(large, *given)
    print(f"Comparing {LARGE:,} disguises of them: {time.perf_counter() - began:.1f} s")


main()
