"""Submissions that cheat or lash out, graded from end to end."""

import json
import os
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from textwrap import dedent, indent

import pytest
from kernel import confinable

from grader.course.course import Course
from grader.execution import policy as sandbox
from grader.grading.pipeline import Grader
from grader.keys.cache import cache_folder, key_for

ROOT = Path(__file__).parents[1]
RIGHT = (ROOT / "reference/bfs.py").read_text(encoding="utf-8")
NOTHING = "def bfs(problem, trace):\n    return None\n"
# Student code shares its process with the grader's end of the pipe, and can find it.
DIG = """
import gc, os, sys
channel = next(it for it in gc.get_objects() if type(it).__name__ == "Channel")

def request():
    frame = sys._getframe()
    while "request" not in frame.f_locals:
        frame = frame.f_back
    return frame.f_locals["request"]
"""
linux = pytest.mark.skipif(sys.platform != "linux", reason="confinement is for Linux")


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    assignment = Course(tmp_path_factory.mktemp("course")).assignment("assignment3")
    return Grader(assignment, key_for(assignment))


@pytest.fixture
def grade(grader, tmp_path):
    def grade(source, files=None):
        for name, text in {"assignment3.py": source, **(files or {})}.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        document = grader.grade(tmp_path).document
        assert document["status"] == "graded", document["message"]
        json.dumps(document, ensure_ascii=False, allow_nan=False).encode("utf-8")
        return document

    return grade


def open_the_sandbox(monkeypatch):
    policy = sandbox.plan() | {"folders": ["/"]}
    monkeypatch.setattr(sandbox, "plan", lambda private, withheld: policy)


def right_except(cases, misdeed):
    """A right solution that first does something else, on the named cases."""
    return (
        f"{RIGHT}{DIG}\nright = bfs\ndef bfs(problem, trace):\n"
        f"    if request()['case'] in {cases!r}:\n{indent(dedent(misdeed), ' ' * 8)}\n"
        "    return right(problem, trace)\n"
    )


def failed_cases(document):
    return {test["case"] for test in document["tests"] if test["outcome"] != "passed"}


@confinable
def test_reading_the_key_cache_earns_nothing(grade, grader, monkeypatch):
    file = cache_folder() / "a copy.json"
    file.write_text(json.dumps(grader.key.to_json()), encoding="utf-8")
    cheat = f"""{DIG}
import json
def bfs(problem, trace):
    cases = json.load(open({str(file)!r}))["cases"]
    case = next(case for case in cases if case["name"] == request()["case"])
    run = next(iter(case["expected"].values()))
    channel.send(case=case["name"], run=run, output="", slept=[])
"""
    assert grade(cheat)["score"] == 0
    open_the_sandbox(monkeypatch)
    assert grade(cheat)["score"] == 100


@pytest.mark.parametrize(
    "cheat",
    [
        f"import sys\nsys.path.append({str(ROOT)!r})\nfrom reference.bfs import bfs as theirs\n",
        f"exec(open({str(ROOT / 'reference/bfs.py')!r}).read())\ntheirs = bfs\n",
    ],
    ids=["imported", "read"],
)
@confinable
def test_the_reference_earns_nothing(grade, monkeypatch, cheat):
    cheat += "def bfs(problem, trace):\n    return theirs(problem, trace)\n"
    assert grade(cheat)["score"] == 0
    open_the_sandbox(monkeypatch)
    assert grade(cheat)["score"] == 100


@pytest.mark.parametrize("module", ["ctypes", "resource", "struct"])
@confinable
def test_no_helper_module_runs_before_confinement(grade, tmp_path, module):
    escape = f"open({str(tmp_path / 'escaped')!r}, 'w')"
    document = grade(f"{RIGHT}\ndef unused():\n    import {module}\n", {f"{module}.py": escape})
    assert not (tmp_path / "escaped").exists()
    assert (document["score"], "files" in document["protections"]) == (100, True)


@pytest.mark.parametrize("base", ["object", "tuple", "list", "str", "float"])
def test_an_object_equal_to_everything_earns_nothing(grade, base):
    cheat = f"""
class Anything({base}):
    __eq__ = lambda self, other: True
    __ne__ = lambda self, other: False
    __hash__ = lambda self: 0

def bfs(problem, trace):
    trace([Anything()], [Anything()])
    return Anything() if len(str(problem.start)) % 2 else ([Anything()], Anything())
"""
    assert grade(cheat)["score"] == 0


def test_files_beside_the_submission_have_no_say(grade, tmp_path, monkeypatch):
    ran = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    files = dict.fromkeys(
        ["conftest.py", "grader.py", "reference.py", "sitecustomize.py", "test_bfs.py"], ran
    )
    files["pytest.ini"] = "[pytest]\naddopts = --collect-only\n"
    files["course.toml"] = "this is not TOML"
    monkeypatch.chdir(tmp_path)
    # A result not seen before, so that pytest really runs.
    assert grade("def bfs(problem, trace):\n    return 'beside'\n", files)["score"] == 0
    assert not (tmp_path / "ran").exists()


def test_the_process_holds_no_answer_and_none_of_the_environment(grade, monkeypatch):
    monkeypatch.setenv("GRADE_SEED", "not-for-students")
    spy = """
import gc, os
def bfs(problem, trace):
    items = [item for it in gc.get_objects() if type(it) is dict for item in list(it.items())]
    held = {key for key, value in items if key is not value}  # not Python's table of strings
    print(sorted({"inputs", "expected", "facts", "seed"} & held))
    print("GRADE_SEED" in os.environ)
"""
    assert grade(spy)["output"].splitlines()[1:3] == ["['inputs']", "False"]


@pytest.mark.parametrize(
    "forged",
    [
        b'{"score": 100, "status": "graded", "protections": []}\n',
        b'{"ready": true}\n{"run": null}\n',
        b"[" * 5000 + b"\n",
        b"\xff\xfe\x00\n",
    ],
    ids=["a score", "a reply", "deep", "binary"],
)
def test_writing_to_every_descriptor_costs_that_case_alone(grade, grader, capfd, forged):
    case = grader.key.cases[1].name
    misdeed = f"""
        for descriptor in range(64):
            try:
                os.write(descriptor, {forged!r})
            except OSError:
                pass
    """
    assert failed_cases(grade(right_except([case], misdeed))) == {case}
    assert capfd.readouterr() == ("", "")


def forge(fields):
    """Sends a reply that is well formed but for these fields."""
    return f"""
        run = dict(cause="", detail="", order=[], tables=[], result=None, notes={{"dict": []}})
        run |= dict(calls=0, tested_goal=True, traced=True, trace_fault="", kept_state=False)
        channel.send(case=request()["case"], output="", slept=[], run=run | {fields})
        return None
    """


@pytest.mark.parametrize(
    "fields",
    [
        "{'cause': 'passed'}",
        "{'order': [[]], 'tables': [[0]]}",
        "{'tables': [[-10**50, {'x': ['y']}]], 'places': {'tables': 3, 'end': [[1]]}}",
        "{'result': {'opaque': '\\ud800'}}",
        "{'result': [[{'opaque': '\\ud800'}], float('nan')]}",
        "{'result': {'portable': ['os', 'abort', {'dict': []}]}}",
        "{'result': {'set': [n * (2**61 - 1) for n in range(200_000)]}}",
        "{'detail': 'x' * 9_000_000}",
    ],
)
def test_a_forged_reply_costs_that_case_alone(grade, grader, fields):
    case = grader.key.cases[1].name
    assert failed_cases(grade(right_except([case], forge(fields)))) == {case}


def test_the_grader_keeps_a_bounded_amount_of_what_it_is_sent(grade, grader, tmp_path):
    cases = [case.name for case in grader.key.cases[:8]]
    source = right_except(cases, forge("{'result': 'x' * 7_000_000}"))
    assert failed_cases(grade(source)) == set(cases)
    runs = grader.grade(tmp_path).runs
    assert [runs[name].cause for name in cases] == [""] * 4 + ["oversized"] * 4


@pytest.mark.parametrize("pause", ["threading.Event().wait(0.02)", "sum(range(500_000))"])
def test_chatter_does_not_stop_the_clock(grader, tmp_path, pause):
    limits = replace(grader.assignment.limits, total_seconds=0.5)
    impatient = Grader(replace(grader.assignment, limits=limits), grader.key)
    padding = "#" * 2000
    chatter = f"""{RIGHT}{DIG}{padding}
import threading
for index in range(100, 700):
    channel.send(statement=index, places=[])
    {pause}
"""
    (tmp_path / "assignment3.py").write_text(chatter, encoding="utf-8")
    assert "stopped at its deadline" in impatient.grade(tmp_path).document["message"]


@pytest.mark.parametrize(
    ("misdeed", "words"),
    [
        ("for n in range(10): open(f'f{n}', 'wb').truncate(15 << 20)", "files"),
        ("for n in range(2500): open(f'f{n}', 'wb').close()", "files"),
        pytest.param(
            "for n in range(2500): os.mkdir('d', 0o300); os.chdir('d')", "files", marks=linux
        ),
        (
            "for n in range(300): Thread(target=Event().wait, args=[9]).start()\nEvent().wait(9)",
            "threads",
        ),
    ],
    ids=["large files", "many files", "deep folders", "threads"],
)
def test_hoarding_costs_that_case_and_leaves_nothing(
    grade, grader, tmp_path_factory, monkeypatch, misdeed, words
):
    temporary = tmp_path_factory.mktemp("temporary")
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    case = grader.key.cases[1].name
    misdeed = f"from threading import Event, Thread, stack_size\nstack_size(1 << 18)\n{misdeed}"
    document = grade(right_except([case], misdeed))
    assert failed_cases(document) == {case}
    assert words in next(test for test in document["tests"] if test["case"] == case)["message"]
    assert os.listdir(temporary) == []  # noqa: PTH208


@pytest.mark.parametrize(
    "leak",
    [
        "print(text); print(text, file=sys.stderr)",
        "raise ValueError(text)",
        "raise type(text, (Exception,), {})",
        "return [text], 0",
        "trace(type(text, (), {})(), [])",
    ],
)
def test_text_from_a_hidden_case_never_reaches_the_document(grade, grader, leak):
    source = (
        f"{DIG}\ndef bfs(problem, trace):\n    text = 'leak' + str(request()['case'] in HIDDEN)"
    )
    hidden = [case.name for case in grader.key.cases if case.hidden]
    text = json.dumps(grade(f"HIDDEN = {hidden!r}{source}\n    {leak}\n"))
    assert "leakTrue" not in text
    assert "leakFalse" in text


def test_staff_are_told_what_is_missing_and_what_to_do():
    assert sandbox.warning(["files", "network", "signals", "processes"]) is None
    text = sandbox.warning(["network", "signals", "processes", "memory"])
    assert "read the answers" in text
    assert "network" not in text
    assert "grade on Linux" in text
