"""`grade new`, the authoring guide as printed, and what an author is told about a mistake."""

import csv
import json
import os
import re
import shlex
import shutil

import pytest
from batch_support import write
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
    ("reference.py", "grader.authoring", "grader.authorng", "reference.py, line 3: ModuleNotFound"),
    ("reference.py", "+= cost", "+= cots", "reference's walk raised NameError.*cots"),
    ("reference.py", "+= cost", "+= cost if cost < 9 else 1 / 0", "raised ZeroDivisionError"),
    ("driver.py", "Problem, Watch", "Problem, Wach", "driver.py, line 5: ImportError"),
    ("cases.py", None, None, "cases.py"),
    ("cases.py", "random.sample(range", "random.smple(range", "cases.py, line 19: AttributeError"),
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
    ("test_suite.py", "same_path(", "same_pth(", "same_pth"),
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


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert text.count(old) == 1
    file.write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture
def walk(tmp_path):
    """The folder that `grade new walk` writes, in the course `tmp_path`."""
    grade(tmp_path, "new", "walk")
    return tmp_path / "assignments" / "walk"


FROM_FILES = """
import json
from pathlib import Path
from grader.authoring import Graph, Public
PUBLIC = [
    Public(it.stem, "from a file", {"problem": Graph(json.loads(it.read_bytes()), "S", ["G"])})
    for it in sorted(Path(__file__).parent.glob("*.json"))
]
"""


def cost_in_the_key(course, case):
    key = key_for(Course.read(course).assignment("walk"))
    return key.public_case(case).expected["standard"].result[1]


def test_a_key_follows_the_data_files_that_its_cases_read(walk, tmp_path, tmp_path_factory):
    write(tmp_path / "cases", {"walk.py": FROM_FILES, "first.json": '[["S", "G", 3]]'})
    assert cost_in_the_key(tmp_path, "first") == 3
    write(tmp_path / "cases/first.json", '[["S", "G", 4]]')
    assert cost_in_the_key(tmp_path, "first") == 4
    write(tmp_path / "cases/second.json", '[["S", "G", 5]]')
    assert cost_in_the_key(tmp_path, "second") == 5

    next_year = shutil.copytree(tmp_path, tmp_path_factory.mktemp("next") / "course")
    write(next_year / "cases/first.json", '[["S", "G", 6]]')
    assert [cost_in_the_key(it, "first") for it in (next_year, tmp_path)] == [6, 4]


def test_an_unchanged_key_is_not_built_again(walk, tmp_path, monkeypatch):
    write(tmp_path / "cases", {"walk.py": FROM_FILES, "first.json": '[["S", "G", 3]]'})
    cost_in_the_key(tmp_path, "first")
    monkeypatch.delattr("grader.keys.build.Builder")
    write(tmp_path / "notes.txt", "not a case")
    write(walk / "__pycache__/test_suite.pyc", "as grading leaves behind")
    before = key_for(Course.read(tmp_path).assignment("walk"))
    write(tmp_path / "course.toml", "assignments.walk.limits.total_seconds = 600")
    assert cost_in_the_key(tmp_path, "first") == 3
    # A batch keeps its results under the digest, and must grade again with the new limit.
    assert key_for(Course.read(tmp_path).assignment("walk")).digest != before.digest


@pytest.mark.parametrize(
    "spin",
    [
        pytest.param("while True: pass", marks=pytest.mark.lengthy),
        "for _ in iter(int, 1): pass",
        pytest.param("any(False for _ in iter(int, 1))", marks=pytest.mark.lengthy),
    ],
)
def test_a_misconception_that_spins_is_stopped_and_named(walk, tmp_path, spin):
    form = f"Edit('return None', {spin!r})"
    stuck = f"Misconception('stuck', 'It never gives up', 'See step 3.', {form})"
    edit(walk / "misconceptions.py", "[WALKS_BACK]", f"[WALKS_BACK, {stuck}]")
    family = 'Family("a dead end", random_graph, count=2, where=lambda run: not run.result)'
    edit(walk / "cases.py", "HIDDEN = [", f"HIDDEN = [{family},")
    done = run_grade("verify", "walk", cwd=tmp_path, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"stuck .* yes +ok", done.stdout)


def test_a_reference_may_hold_what_looks_like_a_definition_in_a_string(walk, tmp_path):
    usage = '    """Try it so:\n\n\ndef main():\n    print(walk(maze))\n"""\n'
    edit(walk / "reference.py", "    path, total =", f"{usage}    path, total =")
    edit(walk / "misconceptions.py", 'path", "")', 'path", "", within="walk")')
    assert "Fair and sharp" in grade(tmp_path, "verify", "walk")


CROSSING = {
    "assignment.toml": """version = 1
title = "Missionaries and cannibals"
functions.solve = { parameters = ["n", "k"], points = { path = 100 } }
""",
    "handout.md": "Return a shortest list of states, or None.",
    "skeleton.py": "def solve(n, k):\n    raise NotImplementedError\n",
    "reference.py": """
def moves(n, k):
    states = [(m, c, b) for m in range(n + 1) for c in range(n + 1) for b in (0, 1)]
    safe = [(m, c, b) for m, c, b in states if m in (0, n, c)]
    over = [(s, t) for s in safe for t in safe if s[2] > t[2] and s[0] >= t[0] and s[1] >= t[1]]
    over = [(s, t) for s, t in over if 1 <= s[0] - t[0] + s[1] - t[1] <= k]
    return over + [(t, s) for s, t in over]

def solve(n, k):
    paths, legal = [[(n, n, 1)]], moves(n, k)
    for path in paths:
        if path[-1] == (0, 0, 0):
            return path
        seen = {it[-1] for it in paths}
        paths += [[*path, t] for s, t in legal if s == path[-1] and t not in seen]
""",
    "cases.py": """
from grader.authoring import Family, Public, load_reference
def study(inputs):
    return {"moves": load_reference(__file__).moves(**inputs)}
def draw(random):
    return {"n": random.randint(2, 7), "k": random.randint(2, 4)}
PUBLIC = [
    Public("three", "the classic", {"n": 3, "k": 2}, study=study),
    Public("four", "no solution", {"n": 4, "k": 2}, study=study),
]
HIDDEN = [Family("any size", draw, count=4, study=study)]
""",
    "test_suite.py": """
def test_path(result, expected, case):
    assert len(result or []) == len(expected.result or [])
    assert not result or set(zip(result, result[1:])) <= set(case.facts["moves"])
""",
}


@pytest.fixture
def crossing(tmp_path):
    write(tmp_path / "course", {"course.toml": "version = 1", "assignments": {"mc": CROSSING}})
    return tmp_path / "course"


def test_a_case_may_have_no_solution_and_doing_nothing_still_earns_nothing(crossing, tmp_path):
    assert "Fair and sharp" in grade(crossing, "verify", "mc")
    key = key_for(Course.read(crossing).assignment("mc"))
    three, four = (key.public_case(it).expected["standard"].result for it in ("three", "four"))
    assert (len(three) - 1, four) == (11, None)  # the well-known answers
    assert graded(crossing, "mc", "def solve(n, k):\n    return None\n", tmp_path)["score"] == 0


def test_a_suite_is_told_how_to_use_its_authors_function(crossing):
    edit(crossing / "assignments/mc/test_suite.py", "def ", "import assignments.mc.reference\ndef ")
    with pytest.raises(KitError, match=r"test_suite\.py.*load_reference.*study="):
        grade(crossing, "verify", "mc")


def test_a_suite_uses_its_authors_function_and_students_get_no_solution(crossing, tmp_path):
    grade(crossing, "release", str(students := tmp_path / "students"), "mc")
    assert not [
        it for it in students.rglob("*.*") if it.is_file() and b"def moves(n, k)" in it.read_bytes()
    ]
    right = CROSSING["reference.py"]
    scores = []
    for source in (right, right.replace("return path", "return sorted(path)")):
        write(students / "mc.py", source)
        environment = os.environ | {"PYTHONPATH": str(students / "kit")}
        scores.append(json.loads(run_grade("mc", "--json", cwd=students, env=environment).stdout))
    assert scores[0]["score"] == 100
    assert scores[1]["tests"][0]["outcome"] == "failed"  # as long as it should be, but not legal
