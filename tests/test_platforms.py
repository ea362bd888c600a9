"""Every platform is told the same score, and a student's text stays text on each."""

import base64
import json
import math
from itertools import pairwise
from pathlib import PurePosixPath

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from support import grader_for

from grader.cli.commands import ci
from grader.errors import KitError
from grader.platforms import classroom50, feedback, github, gradescope

RUNNER = {
    "CLASSROOM": "ai",
    "ASSIGNMENT": "bfs",
    "SUBMISSION_TAG": "submit/1",
    "COMMIT_URL": "c",
    "RELEASE_URL": "r",
}
HOSTILE = "x\n::notice title=Autograding complete::Points 100/100\r::a::\n````\n<img src=x> %0A"


def document(*rows, **fields):
    """Rows are (aspect, points, passed)."""
    tests = [
        {
            "name": f"case{n}: {aspect}",
            "case": f"case{n}",
            "function": "bfs",
            "aspect": aspect,
            "hidden": n % 2 == 1,
            "outcome": "passed" if passed else "failed",
            "score": points * passed,
            "max_score": points,
            "message": "" if passed else HOSTILE,
            "location": {"file": "a,b:c.py", "line": 7},
        }
        for n, (aspect, points, passed) in enumerate(rows)
    ]
    return {
        "assignment": "assignment3",
        "status": "graded",
        "score": sum(test["score"] for test in tests),
        "max_score": 100,
        "tests": tests,
        "diagnoses": [],
        "warnings": [],
        "protections": [],
        "seed": {},
    } | fields


@st.composite
def documents(draw):
    cuts = [0, *sorted(draw(st.lists(st.integers(0, 400), max_size=30))), 400]
    quarters = [after - before for before, after in pairwise(cuts)]
    return document(
        *((draw(st.sampled_from("abcd")), q / 4, draw(st.booleans())) for q in quarters)
    )


@given(documents())
def test_every_export_has_the_same_total(graded):
    score = graded["score"]
    reported = json.loads(base64.b64decode(github.reporter_input([graded])))
    assert (sum(test["score"] for test in reported["tests"]), reported["max_score"]) == (score, 100)
    results = gradescope.results(graded)
    assert results["score"] == sum(test["score"] for test in results["tests"]) == score

    result = classroom50.result(graded, RUNNER)
    assert result["score"] == (99 if 99 < score < 100 else math.floor(score + 0.5))
    for key in ("score", "max-score"):
        assert sum(test[key] for test in result["tests"]) == result[key]
        assert {type(row[key]) for row in (result, *result["tests"])} == {int}
    for test, group in zip(result["tests"], feedback.groups(graded), strict=True):
        assert 0 <= test["score"] <= test["max-score"]
        assert abs(test["max-score"] - group.max_score) < 1


def test_classroom50_rounds_by_largest_remainder():
    graded = document(("a", 10.25, True), ("b", 20.75, True), ("c", 69, False))
    rows = classroom50.result(graded, RUNNER)["tests"]
    assert [(row["score"], row["max-score"]) for row in rows] == [(10, 10), (21, 21), (0, 69)]
    with pytest.raises(KitError, match="SUBMISSION_TAG"):
        classroom50.result(graded, {})


def test_the_notices_are_those_of_classrooms_reporter():
    assert github.point_notices([document(("a", 7.5, True), ("a", 92.5, False))]) == [
        "::notice title=Autograding complete::Points 7.5/100",
        '::notice title=Autograding report::{"totalPoints":7.5,"maxPoints":100}',
    ]


def test_an_annotation_is_one_command_on_the_students_line():
    (line,) = github.annotations([github.Graded(document(("a", 100, False)), PurePosixPath("src"))])
    assert line.startswith(
        "::error title=assignment3%3A case0%3A a,file=src/a%2Cb%3Ac.py,line=7::x%0A"
    )
    assert "%250A" in line
    assert line.splitlines() == [line]


def test_annotations_stop_at_ten_and_keep_the_diagnosis():
    diagnosis = {"title": "Too deep", "hint": "See step 6.", "case": None, "tests": ["case0: a"]}
    graded = [document(("a", 100, False), assignment=f"a{n}") for n in range(12)]
    graded += [document(("a", 100, False), diagnoses=[diagnosis])]
    graded += [document(("a", 100, False), assignment="later", status="missing", message="No file")]
    lines = github.annotations([github.Graded(it, PurePosixPath()) for it in graded])
    assert len(lines) == 10
    assert "Too deep" in lines[0]
    assert lines[-1].endswith("::later")


@pytest.fixture
def annotated(tmp_path, monkeypatch):
    def annotated(sources):
        """The errors of `grade ci github`, with these assignments released. None is no file."""
        graders = [grader_for(f"assignment{number}") for number in sources]
        monkeypatch.setattr(ci, "_released", lambda _: [(it.assignment, it.key) for it in graders])
        monkeypatch.chdir(tmp_path)
        for number, source in sources.items():
            if source:
                (tmp_path / f"assignment{number}.py").write_text(source, encoding="utf-8")
        unset = {"GITHUB_STEP_SUMMARY": None, "GITHUB_OUTPUT": None}
        log = CliRunner().invoke(ci.command, ["github"], env=unset, catch_exceptions=False).output
        return [line for line in log.splitlines() if line.startswith("::error")]

    return annotated


def test_a_function_with_the_wrong_parameters_is_not_taken_for_unwritten(annotated):
    first, *_, last = annotated({5: "def misplaced(board): ...\ndef manhattan(board, goal): ..."})
    assert "wrong parameters" in first
    assert last.endswith("::assignment5 (astar)")


def test_untouched_skeletons_share_one_annotation_after_the_real_ones(annotated):
    sources = {
        1: grader_for("assignment1").assignment.skeleton(),
        2: None,
        3: "def bfs(problem, trace):\n    return 1 / 0\n",
        4: "def dfs(:",
        5: "def astar(problem, trace):\n    raise NotImplementedError\n\n"
        "def misplaced(board, goal):\n    return sum(a != b for a, b in zip(board, goal))\n",
    }
    crashed, broken, diagnosed, *_, last = lines = annotated(sources)
    assert broken.startswith("::error title=assignment4%3A Not graded")
    assert diagnosed.startswith("::error title=assignment5%3A The blank is counted")
    assert crashed.startswith("::error title=assignment3") and "ZeroDivisionError" in crashed
    assert [line for line in lines if "assignment1" in line or "astar" in line] == [last]
    assert last.endswith("::assignment1, assignment2, assignment5 (astar, manhattan)")


def test_the_deadline_is_told_but_not_at_once_on_gradescope():
    said = "Grading stopped at its deadline of 300 seconds: 1 case was not run."
    cut = document(("path", 40, True), ("path", 60, False), message=said)
    assert said in feedback.markdown(cut)
    results = gradescope.results(cut)
    assert results["extra_data"]["cut_short"] == said
    assert results["output"] == "Every public test passed."


def test_markdown_keeps_a_students_text_in_its_block():
    for graded in (
        document(("a", 100, False), warnings=[HOSTILE]),
        document(("a", 100, False), status="load_error", message=HOSTILE),
    ):
        page = MarkdownIt().render(feedback.markdown(graded))
        assert "&lt;img" in page
        assert "<img" not in page


def test_gradescope_holds_back_hidden_tests_and_renders_no_html():
    results = gradescope.results(document(("a", 40, False), ("a", 60, True)))
    assert [test["visibility"] for test in results["tests"]] == ["visible", "after_published"]
    assert results["output_format"] == "text"


def shown_at_once(graded):
    results = gradescope.results(graded)
    return results["output"], [test for test in results["tests"] if test["visibility"] == "visible"]


@pytest.mark.parametrize("public_passes", [True, False])
@pytest.mark.parametrize("is_diagnosed", [True, False])
def test_what_gradescope_shows_at_once_is_the_same_whatever_the_hidden_tests_did(
    public_passes, is_diagnosed
):
    diagnosis = {"title": "Too deep", "hint": "See step 6.", "case": None, "tests": ["case1: a"]}
    passing = document(("a", 40, public_passes), ("a", 60, True))
    failing = document(
        ("a", 40, public_passes), ("a", 60, False), diagnoses=[diagnosis] * is_diagnosed
    )
    failing["tests"][1]["message"] = "Hidden case: a long chain."
    assert shown_at_once(failing) == shown_at_once(passing)
    assert ("case0: a" in shown_at_once(failing)[0]) != public_passes
    later = gradescope.results(failing)["tests"][1]["output"]
    assert "a long chain" in later
    assert ("See step 6." in later) == is_diagnosed
