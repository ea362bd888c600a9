"""A score depends on the code alone: not on timing, on chance, or on what is tried beside it."""

import re
import subprocess
import sys

import pytest
from support import ROOT, grade_source, grader_for, reference_source

from grader.grading.pipeline import Grader

RIGHT = (ROOT / "examples" / "bfs_right.py").read_text(encoding="utf-8")
HEADER = "def bfs(problem, trace):\n"
BUSY = "import time\nbegan = time.time()\nwhile time.time() < began + 0.15: pass\n"
# Its one mistake is a global that outlives the call.
FORGETFUL = """
from collections import deque
seen = set()
def bfs(problem, trace):
    queue, closed = deque([([problem.start], 0)]), set()
    seen.add(problem.start)
    while queue:
        trace(queue, closed)
        path, cost = queue.popleft()
        if problem.is_goal(path[-1]):
            return path, cost
        closed.add(path[-1])
        for _, state, step in problem.successors(path[-1]):
            if problem.is_goal(state):
                return [*path, state], cost + step
            if state not in seen:
                seen.add(state)
                queue.append(([*path, state], cost + step))
"""
TRY_OUT = "from grader.problems import romania\nprint(bfs(romania(), lambda *tables: None))\n"


def starting_with(code):
    return RIGHT.replace(HEADER, f"{HEADER}    {code}\n")


def grade(source, tmp_path=None, **limits):
    if not limits:
        return grade_source("assignment3", source).document
    usual = grader_for("assignment3")
    (tmp_path / "assignment3.py").write_text(source, encoding="utf-8")
    hasty = usual.assignment.adjusted({}, {"limits": limits})
    return Grader(hasty, usual.key).grade(tmp_path).document


def outcomes(document):
    return {test["case"]: test["outcome"] for test in document["tests"]}


def test_hangs_do_not_shorten_the_limits_of_other_cases(tmp_path):
    cases = grader_for("assignment3").key.cases
    hanging = {case.name for case in cases if case.problem.start in ("A", "S")}
    assert len(hanging) > 5
    spin = "while problem.start in ('A', 'S') or time.process_time() < end: pass"
    source = starting_with(f"import time; end = time.process_time() + 0.06\n    {spin}")
    seen = outcomes(grade(source, tmp_path, cpu_seconds=0.2))
    assert seen == {it.name: "timeout" if it.name in hanging else "passed" for it in cases}


def test_a_hang_costs_the_same_with_and_without_a_pause(tmp_path):
    hangs = RIGHT.replace("    return None", "    while True: pass")
    pauses = hangs.replace(HEADER, f"{HEADER}    import time; time.sleep(0.45)\n")
    alone, both = (outcomes(grade(it, tmp_path, cpu_seconds=0.2)) for it in (hangs, pauses))
    assert both == alone
    assert set(alone.values()) == {"passed", "timeout"}


def test_one_deadline_bounds_a_submission_and_says_so(tmp_path):
    document = grade(starting_with("while True: pass"), tmp_path, cpu_seconds=0.2, total_seconds=1)
    seen = list(outcomes(document).values())
    assert (seen[0], seen[-1]) == ("timeout", "not_run")
    assert f"deadline of 1 seconds: {seen.count('not_run')} cases" in document["message"]


@pytest.mark.parametrize(
    "spin", ["def astar(problem, trace):\n    while True: pass\n", "while True: pass\n" * 9]
)
def test_code_that_the_deadline_kept_from_loading_is_not_blamed(tmp_path, spin):
    """The heuristics have a process of their own, whose turn comes after that of astar."""
    usual, limits = grader_for("assignment5"), {"total_seconds": 0.5, "load_seconds": 0.2}
    (tmp_path / "assignment5.py").write_text(reference_source("astar") + spin, encoding="utf-8")
    result = Grader(usual.assignment.adjusted({}, {"limits": limits}), usual.key).grade(tmp_path)
    unrun = list(outcomes(result.document).values()).count("not_run")
    assert f"deadline of 0.5 seconds: {unrun} cases" in result.document["message"]
    assert {result.runs[it.name].cause for it in usual.key.cases_of("manhattan")} == {"skipped"}


@pytest.mark.parametrize(
    "source",
    [
        starting_with("import time; time.sleep(60)"),
        f"{RIGHT}\nfrom time import sleep\nsleep(60)\nsleep(60)\nsleep(60)\n",
    ],
    ids=["in the search", "in demos"],
)
def test_sleep_takes_no_time(source):
    document = grade(source)
    assert document["score"] == 100
    assert ["sleep takes no time" in it for it in document["warnings"]] == [True]


def test_any_number_of_demos_may_hang(tmp_path):
    document = grade(RIGHT + "\nwhile True: pass\n" * 4, tmp_path, load_seconds=0.2)
    assert (document["score"], len(document["warnings"])) == (100, 4)


@pytest.mark.parametrize("trial", [BUSY, TRY_OUT, TRY_OUT + BUSY], ids=["slow", "try-out", "both"])
def test_trial_code_changes_no_outcome(trial):
    alone = grade(FORGETFUL)
    assert 50 < alone["score"] < 100
    assert outcomes(grade(FORGETFUL + trial)) == outcomes(alone)


@pytest.mark.parametrize(
    "setup",
    [
        "TABLE = slowly()",
        "TABLE = {}\nTABLE.update(slowly())",
        "TABLE = {}\ndef fill(): TABLE.update(slowly())\nfill()",
        "def fill():\n    global TABLE\n    TABLE = slowly()\nfill()",
        "class Box: pass\nBOX = (slowly(), Box())[1]\nTABLE = {'ready': isinstance(BOX, Box)}",
        "class Box: table = {}\nBox.table.update(slowly())\nTABLE = Box.table",
    ],
    ids=range(6),
)
def test_what_slow_code_prepares_is_there_for_every_case(setup, tmp_path):
    slowly = "".join(f"    {line}\n" for line in BUSY.splitlines())
    source = starting_with("assert TABLE['ready']\n    while problem.start == 'Arad': pass")
    source += f"\ndef slowly():\n{slowly}    return {{'ready': True}}\n{setup}\n"
    seen = outcomes(grade(source, tmp_path, cpu_seconds=0.2))
    assert {case for case, outcome in seen.items() if outcome != "passed"} == {"romania"}


def test_a_table_made_with_a_graded_function_is_kept():
    source = reference_source("astar").replace("    return sum(", "    TABLE[1]\n    return sum(")
    source += (
        "\nTABLE = {}\nfor n in (1, 2):\n    TABLE[n] = manhattan((0, 1, 2, 3), (1, 0, 2, 3))\n"
    )
    assert grade_source("assignment5", source).document["score"] == 100


@pytest.mark.parametrize(
    "draw",
    [
        "import random; it = random.random()",
        "from random import Random; it = Random().random()",
        "import random; random.seed(); it = random.random()",
        "import secrets; it = secrets.randbits(60)",
        "import os; it = os.urandom(8)",
    ],
    ids=range(5),
)
def test_chance_is_the_same_on_every_run(draw):
    first, second = (grade(starting_with(f"{draw}; print(it)"))["output"] for _ in range(2))
    assert first == second
    draws = re.findall(r"(?m)^\[.*\]\n(.*)", first)  # each case's first
    assert len(draws) > 5
    assert len(set(draws)) == 1


BORROWERS = {
    "a call": "from grader.problems import SlidingPuzzle",
    "its source": "import inspect, grader.problems.puzzles as m\nexec(inspect.getsource(m))",
    "a second import": "import sys\nsys.modules.pop('grader.problems.puzzles', 0)\n"
    "from grader.problems.puzzles import SlidingPuzzle",
    "its file": "import grader\nexec(open(grader.__path__[0] + '/problems/puzzles.py').read())",
}


@pytest.mark.parametrize("route", BORROWERS)
def test_the_kits_heuristics_cannot_be_borrowed(route):
    source = BORROWERS[route] + "\ndef manhattan(b, g): return SlidingPuzzle(b, g).h(b)\n"
    document = grade_source("assignment5", source).document
    if route in ("a second import", "its file") and sys.platform != "linux":
        pytest.skip("only Linux closes files")
    assert (document["status"], document["score"]) == ("graded", 0)


def test_the_kits_evaluation_cannot_be_borrowed():
    source = "from grader.problems.games import TicTacToe\n"
    source += "def open_lines(board): return TicTacToe().evaluate(board)\n"
    document = grade_source("assignment10", source).document
    assert document["score"] == 0
    assert "write that part yourself" in document["tests"][-1]["message"]


def test_trying_ones_code_on_a_withheld_problem_costs_nothing():
    trial = "from grader.problems import SlidingPuzzle\n"
    trial += "print(astar(SlidingPuzzle('123405786', '123456780'), lambda *tables: None))\n"
    document = grade_source("assignment5", reference_source("astar") + trial).document
    assert (document["score"], document["warnings"]) == (100, [])
    assert "(1, 2, 3, 4, 5, 6, 7, 8, 0)], 2)" in document["output"]


def test_pytest_looks_at_no_folder_above_the_kit():
    """One that is closed, or that changes meanwhile, would fail the grading."""
    script = f"""
import sys
from pathlib import Path
from support import ROOT, grade_source
listed = set()
def close(event, arguments):  # as mode 711 does, which would not hold for root
    if event in ("os.scandir", "os.listdir") and isinstance(arguments[0], str | Path):
        if Path(arguments[0]) in ROOT.parents:
            listed.add(arguments[0])
            raise PermissionError(13, "Permission denied")
sys.addaudithook(close)
print(grade_source("assignment3", {RIGHT!r}).document["score"], listed)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT / "tests", capture_output=True)
    assert done.stdout.decode().strip() == "100 set()"
