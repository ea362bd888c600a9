"""A class of distinct submissions to assignment3, three in five of them right."""

import tomllib
from pathlib import Path
from random import Random

ROOT = Path(__file__).parents[1]
SOLUTIONS = ROOT / "assignments" / "assignment3" / "solutions"
# A hang is charged its time limit, whatever the grader's speed, so these mistakes are left out.
MAY_HANG = {"no-closed-check", "start-not-marked", "no-solution-mishandled", "closed-too-late"}


def wrong_solutions() -> list[str]:
    file = ROOT / "tests" / "corpus" / "first" / "assignment3.toml"
    corpus = tomllib.loads(file.read_text(encoding="utf-8"))
    sources = []
    for entry in corpus["wrong"]:
        source = (SOLUTIONS / f"{entry['style']}.py").read_text(encoding="utf-8")
        for old, new in entry["edits"]:
            source = source.replace(old, new)
        if not MAY_HANG & set(entry["labels"]):
            sources.append(source)
    return sources


def write_class(folder: Path, size: int) -> list[Path]:
    """Returns the students' folders."""
    right = [file.read_text(encoding="utf-8") for file in sorted(SOLUTIONS.glob("generation/*.py"))]
    wrong, random = wrong_solutions(), Random(0)
    students = [folder / f"student{number:05}" for number in range(size)]
    for number, student in enumerate(students):
        student.mkdir(parents=True)
        source = random.choice(right if number % 5 < 3 else wrong)
        (student / "assignment3.py").write_text(f"{source}\nSTUDENT = {number}\n", encoding="utf-8")
    return students
