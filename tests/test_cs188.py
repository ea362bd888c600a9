"""`grade cs188` on model-written files in the shape of the Pacman project's search.py."""

import csv
import json

import pytest
from support import ROOT, diagnosed, grade_source, grader_for, run_grade

from grader.course.course import Course

SEARCH = """
import util
from game import Directions

class SearchProblem:
    def getStartState(self):
        util.raiseNotDefined()

def tinyMazeSearch(problem):
    return [Directions.SOUTH, Directions.WEST]

def search(problem, fringe, push):
    push((problem.getStartState(), [], 0))
    closed = []
    while not fringe.isEmpty():
        state, actions, g = fringe.pop()
        if problem.isGoalState(state):
            return actions
        if state in closed:
            continue
        closed.append(state)
        for successor, action, cost in problem.getSuccessors(state):
            push((successor, actions + [action], g + cost))
    util.raiseNotDefined()

def depthFirstSearch(problem):
    stack = util.Stack()
    return search(problem, stack, stack.push)

def breadthFirstSearch(problem):
    queue = util.Queue()
    return search(problem, queue, queue.push)

def uniformCostSearch(problem):
    heap = util.PriorityQueue()
    return search(problem, heap, lambda node: heap.update(node, node[2]))

def aStarSearch(problem, heuristic=lambda state, problem=None: 0):
    heap = util.PriorityQueueWithFunction(lambda node: node[2] + heuristic(node[0], problem))
    return search(problem, heap, heap.push)

bfs, dfs, astar, ucs = breadthFirstSearch, depthFirstSearch, aStarSearch, uniformCostSearch
"""
FUNCTIONS = ["depthFirstSearch", "breadthFirstSearch", "uniformCostSearch", "aStarSearch"]


def graded(old="", new=""):
    assert not old or SEARCH.count(old) == 1
    return grade_source("cs188", SEARCH.replace(old, new)).document


def test_a_right_file_gets_full_marks_with_no_other_file():
    document = graded()
    assert (document["score"], document["diagnoses"], document["warnings"]) == (100, [], [])
    assert list(dict.fromkeys(test["function"] for test in document["tests"])) == FUNCTIONS


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        (
            "closed = []",
            "closed = []; problem.getSuccessors(problem.getStartState())",
            "successors-called-twice",
        ),
        ("return actions", "return tuple(actions)", "wrong-answer-form"),
        ("return actions", "return actions or 'Stop'", "start-goal-missed"),
        ("return actions", "return None", "answer-lost"),
        ("g + cost", "cost", "step-cost-as-g"),
        ("heuristic(node[0], problem)", "heuristic(node, problem)", "h-wrong-argument"),
        (
            "[action]",
            "[{'N': 'North', 'S': 'South', 'E': 'East', 'W': 'West'}[action[0]]]",
            "maze-only",
        ),
    ],
)
def test_the_projects_usual_bugs_are_named(old, new, named):
    assert set(diagnosed(graded(old, new))) == {named}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("if state in closed:", "if state in closed or g > 999_999:"),
        ("closed = []", "closed = [(0, 0)]"),
    ],
)
def test_no_cost_stands_for_infinity_and_no_state_for_none(old, new):
    failed = {it["function"] for it in graded(old, new)["tests"] if it["outcome"] != "passed"}
    assert failed == set(FUNCTIONS)


def test_priorities_are_seen_without_trace():
    """A queue takes the same order, so only the numbers in the heap can tell these apart."""
    (by_depth,) = graded("update(node, node[2])", "update(node, len(node[1]))")["diagnoses"]
    (constant,) = graded("update(node, node[2])", "update(node, 7)")["diagnoses"]
    assert (by_depth["id"], constant["id"]) == ("cost-counts-steps", "no-reorder")
    assert {it.split()[1] for it in constant["evidence"]["priorities"]} == {"7"}


def test_a_replay_has_open_without_trace():
    result = grade_source("cs188", SEARCH)
    tables = [shot.tables["OPEN"] for shot in result.runs["bfs-short-cut"].tables]
    assert list(map(sorted, tables)) == [["S"], ["A", "B", "C"], ["B", "C"], ["C", "G"], ["G"]]


@pytest.mark.parametrize(
    "line", ["print 'start'", "f = lambda (a, b): a", "for _ in xrange(1): pass"]
)
def test_python_2_is_called_so(line):
    document = graded("closed = []", f"closed = []\n    {line}")
    assert document["score"] == 0
    assert "Python 2" in " ".join([document["message"], *document["warnings"]])


def test_the_skeleton_is_not_written_yet():
    document = grade_source("cs188", grader_for("cs188").assignment.skeleton()).document
    assert (document["score"], document["diagnoses"]) == (0, [])
    assert all("not written yet" in test["message"] for test in document["tests"])


OWN_STACK = """
class Stack(list):
    put = list.append
    def isEmpty(self): return not self
"""


@pytest.mark.parametrize(
    ("util", "source"),
    [
        ("print 'the Python 2 original'", SEARCH),
        (OWN_STACK, SEARCH.replace("stack.push", "stack.put")),
    ],
)
def test_a_util_beside_the_file_is_used_if_it_loads(tmp_path, util, source):
    (tmp_path / "search.py").write_text(source, encoding="utf-8")
    (tmp_path / "util.py").write_text(util, encoding="utf-8")
    assert json.loads(run_grade("cs188", "--json", cwd=tmp_path).stdout)["score"] == 100


def test_a_batch_of_project_folders(tmp_path):
    for student, source in {"s1": SEARCH, "s2": SEARCH.replace("g + cost", "cost")}.items():
        (folder := tmp_path / "class" / student / "search").mkdir(parents=True)
        (folder / "search.py").write_text(source, encoding="utf-8")
        (folder / "searchAgents.py").write_text("import search", encoding="utf-8")
    done = run_grade(
        "batch", "cs188", "class", "--out", "marks", "--seed", "practice", cwd=tmp_path
    )
    assert done.returncode == 0, done.stderr
    with (tmp_path / "marks" / "gradebook.csv").open(encoding="utf-8-sig") as file:
        scores = {row["student"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores["s1"] == 100 > scores["s2"] >= 50


def test_it_is_no_part_of_a_course_that_does_not_name_it(tmp_path):
    assert "cs188" not in Course(ROOT).taught()
    (tmp_path / "course.toml").write_text("version = 1\n[assignments.cs188]", encoding="utf-8")
    assert "cs188" in Course.read(tmp_path).taught()
