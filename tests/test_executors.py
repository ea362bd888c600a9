"""Grading needs only the executor interface: a second executor gives the same documents."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from batch_support import RIGHT, STACK, write
from support import ROOT, grader_for

from grader.execution.executor import Ended
from grader.grading.pipeline import Grader

# All that a browser's worker would have to do. It shares no code with the sandbox.
HOST = """
import json, sys
from grader.execution.child.server import Server
requests, replies = sys.stdin, sys.stdout
def send(**message):
    replies.write(json.dumps(message) + "\\n")
    replies.flush()
server = Server(send, json.loads(requests.readline()))
for line in requests:
    server.answer(json.loads(line))
"""


class Plain:
    """An executor with no confinement and no meter."""

    def __init__(self):
        self.running = []

    def start(self, files, memory_mb, withheld):
        return PlainWorker(files, self.running)


class PlainWorker:
    last_size = 0

    def __init__(self, files, running):
        self.folder, self.running = tempfile.TemporaryDirectory(), running
        self.process = subprocess.Popen(
            [sys.executable, "-c", HOST],
            cwd=write(Path(self.folder.name), dict(files)),
            env=os.environ | {"PYTHONPATH": str(ROOT), "PYTHONHASHSEED": "0"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        running.append(self)

    def protections(self):
        return ["none"]

    def send(self, message):
        self.process.stdin.write(message.encode() + b"\n")

    def receive(self, allowance):
        if not (line := self.process.stdout.readline()):
            raise Ended("died")
        self.last_size = len(line)
        return json.loads(line)

    def close(self):
        with self.folder, self.process:
            self.process.kill()
        self.running.remove(self)


def at_a_goal(statement):
    guard = f"    if problem.is_goal(problem.start):\n        {statement}\n"
    return RIGHT.replace("trace):\n", f"trace):\n{guard}", 1)


SUBMISSIONS = {
    "right, with a module": ({"assignment3.py": "from mine import bfs", "mine.py": RIGHT}, set()),
    "diagnosed by probes": ({"assignment3.py": STACK}, {"failed"}),
    "dies": ({"assignment3.py": at_a_goal("import os; os._exit(0)")}, {"error"}),
    "hangs": ({"assignment3.py": at_a_goal("while True: pass")}, {"timeout"}),
}


@pytest.mark.parametrize("name", SUBMISSIONS)
def test_a_second_executor_gives_the_same_document(tmp_path, name):
    files, failures = SUBMISSIONS[name]
    usual, executor = grader_for("assignment3"), Plain()
    assignment = usual.assignment.adjusted({}, {"limits": {"cpu_seconds": 0.3}})
    document = (
        Grader(assignment, usual.key, executor=executor).grade(write(tmp_path, files)).document
    )
    assert {test["outcome"] for test in document["tests"]} == {"passed", *failures}
    sandboxed = Grader(assignment, usual.key).grade(tmp_path).document
    assert document == sandboxed | {"protections": ["none"]}
    assert executor.running == []


def test_a_fault_in_an_executor_is_not_the_students_zero(tmp_path):
    class Broken:
        def start(self, files, memory_mb, withheld):
            raise TypeError("the executor's own")

    usual = grader_for("assignment3")
    with pytest.raises(TypeError, match="the executor's own"):
        Grader(usual.assignment, usual.key, executor=Broken()).grade(
            write(tmp_path / "a.py", RIGHT)
        )
