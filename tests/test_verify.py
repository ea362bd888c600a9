"""Every suite proves itself, and a weak one is refused."""

import re
import shutil

import pytest
from support import ROOT, build_key, diagnosed, grade_source, grader_for, reference_source

from grader.course.course import Course
from grader.course.settings import read_toml
from grader.errors import KitError
from grader.grading.verify import right_styles, verify

ALL = list(Course(ROOT).folders())
CORE = ALL[:5]
LATER = [pytest.param(name, marks=pytest.mark.lengthy) for name in ALL[5:]]


def faults(name, seed, **switches):
    rows = list(verify(Course(ROOT).assignment(name).adjusted(switches, {}), seed))
    assert {"reference", "skeleton"} < {row.solution.partition(",")[0] for row in rows}
    if name in CORE:
        wrong = [row.score for row in rows if row.diagnoses]
        assert 0 < min(wrong) <= max(wrong) <= 97.5
    return [row for row in rows if row.fault or row.is_cheap]


@pytest.mark.parametrize("name", CORE + LATER)
def test_every_suite_is_fair_and_sharp(name):
    assert faults(name, None) == []
    assignment = grader_for(name).assignment
    assert len(right_styles(assignment)) >= (3 if name in CORE else 2)
    read_toml(assignment.folder / "assignment.toml", "assignment")
    points = [it for case in grader_for(name).key.cases for it in case.points.values()]
    assert sum(points) == 100
    assert min(points) > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "seed"), [(it, n) for n in range(100) for it in (ALL if n < 5 else CORE)]
)
def test_on_many_seeds(name, seed):
    assert faults(name, str(seed)) == []


def test_a_wrong_heuristic_loses_five_points_where_random_boards_would_spare_it():
    source = reference_source("astar").replace(
        "abs(row - goal_row) + abs(column - goal_column)",
        "sum(divmod(abs(square - goal.index(tile)), width))",
    )
    document = grade_source("assignment5", source, "70").document
    assert diagnosed(document) == ["flat-index-distance"]
    assert document["score"] <= 95


@pytest.mark.parametrize(
    ("name", "switches"),
    [
        ("assignment3", {"goal_test": "selection"}),
        ("assignment4", {"textbook": "cs188"}),
        *(
            pytest.param(f"assignment{number}", {"textbook": book}, marks=pytest.mark.slow)
            for number in (3, 4, 5)
            for book in ("aima", "cs188", "any")
        ),
        pytest.param("assignment5", {"reopening": "either"}, marks=pytest.mark.slow),
        pytest.param("assignment3", {"goal_test": "either"}, marks=pytest.mark.slow),
        pytest.param("assignment4", {"goal_test": "selection"}, marks=pytest.mark.slow),
        pytest.param("assignment4", {"goal_test": "either"}, marks=pytest.mark.slow),
    ],
)
def test_under_other_conventions_and_another_seed(name, switches):
    assert faults(name, "another", **switches) == []


@pytest.mark.slow
def test_a_course_may_make_a_mistake_cheap_but_an_author_may_not(tmp_path):
    shipped = Course(ROOT).assignment("assignment2")
    rows = list(verify(shipped.adjusted({}, {"points": {"ggs": {"path": 1}}}), None))
    cheap = [row.solution for row in rows if row.is_cheap]
    assert "start-goal-missed" in cheap
    assert not any(row.fault for row in rows)

    own = shutil.copytree(shipped.folder, tmp_path / "assignments" / "own") / "assignment.toml"
    own.write_text(re.sub(r"path = \d+", "path = 1", own.read_text("utf-8")), encoding="utf-8")
    (tmp_path / "course.toml").touch()
    rows = list(verify(Course.read(tmp_path).assignment("own"), None))
    assert [row.solution for row in rows if "should lose at least" in row.fault] == cheap


def test_a_switch_moves_a_reading_between_right_and_wrong():
    early = reference_source("bfs")
    late = (ROOT / "assignments/assignment3/solutions/selection/goal_when_dequeued.py").read_text(
        encoding="utf-8"
    )
    for value, named in {
        "generation": ([], ["goal-test-late"]),
        "selection": (["goal-test-early"], []),
        "either": ([], []),
    }.items():
        documents = [
            grade_source("assignment3", it, goal_test=value).document for it in (early, late)
        ]
        assert tuple(map(diagnosed, documents)) == named
        assert [it["score"] == 100 for it in documents] == [not ids for ids in named]


def test_siblings_must_be_taken_the_same_way_throughout():
    fickle = "in problem.successors(n)[:: -1 if problem.start == 'S' else 1]:"
    source = reference_source("dfs").replace("in problem.successors(n):", fickle)
    assert grade_source("assignment4", source).document["score"] < 100


def test_seeds_share_the_list_of_tests_and_no_hidden_input():
    practice, secret = (grader_for("assignment2", seed).key.cases for seed in (None, "secret"))
    assert [(it.name, it.points) for it in practice] == [(it.name, it.points) for it in secret]
    for ours, theirs in zip(practice, secret, strict=True):
        assert (repr(ours.inputs) == repr(theirs.inputs)) == (not ours.hidden)


@pytest.mark.parametrize(
    ("addition", "words"),
    [
        ("HIDDEN = HIDDEN[-4:-3]", "hidden cases expose"),
        ("PUBLIC = PUBLIC[:1]", "no public case shows"),
        ("PUBLIC.append(small('tie', '', given(graph('S A 1, S B 1, A G 5'))))", "ties one way"),
    ],
)
def test_a_weak_or_unfair_suite_is_refused(tmp_path, addition, words):
    folder = shutil.copytree(ROOT / "assignments" / "assignment2", tmp_path / "assignments" / "own")
    (tmp_path / "course.toml").touch()
    with (folder / "cases.py").open("a", encoding="utf-8") as file:
        file.write(addition.replace("S A 1, S B 1", "S B 1, S A 1") + "\n")
    with pytest.raises(KitError, match=words):
        build_key(Course.read(tmp_path).assignment("own"), "seed")
