"""`grade new`, the authoring guide as printed, and what an author is told about a mistake."""

import csv
import json
import re
import shlex
import shutil

import pytest
from click.testing import CliRunner
from support import ROOT, diagnosed, run_grade

from grader.cli import cli
from grader.course.course import Course
from grader.errors import KitError
from grader.grading.pipeline import Grader
from grader.keys.cache import key_for

GUIDE = (ROOT / "docs" / "authoring.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"(?ms)^(?:`([^`\n]+)`\n)?```(\w+)\n(.*?)^```$", GUIDE)


def grade(course, *arguments):
    done = CliRunner().invoke(cli, [*arguments, "--course", str(course)], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


@pytest.fixture(scope="module")
def guided(tmp_path_factory):
    """The course folder of someone who has followed the guide."""
    course = tmp_path_factory.mktemp("course")
    assert len(BLOCKS) == GUIDE.count("```") // 2
    for path, language, text in BLOCKS:
        if language != "sh":
            (course / path).parent.mkdir(exist_ok=True)
            (course / path).write_text(text, encoding="utf-8")
            continue
        for program, *arguments in map(shlex.split, text.splitlines()):
            if program == "rm":
                for name in arguments:
                    (course / name).unlink()
            else:
                done = run_grade(*arguments, cwd=course)
                assert (program, done.returncode) == ("grade", 0), done.stdout + done.stderr
    return course


def graded(course, name, source, folder):
    assignment = Course.read(course).assignment(name)
    (folder / f"{name}.py").write_text(source, encoding="utf-8")
    return Grader(assignment, key_for(assignment)).grade(folder).document


def reference(course, name):
    return (course / "assignments" / name / "reference.py").read_text(encoding="utf-8")


def test_list_grade_batch_and_release_find_a_new_assignment(guided, tmp_path):
    assert re.search(r"clauses +Clause form +to_clauses", grade(guided, "list"))
    right = reference(guided, "walk")
    for student, source in (("right", right), ("wrong", right.replace("min(", "max("))):
        (tmp_path / "class" / student).mkdir(parents=True)
        (tmp_path / "class" / student / "walk.py").write_text(source, encoding="utf-8")
    done = run_grade("walk", tmp_path / "class" / "right", "--json", cwd=guided)
    assert json.loads(done.stdout)["score"] == 100

    grade(guided, "release", str(tmp_path / "students"), "walk", "clauses")
    released = tmp_path / "students" / "kit" / "assignments" / "clauses"
    assert (released / "key.json").exists() and not (released / "reference.py").exists()
    assert "Skolem" in (tmp_path / "students" / "clauses.md").read_text(encoding="utf-8")

    done = run_grade("batch", "walk", tmp_path / "class", "--out", tmp_path / "out", cwd=guided)
    assert done.returncode == 0, done.stderr
    with (tmp_path / "out" / "gradebook.csv").open(encoding="utf-8-sig") as file:
        scores = {row["student"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores["right"] == 100 > scores["wrong"]


def test_the_scaffolds_misconception_is_named(guided, tmp_path):
    source = reference(guided, "walk").replace("not in path", "is not None")
    assert diagnosed(graded(guided, "walk", source, tmp_path)) == ["walks-back"]


@pytest.mark.parametrize(
    ("old", "new", "right"),
    [
        ('f"sk_{x[1:]}"', 'f"sk{len(terms)}"', True),
        ("(*scope, x), terms)", '(*scope, x + "1"), (*terms, (x, x + "1")))', True),
        ("left + right", "right + left", True),
        ('f"sk_{x[1:]}"', '"sk"', False),
        (", *scope))", ",))", False),
        ('(word == "all") == positive', 'word == "all"', False),
    ],
)
def test_clauses_are_compared_up_to_renaming(guided, tmp_path, old, new, right):
    source = reference(guided, "clauses")
    assert old in source
    document = graded(guided, "clauses", source.replace(old, new), tmp_path)
    assert document["status"] == "graded"
    assert (document["score"] == 100) == right
    assert not any("assert " in test["message"] for test in document["tests"])


def test_the_clause_form_reference_gives_the_clauses_worked_by_hand(guided):
    names = {}
    exec(reference(guided, "clauses"), names)
    formula = ("not", ("some", "?x", ("and", ("P", "?x"), ("all", "?y", ("Q", "?x", "?y")))))
    clause = [("not", ("P", "?x")), ("not", ("Q", "?x", ("sk_y", "?x")))]
    assert names["to_clauses"](formula) == [clause]


def test_the_course_folder_changes_a_shipped_assignment(guided):
    assignment = Course.read(guided).assignment("assignment5")
    assert assignment.pools()["astar", "path", False] == 20
    assert "2 s of CPU time" in assignment.handout()
    (run,) = key_for(assignment).public_case("lecture").expected.values()
    assert run.result == (["S", "A", "G"], 5)


@pytest.mark.parametrize(
    "name", ["verify", "Assignment3", "common", "random", "nul", "../up", "a b", "作业", "a\n", ""]
)
def test_a_name_that_cannot_work_is_refused(tmp_path, name):
    with pytest.raises(KitError, match="name"):
        grade(tmp_path, "new", name)
    assert not list(tmp_path.iterdir())


def test_existing_work_is_left_alone(tmp_path):
    (tmp_path / "course.toml").write_text("# mine\n", encoding="utf-8")
    grade(tmp_path, "new", "lab-1")
    assert "Fair and sharp" in grade(tmp_path, "verify", "lab-1", "--seed", "another")
    (handout := tmp_path / "assignments" / "lab-1" / "handout.md").write_text("x", encoding="utf-8")
    for name in ("lab-1", "LAB-1"):
        with pytest.raises(KitError, match="exists already"):
            grade(tmp_path, "new", name)
    assert handout.read_text(encoding="utf-8") == "x"
    assert (tmp_path / "course.toml").read_text(encoding="utf-8") == "# mine\n"


OWN_PROBLEM = "class Mine(Graph): ...\nSTUCK = Mine("
MISTAKES = [
    ("assignment.toml", "parameters", "paramters", "'parameters' is a required|'paramters'"),
    ("assignment.toml", "order =", "ordr =", "test_ordr"),
    ("handout.md", None, None, "handout.md is missing"),
    ("handout.md", "{% include", "{% inclde", "handout.md.*inclde"),
    ("skeleton.py", None, None, "skeleton.py"),
    ("reference.py", None, None, "reference.py"),
    ("reference.py", "def walk", "def wlak", "reference.py does not define walk"),
    ("reference.py", "if not steps:", "if not steps", r"reference.py, line 10: SyntaxError"),
    ("reference.py", "grader.problems", "grader.problms", "reference.py, line 3: ModuleNotFound"),
    ("reference.py", "+= cost", "+= cots", "reference's walk raised NameError.*cots"),
    ("reference.py", "+= cost", "+= cost if cost < 9 else 1 / 0", "raised ZeroDivisionError"),
    ("driver.py", "import Watch", "import Wach", "driver.py, line 6: ImportError"),
    ("cases.py", None, None, "cases.py"),
    ("cases.py", "random.sample(range", "random.smple(range", "cases.py, line 20: AttributeError"),
    ("cases.py", '{"problem": STUCK}', "STUCK", "inputs should be a dict"),
    ("cases.py", '{"problem": STUCK}', '{"graph": STUCK}', "graph"),
    ("cases.py", "STUCK = Graph(", OWN_PROBLEM, "cannot import Mine"),
    ("cases.py", "PUBLIC = [", "PUBLIC = [3, ", "no Public and no Family"),
    ("cases.py", "HIDDEN =", "HIDEN =", "no hidden case"),
    ("misconceptions.py", "def models", "def model", "should define models"),
    ("misconceptions.py", 'Model("walk"', 'Model("wlak"', "names no function.*wlak"),
    ("misconceptions.py", "m not in", "n not in", "walks-back.*0 times"),
    ("test_suite.py", None, None, "test_order"),
    ("test_suite.py", "order(run: Run,", "order(tmp_path, run: Run,", "asks for 'tmp_path'"),
    (
        "test_suite.py",
        "def test_path",
        "def test_more(): ...\ndef test_path",
        "test_more would never",
    ),
    ("test_suite.py", "checks.same_path", "checks.same_pth", "same_pth"),
]


@pytest.mark.parametrize(("file", "old", "new", "message"), MISTAKES)
def test_an_authors_mistake_is_named(tmp_path, file, old, new, message):
    grade(tmp_path, "new", "walk")
    path = tmp_path / "assignments" / "walk" / file
    if old is None:
        shutil.move(path, tmp_path / "elsewhere")
    else:
        text = path.read_text(encoding="utf-8")
        assert text.count(old) == 1
        path.write_text(text.replace(old, new), encoding="utf-8")
    with pytest.raises((KitError, FileNotFoundError), match=message):
        grade(tmp_path, "verify", "walk")
