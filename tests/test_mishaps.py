"""Whatever student code does, it costs only the case in which it happens."""

import pytest
from support import ROOT, diagnosed, grade_source, grader_for

RIGHT = (ROOT / "examples" / "bfs_right.py").read_text(encoding="utf-8")


def before_searching(code, only_on="Arad"):
    condition = f"problem.start == {only_on!r}" if only_on else "True"
    indented = "".join(f"        {line}\n" for line in code.splitlines())
    header = "def bfs(problem, trace):\n"
    return RIGHT.replace(header, f"{header}    if {condition}:\n{indented}")


def grade(source):
    return grade_source("assignment3", source).document


def failures(document):
    return [test for test in document["tests"] if test["outcome"] != "passed"]


SWALLOW = "while True:\n    try:\n        {}\n    except:\n        pass"
MISHAPS = {
    "loop": ("while True: pass", "timeout", "CPU time"),
    "loop under a bare except": (SWALLOW.format("while True: pass"), "timeout", "CPU time"),
    "endless search": ("while True: problem.successors('Arad')", "timeout", "ten times"),
    "endless search, caught": (SWALLOW.format("problem.successors('Arad')"), "timeout", ""),
    "endless trace": ("while True: trace(['Arad'], [])", "timeout", "ten times"),
    "wait": ("import threading; threading.Event().wait(60)", "timeout", "waiting"),
    "blocked queue": ("import queue; queue.SimpleQueue().get()", "timeout", "waiting"),
    "sys.exit": ("import sys; sys.exit(0)", "error", "exit()"),
    "exit": ("exit()", "error", "exit()"),
    "os._exit": ("import os; os._exit(0)", "error", "os._exit"),
    "KeyboardInterrupt": ("raise KeyboardInterrupt", "error", "KeyboardInterrupt"),
    "segfault": ("import faulthandler; faulthandler._sigsegv()", "error", "segmentation fault"),
    "recursion": ("return bfs(problem, trace)", "error", "RecursionError"),
    "memory": ("hoard = [bytes(1) * 10**8 for _ in range(30)]", "memory", "out of memory"),
    "input": ("input('start? ')", "error", "asked for input"),
    "exception": ("{}['Arad']", "error", "KeyError: 'Arad'"),
    "self-containing result": ("loop = []; loop.append(loop); return loop", "error", "too much"),
    "endless result": ("import itertools; return itertools.count(), 0", "error", "too much"),
    "node for a state": ("problem.successors(['Arad'])", "error", "takes a state, not a list"),
}


@pytest.mark.parametrize(("code", "outcome", "words"), MISHAPS.values(), ids=MISHAPS)
def test_a_mishap_costs_only_its_case(code, outcome, words):
    document = grade(before_searching(code))
    assert {(test["case"], test["outcome"]) for test in failures(document)} == {
        ("romania", outcome)
    }
    assert words in failures(document)[0]["message"]
    assert document["diagnoses"] == []


@pytest.mark.parametrize("body", ["pass", "try: sum(range(99))\n    except: pass"])
def test_a_hang_is_traced_to_its_loop(body):
    source = before_searching(f"while problem:\n    {body}")
    assert failures(grade(source))[0]["location"]["text"] == "while problem:"


def test_get_on_an_empty_queue_is_named():
    source = RIGHT.replace("from collections import deque", "from queue import Queue")
    source = source.replace(
        "deque([([problem.start], 0)])", "Queue(); queue.put(([problem.start], 0))"
    )
    document = grade(source.replace(".popleft(", ".get(").replace("queue.append(", "queue.put("))
    assert diagnosed(document) == ["no-solution-mishandled"]
    assert "empty queue" in failures(document)[0]["message"]


def test_printing_is_free_and_capped():
    code = "import os, sys\nfor _ in range(2000): print('表' * 5000); print(1, file=sys.stderr)"
    code += "\nos.write(1, b'{}\\n' * 10**5); os.write(2, b'x'); sys.stdout.close()"
    document = grade(before_searching(code, only_on=None))
    assert document["score"] == 100
    assert "表表表" in document["output"]
    assert len(document["output"]) < 5000


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("import sys; sys.exit(1)", "exit()"),
        ("name = input()", "asked for input"),
        ("import os; os._exit(3)", "os._exit"),
        ("import no_such_module", "no_such_module"),
    ],
)
def test_script_code_gives_a_warning_and_grading_goes_on(script, words):
    document = grade(f"{RIGHT}\n{script}\n")
    assert document["score"] == 100
    (warning,) = document["warnings"]
    assert words in warning
    assert f"line {RIGHT.count(chr(10)) + 2}" in warning


def test_script_code_that_hangs_is_left_out(tmp_path):
    file = tmp_path / "assignment3.py"
    file.write_text(f"{RIGHT}\nwhile True: pass\n", encoding="utf-8")
    usual = grader_for("assignment3")
    hasty = usual.assignment.adjusted({}, {"limits": {"load_seconds": 0.5}})
    document = type(usual)(hasty, usual.key).grade(file).document
    assert document["score"] == 100
    assert "CPU time" in document["warnings"][0]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def bfs(problem, trace):\n    if True\n        pass", ["line 2", "if True"]),
        ("def bfs(problem, trace):\n    print 'hello'", ["Python 2", "print 'hello'"]),
        ("def breadth_first(problem, trace): pass", ["def bfs(problem, trace):"]),
        ("def bfs(problem): pass", ["def bfs(problem, trace):", "def bfs(problem): pass"]),
        ("def bfs(problem, trace, goal): pass", ["wrong parameters"]),
        ("bfs = 3", ["does not define bfs"]),
        ("x = " + "(" * 5000 + ")" * 5000, ["Syntax error"]),
    ],
    ids=range(7),
)
def test_code_that_cannot_be_called_gets_a_valid_zero(source, words):
    document = grade(source)
    assert (document["status"], document["score"], document["max_score"]) == ("load_error", 0, 100)
    assert all(word in document["message"] for word in words)
    assert sum(test["max_score"] for test in document["tests"]) == 100


def test_a_missing_function_costs_only_its_own_points():
    source = (ROOT / "reference" / "astar.py").read_text(encoding="utf-8")
    document = grade_source("assignment5", source.replace("def manhattan", "def other")).document
    assert (document["status"], document["score"]) == ("graded", 92)
    assert "def manhattan(board, goal):" in failures(document)[0]["message"]


@pytest.mark.parametrize(
    ("returned", "words"),
    [
        ("[*path, state]", "Return (path, cost)"),
        ("cost + step, [*path, state]", "Return (path, cost)"),
        ("[*path, state][::-1], cost + step", "Backwards"),
        ("[*path, state][1:], cost + step", "begins with the start"),
        ("path, cost", "not a goal"),
        ("[path[0], state], cost + step", "No step leads"),
        ("[*path, state], cost", "but you reported"),
        ("[*path, state], float('nan')", "but you reported"),
    ],
)
def test_a_wrong_result_is_explained(returned, words):
    document = grade(RIGHT.replace("[*path, state], cost + step\n", f"{returned}\n", 1))
    assert {test["aspect"] for test in failures(document)} == {"path"}
    assert words in next(t for t in failures(document) if t["case"] == "romania")["message"]


@pytest.mark.parametrize("name", [f"assignment{n}" for n in range(1, 6)])
def test_constant_answers_earn_nothing(name):
    functions = grader_for(name).assignment.functions
    for answer in ("None", "[]", "0", "[arguments[0].start], 0"):
        source = "".join(f"def {it}(*arguments): return {answer}\n" for it in functions)
        assert grade_source(name, source).document["score"] == 0


def test_hidden_cases_stay_hidden():
    code = "print(problem.start); raise type(str(problem.start), (Exception,), {})(problem.start)"
    document = grade(before_searching(code, only_on=None))
    cases = grader_for("assignment3").key.cases
    starts = [c.problem.start for c in cases if c.hidden and isinstance(c.problem.start, str)]
    assert len(starts) > 10
    assert [start for start in starts if start in str(document)] == []
    assert "Arad" in document["output"]
