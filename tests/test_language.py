"""How the language is chosen, and what follows it."""

import ast
import json
import os
import re
import subprocess
import sys

import pytest
from batch_support import write
from support import ROOT, run_grade

from grader import messages
from grader.course.course import Course

CHINESE = re.compile("[\u4e00-\u9fff]")
WRONG = ROOT / "examples" / "bfs_wrong.py"
LOCALE = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def grade(*arguments, cwd, **variables):
    kept = {name: value for name, value in os.environ.items() if name not in LOCALE}
    return run_grade(*arguments, cwd=cwd, env=kept | {"PYTHONUTF8": "1"} | variables)


@pytest.fixture
def chinese():
    messages.use_language("zh")
    yield
    messages.use_language("en")


@pytest.mark.parametrize(
    ("words", "variables", "course", "is_chinese"),
    [
        ("start --help", {"LANG": "zh_CN.UTF-8"}, "", True),
        ("start --help", {"LANG": "zh_CN.UTF-8", "LC_ALL": "fr_FR"}, "", False),
        ("start --help", {"LANG": "zh_CN.UTF-8"}, "en", False),
        ("start --help", {"LANG": "C"}, "zh", True),
        ("start --help", {"GRADE_LANG": "en"}, "zh", False),
        ("start --help --lang zh", {"GRADE_LANG": "en"}, "en", True),
        ("--lang=zh-CN start", {}, "", True),
    ],
)
def test_flag_then_variable_then_course_then_locale(tmp_path, words, variables, course, is_chinese):
    if course:
        write(tmp_path / "course.toml", f"version = 1\nlanguage = '{course}'\n")
    done = grade(*words.split(), cwd=tmp_path, **variables)
    said = done.stdout + done.stderr
    assert bool(CHINESE.search(said)) == is_chinese and ("Usage:" in said) != is_chinese


def test_an_unknown_language_is_refused_wherever_it_is_named(tmp_path):
    by_flag = grade("list", "--lang", "klingon", cwd=tmp_path)
    write(tmp_path / "course.toml", "version = 1\nlanguage = 'klingon'\n")
    for done in by_flag, grade("list", cwd=tmp_path):
        assert done.returncode == 2
        assert "there is no language 'klingon'; there are en, zh" in done.stderr


def test_json_follows_a_choice_and_not_the_locale(tmp_path):
    english = json.loads(grade("assignment3", WRONG, "--json", cwd=tmp_path).stdout)
    done = grade("assignment3", WRONG, "--output", "a.json", cwd=tmp_path, LANG="zh_CN.UTF-8")
    assert json.loads((tmp_path / "a.json").read_bytes()) == english
    chosen = json.loads(grade("assignment3", WRONG, "--json", "--lang", "zh", cwd=tmp_path).stdout)
    title = chosen["diagnoses"][0]["title"]
    assert CHINESE.search(title) and title in done.stdout
    assert [it["name"] for it in chosen["tests"]] == [it["name"] for it in english["tests"]]


def test_a_batch_is_worded_again_in_another_language(tmp_path):
    write(tmp_path / "class", {"ann.py": WRONG.read_bytes(), "bob": {"report.pdf": b"%PDF"}})
    seen = []
    for variables in ({}, {"LANG": "zh_CN.UTF-8"}, {"GRADE_LANG": "zh"}):
        grade("batch", "assignment3", "class", "--out", "out", cwd=tmp_path, **variables)
        documents = [json.loads(it.read_bytes()) for it in tmp_path.glob("out/students/*/*.json")]
        assert len(documents) == 2
        page = next(tmp_path.glob("out/students/ann*/feedback.html")).read_text(encoding="utf-8")
        headings = (tmp_path / "out/gradebook.csv").read_bytes().splitlines()[0]
        seen.append(
            (['lang="zh"' in page, *(bool(CHINESE.search(str(it))) for it in documents)], headings)
        )
    assert [it for it, _ in seen] == [[False] * 3, [True, False, False], [True] * 3]
    assert len({headings for _, headings in seen}) == 1


def test_a_students_course_file_has_no_say_in_marks_of_record(tmp_path):
    write(tmp_path, {"course.toml": "version = 1\nlanguage = 'zh'", "assignment3.py": "def ("})
    done = grade("assignment3", "--json", "--seed", "s1", cwd=tmp_path)
    assert not CHINESE.search(str(json.loads(done.stdout)))


def test_a_release_speaks_the_courses_language_and_keeps_the_others(tmp_path):
    settings = "version = 1\nlanguage = 'zh'\nassignments.assignment3.due = 2027-03-01"
    write(tmp_path, {"course/course.toml": settings, "empty": {"keep": ""}})
    grade("release", "../students", "assignment3", cwd=tmp_path / "course")
    for name in ("README.md", "assignment3.md", "assignment3.py"):
        assert CHINESE.search((tmp_path / "students" / name).read_text(encoding="utf-8"))
    command = [sys.executable, "-m", "grader", "start", "assignment3"]
    variables = os.environ | {"PYTHONPATH": str(tmp_path / "students/kit"), "PYTHONUTF8": "1"}
    for words, due in (
        ([], "截止时间：2027-03-01 23:59"),
        (["--lang", "en"], "Due: 2027-03-01 23:59"),
    ):
        subprocess.run(command + words, cwd=tmp_path / "empty", env=variables, check=True)
        handout = tmp_path / "empty/assignment3.md"
        assert due in handout.read_text(encoding="utf-8")
        handout.unlink()


@pytest.mark.parametrize(
    ("settings", "shown"),
    [
        ("", None),
        ("assignments.assignment3.due = 2027-03-01T18:00:00+08:00", "2027-03-01 18:00 (UTC+08:00)"),
        (
            "timezone = 'Asia/Shanghai'\nassignments.assignment3.due = 2027-03-01",
            "2027-03-01 23:59 (Asia/Shanghai)",
        ),
    ],
)
def test_a_handout_gives_the_due_date(tmp_path, settings, shown):
    write(tmp_path / "course.toml", f"version = 1\n{settings}")
    found = re.search(
        r"\*\*Due: (.*)\*\*", Course.read(tmp_path).assignment("assignment3").handout()
    )
    assert (found and found[1]) == shown


def test_an_assignment_in_one_language_stays_in_it(tmp_path, chinese):
    run_grade("new", "mine", cwd=tmp_path)
    text = Course.read(tmp_path).assignment("mine").handout()
    assert "Hand in `mine.py`" in text


def code_of(file):
    tree = ast.parse(file.read_text(encoding="utf-8"))
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    return ast.dump(tree)


def test_translated_skeletons_have_the_same_code():
    pairs = [(it, it.with_suffix(".zh.py")) for it in ROOT.glob("assignments/*/skeleton.py")]
    assert pairs and all(code_of(english) == code_of(other) for english, other in pairs)


@pytest.mark.parametrize("textbook", ["nilsson", "aima", "cs188", "any"])
def test_translated_handouts_have_the_same_steps_and_sections(textbook, chinese):
    course = Course(ROOT, {"conventions": {"textbook": textbook}})
    for assignment in course.assignments().values():
        outlines = []
        for language in ("en", "zh"):
            messages.use_language(language)
            outlines.append(re.findall(r"(?m)^ *(\d+\.|#+) ", text := assignment.handout()))
        assert outlines[0] == outlines[1] and len(CHINESE.findall(text)) > 500, assignment.name
