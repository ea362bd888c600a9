"""The short form of an assignment: a handout and problem.py."""

import csv
import json
import subprocess
import sys

import pytest
from batch_support import write
from support import ROOT, diagnosed, edited, run_grade

from grader.course.course import Course
from grader.course.own_problem import SEARCHES
from grader.errors import KitError
from grader.grading.pipeline import Grader
from grader.keys.cache import key_for
from grader.report.findings import replayed

RIGHT, WRONG = (ROOT / "examples" / f"bfs_{it}.py" for it in ("right", "wrong"))
SCAFFOLD = (ROOT / "grader/scaffold/problem/problem.py").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    assert run_grade("new", "crossing", "--search", "bfs", cwd=folder).returncode == 0
    return folder


def test_two_files_give_marks_a_diagnosis_and_a_replay(course):
    assignment = Course.read(course).assignment("crossing")
    assert sorted(it.name for it in assignment.home.iterdir()) == ["handout.md", "problem.py"]
    grader = Grader(assignment, key := key_for(assignment))
    right, wrong = grader.grade(RIGHT), grader.grade(WRONG)
    # The known answers: eleven crossings for three of each, and none for four.
    assert (right.runs["classic"].result[1], right.runs["four"].result) == (11, None)
    assert (right.document["score"], diagnosed(wrong.document)) == (100, ["no-open-check"])
    assert "classic" in [case.name for case in replayed(key, wrong)]
    own = sum(sum(it.points.values()) for it in key.cases if "handout" in it.kind)
    assert 15 <= own <= 25
    classic = key.public_case("classic").problem
    assert [move[0] for move in classic.successors((3, 3, 1))] == ["0M 1C", "0M 2C", "1M 1C"]


def test_students_get_the_algorithm_under_the_authors_title(course):
    assignment = Course.read(course).assignment("crossing")
    handout = assignment.handout()
    assert handout.startswith(f"# {assignment.title}\n") and "Missionaries" in assignment.title
    assert "Take the first node n out of OPEN" in handout
    assert (
        "ssignment 3" not in (both := handout + assignment.skeleton()) and "assignment3" not in both
    )


@pytest.mark.lengthy
def test_it_is_released_without_its_source_and_marked_in_a_batch(course, tmp_path):
    assert run_grade("release", tmp_path / "out", "crossing", cwd=course).returncode == 0
    kit = tmp_path / "out" / "kit"
    assert not list(kit.glob("assignments/*/problem.py"))
    command = [sys.executable, "-m", "grader", "crossing", WRONG, "--json"]
    released = subprocess.run(command, cwd=kit, capture_output=True, encoding="utf-8")
    ours = json.loads(run_grade("crossing", WRONG, "--json", cwd=course).stdout)
    assert json.loads(released.stdout) == ours
    write(tmp_path / "class", {f"{it.stem}/crossing.py": it.read_bytes() for it in (RIGHT, WRONG)})
    run_grade("batch", "crossing", tmp_path / "class", "--out", tmp_path / "marks", cwd=course)
    with (tmp_path / "marks" / "gradebook.csv").open(encoding="utf-8-sig") as file:
        scores = {row["student"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores["bfs_right"] == 100 > scores["bfs_wrong"] > 0


@pytest.mark.parametrize(
    "search",
    [
        pytest.param(it, marks=pytest.mark.lengthy if it in ("dfs", "ucs") else pytest.mark.slow)
        for it in SEARCHES
    ],
)
def test_every_search_is_fair_and_sharp_on_it(tmp_path, search):
    run_grade("new", "crossing", "--search", search, cwd=tmp_path)
    done = run_grade("verify", "crossing", cwd=tmp_path)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "Fair and sharp."), done.stderr


H = "float(-(-(state[0] + state[1]) // self.seats))"
ASTAR = ('["bfs"]', '["astar"]')


@pytest.mark.parametrize(
    ("edits", "said"),
    [
        ([('["bfs"]', '["greedy"]')], "needs a line such as SEARCHES"),
        ([('["bfs"]', '"bfs"')], "needs a line such as SEARCHES"),
        ([('["bfs"]', '["bfs", "dfs"]')], "a folder of its own"),
        ([("VERSION = 1", "VERSION = 2")], "a newer kit"),
        ([ASTAR, ("def h(", "def heuristic(")], "needs a method h"),
        ([("state == (0, 0, 0)", "state == []")], "no public problem has a solution"),
        ([("1 - boat), 1)", "1 - boat))")], r"should give \(action, state, cost\), and not"),
        ([('"four"', '"puzzle"')], "the kit has a case named puzzle"),
        ([("return found", "return set(found)")], "differ from one run to the next"),
        ([("random.randint(2, 6)", "Random().randint(2, 12)")], "differ from one run to the next"),
        ([("PUBLIC = {", "CASES = {")], "needs PUBLIC"),
        ([("Crossing(4, 2)", "(4, 2)")], r"four: give an instance .* and not \(4, 2\)"),
        ([("(people, people, 1)", "[people, people, 1]")], r"and not \[3, 3, 1\]"),
        ([("1 - boat), 1)", "1 - boat), 0)")], "should cost more than 0"),
        ([('f"{m}M {c}C"', '"row"')], "one name or one end"),
        ([("Crossing(3, 2)", "Crossing(400, 4)")], "at most 1000 states"),
        ([("state == (0, 0, 0)", "state == nowhere")], r"problem.py, line \d+: NameError"),
        ([ASTAR, (H, "5 * state[0]")], "h should be consistent"),
        ([ASTAR, (H, "1")], "h should be 0 at every goal"),
    ],
)
def test_an_authors_slip_is_named(tmp_path, edits, said):
    files = {"course.toml": "version = 1\n", "assignments/own/problem.py": edited(SCAFFOLD, edits)}
    with pytest.raises(KitError, match=said):
        key_for(Course.read(write(tmp_path, files)).assignment("own"))
