"""course.toml, and the cache of answer keys."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import ROOT

from grader.course.course import Course
from grader.errors import KitError
from grader.keys.cache import key_for


def course(folder, text, encoding="utf-8"):
    (folder / "course.toml").write_bytes(text.encode(encoding))
    return Course.read(folder)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("colour = 1", "unknown key 'colour'"),
        ("version = 2", "version"),
        ("[conventions]\ngoaltest = 'either'", "unknown convention 'goaltest'"),
        ("[conventions]\ngoal_test = 'late'", "cannot be 'late'"),
        ("[assignments.assignment33]", "no assignment 'assignment33'"),
        ("[assignments.assignment5]\nfunctions = ['a_star']", "no function 'a_star'"),
        ("[assignments.assignment3]\npoints.bfs.speed = 1", "no 'speed'"),
        ("[assignments.assignment3]\nlimits.seconds = 1", "unknown key 'seconds'"),
        ("[conventions]\npackages = ['numpy']", "unknown convention 'packages'"),
        ("[conventions", "line 1|end of document"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, words):
    with pytest.raises(KitError, match=words):
        course(tmp_path, text)


def test_the_handout_follows_a_file_saved_on_windows(tmp_path):
    text = "# 课程\r\n[conventions]\r\ngoal_test = 'selection'\r\n"
    handout = course(tmp_path, text, "utf-8-sig").assignment("assignment3").handout()
    assert "**on selection**" in handout
    assert "**on selection**" not in Course(ROOT).assignment("assignment3").handout()


def test_a_subset_of_the_functions_is_still_out_of_100(tmp_path):
    text = "[assignments.assignment5]\nfunctions = ['manhattan']\npublic_percent = 25"
    assignment = course(tmp_path, text).assignment("assignment5")
    cases = key_for(assignment).cases
    points = [sum(c.points["values"] for c in cases if c.hidden == side) for side in (False, True)]
    assert points == [25, 75]
    assert "| `manhattan` | values | 25 | 75 |" in assignment.handout()


@pytest.fixture
def own(tmp_path, monkeypatch):
    """A course with its own copy of the heuristics, and a cache of its own."""
    monkeypatch.setenv("GRADE_CACHE", str(tmp_path / "cache"))
    folder = shutil.copytree(ROOT / "assignments" / "assignment5", tmp_path / "assignments" / "own")
    shutil.copy(ROOT / "reference" / "astar.py", folder / "reference.py")
    (folder / "misconceptions.py").unlink()  # its steps would object to another reference
    settings = folder / "assignment.toml"
    settings.write_bytes(settings.read_bytes().replace(b"reference.astar", b"reference.py"))
    return course(tmp_path, "[assignments.own]\nfunctions = ['misplaced']").assignment("own")


def first_values(assignment):
    return key_for(assignment).public_case("misplaced-one-move").expected["standard"].result


def test_a_cached_key_follows_the_reference(own):
    assert first_values(own) == [1, 1, 0]
    file = own.folder / "reference.py"
    file.write_bytes(file.read_bytes().replace(b"strict=True))", b"strict=True)) * 2"))
    assert first_values(own) == [2, 2, 0]


def test_a_damaged_or_contended_cache_does_no_harm(own, tmp_path):
    key_for(own)
    (file,) = (tmp_path / "cache").iterdir()
    file.write_bytes(file.read_bytes()[:100])
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(first_values, [own] * 3)) == [[1, 1, 0]] * 3
    assert list((tmp_path / "cache").iterdir()) == [file]


def test_a_misnamed_file_of_cases_is_not_ignored(tmp_path):
    (tmp_path / "cases").mkdir()
    (tmp_path / "cases" / "Assignment_5.py").touch()
    with pytest.raises(KitError, match=r"rename it assignment5\.py"):
        course(tmp_path, "")


@pytest.mark.parametrize("name", Course(ROOT).folders())
def test_the_skeleton_holds_only_what_is_assigned(name):
    whole = Course(ROOT).assignment(name)
    for function in whole.functions:
        skeleton = whole.adjusted({}, {"functions": [function]}).skeleton()
        code = compile(skeleton, "skeleton", "exec")
        assert set(code.co_names) & set(whole.functions) == {function}
