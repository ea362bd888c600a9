"""`grade practice`, through a pipe and through a real terminal."""

import os
import select
import subprocess
import sys
import time

import psutil
import pytest
from click.testing import CliRunner
from support import ROOT, grader_for

from grader.cli import cli
from grader.course.course import Course
from grader.errors import KitError
from grader.exercises.answers import Reader, Unclear, tidy
from grader.model.questions import can_practise, questions
from grader.release.kit import released_kit

# The textbook's table for A* with reopening: OPEN, then the node that is taken, for each pass.
REOPENING = "s|s|A B C|A|B C G|B|A C G|A|C G|C|B G|B|A G|A|G|G"


def practise(arguments, answers):
    typed = answers.replace("|", "\n") + "\n"
    arguments = ["practice", *arguments.split()]
    done = CliRunner().invoke(cli, arguments, input=typed, catch_exceptions=False)
    return done.exit_code, " ".join(done.output.split())


@pytest.mark.parametrize(
    ("arguments", "answers"),
    [
        ("assignment5 reopening", REOPENING),
        (
            "assignment5 reopening",
            "S|ｓ|c，b、a|a.|B8 C9 G14|b|[A(5), C(9), G(12)]|A|cg|C|g=12; b=7|B|A G|A|G|G",
        ),
        ("assignment3 tree", "A|A|BC|B|CDE|C|DEFG|D|EFG|E|FG|F|G|G|-"),
        ("assignment3 tree", "A|A|CB|C|BGF|B|GFED|G|FED|F|ED|E|D|D|done"),
        (
            "assignment1 four-queens",
            "()|(1,) ()|（1，3）（1）（）|[(1, 4), (1,), ()]|(1 4 2)(1 4)(1)()|(2) ()|(2 4) (2) ()|"
            "(2 4 1) (2 4) (2) ()|(2 4 1 3) (2 4 1) (2 4) (2) ()|DONE",
        ),
        (
            "assignment2 nilsson",
            "s|s|n1 n3 n6|n3|n1 n2 n6|-|n2|n1 n4 n5 n6|none|n6|n1 n4 n5 n7|n4->n6|n1|n4 n5 n7|"
            "N4 → N2, n2 -> n1|n4",
        ),
        ("assignment6 ids-tree", "A|A|A B|A C|A|A B|A B D|A B E|A C|A C F|done"),
        ("assignment10 alphabeta-textbook", "E|F|G|H|α at c|K|L|M|done"),
    ],
)
def test_right_answers_are_taken_as_people_type_them(arguments, answers):
    status, output = practise(arguments, answers)
    assert (status, "No." in output) == (0, False), output


@pytest.mark.parametrize(
    ("arguments", "answers", "said"),
    [
        ("assignment5 reopening", "s|s|A B C|A|B C G|B|C G", "Missing: A. "),
        ("assignment5 reopening", "s|s|A B C|A|B C G|B|C G", "A node in CLOSED is never reopened"),
        ("assignment5 reopening", "s|s|A B C|C", "The heuristic is ignored"),
        ("assignment5 reopening", "s|s|A B C|A|done", "The goal is tested too early"),
        ("assignment5 reopening", "s|s|A B C|A|A B C G", "Too many: A."),
        ("assignment3 tree", "A|A|BC|B|BGF", "Keep to one convention"),
        ("assignment3 tree --lang zh", "A|A|BC|B|BGF", "后继节点按给定顺序, 生成时做目标测试"),
        ("assignment1 four-queens", "()|() (1)", "The order is wrong"),
        ("assignment10 alphabeta-textbook", "E|F|G|H|C beta", "each other's names"),
        ("assignment10 ao-textbook", "n0|n1|n4|n5|n7", "The search is over."),
    ],
)
def test_a_wrong_answer_is_explained_at_once(arguments, answers, said):
    status, output = practise(arguments, answers)
    assert status == 1
    assert said in output, output


def test_an_answer_that_fits_no_misconception_names_none():
    _, output = practise("assignment5 reopening", "s|s|A B C|B")
    assert "No. The answer is A." in output and "mistake" not in output


def test_a_slip_of_the_finger_is_asked_again_and_being_shown_earns_nothing():
    assert practise("assignment5 reopening", f"Z||,,|{REOPENING}")[0] == 0
    status, output = practise("assignment5 reopening", f"?{REOPENING[1:]}")
    assert (status, "15 of 16 right" in output) == (1, True)


def test_names_that_differ_only_in_case_are_kept_apart():
    reader = Reader(["g", "G", "Arad"], complete=True)
    assert reader.nodes(tidy("G，g；ARAD")) == ["G", "g", "Arad"]
    assert reader.number("7.0") == ["7"]
    with pytest.raises(Unclear):
        reader.number("7 8")


@pytest.mark.parametrize("case", ["hidden-1", "puzzle", "nonesuch"])
def test_hidden_cases_and_cases_with_ties_are_refused(case):
    with pytest.raises(KitError, match="it has reopening"):
        practise(f"assignment5 {case}", "")


@pytest.mark.parametrize("number", [1, 2, 3, 4, 5, 6, 7, 10])
def test_every_reading_of_every_case_can_be_typed(number, monkeypatch):
    key = grader_for(name := f"assignment{number}").key
    monkeypatch.setattr("grader.cli.commands.practice.key_with_progress", lambda assignment: key)
    cases = list(filter(can_practise, key.cases))
    assert cases
    for case in cases:
        for run in map(case.true_run, case.expected):
            answers = "|".join(", ".join(it.answer) or "-" for it in questions(case, run))
            status, output = practise(f"{name} {case.name}", answers)
            assert status == 0, output


@pytest.fixture(scope="module")
def students_kit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    for name, data in released_kit(
        Course(ROOT), [Course(ROOT).assignment("assignment5")], "practice"
    ).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    assert not (folder / "reference").exists()
    return folder


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
@pytest.mark.parametrize(
    ("keys", "status", "said"),
    [
        ([f"{answer}\r" for answer in REOPENING.split("|")], 0, "16 of 16 right"),
        (["s\r", "s\r", "ａ，b，c\r", "C\r", "\x03"], 1, "The heuristic is ignored"),
        (["s\r", "\x04"], 1, "Stopped."),
    ],
    ids=["to the end", "Ctrl-C", "Ctrl-D"],
)
def test_a_real_terminal_in_the_students_copy(students_kit, keys, status, said):
    ours, theirs = os.openpty()
    # login_tty makes it the controlling terminal, so that Ctrl-C sends a signal.
    start = (
        "import os, signal, runpy; os.login_tty(0); "
        "signal.signal(signal.SIGINT, signal.default_int_handler); runpy.run_module('grader', "
        "run_name='__main__')"
    )
    command = [sys.executable, "-X", "utf8", "-c", start, "practice", "assignment5", "reopening"]
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    process, screen = subprocess.Popen(command, cwd=students_kit, **streams), b""

    def read_until(*endings):
        nonlocal screen
        before = len(screen)
        while not any(ending in screen[before:] for ending in endings):
            assert select.select([ours], [], [], 60)[0], screen
            screen += os.read(ours, 4096)

    try:
        for pressed in keys:
            read_until(b"now? ", b"next? ")
            # Python does not notice a signal that comes just before it blocks to read.
            while psutil.Process(process.pid).status() == psutil.STATUS_RUNNING:
                time.sleep(0.01)
            os.write(ours, pressed.encode())
        read_until(b"More, with", b"Traceback")
        while process.poll() is None:  # macOS holds a process until its output has been read
            if select.select([ours], [], [], 0.05)[0]:
                screen += os.read(ours, 4096)
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)
    assert process.returncode == status
    assert said in screen.decode() and b"Traceback" not in screen
