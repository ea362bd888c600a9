"""Both ways of talking to a process, since Windows' is otherwise run only under wine."""

import subprocess
import sys
from contextlib import contextmanager

import pytest

from grader.execution import lines

pytestmark = pytest.mark.parametrize("kind", dict.fromkeys([lines.Lines, lines.Carried]))


@contextmanager
def talking(kind, code):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    process = subprocess.Popen([sys.executable, "-c", f"import os, sys, time\n{code}"], **pipes)
    ours = kind(process.stdin, process.stdout)
    try:
        yield ours
    finally:
        process.kill()
        process.wait()
        ours.close()


def next_line(ours):
    return next(line for _ in range(100_000) if (line := ours.receive(0.05)) is not None)


def test_lines_come_whole_and_in_order_and_then_what_was_left(kind):
    code = "n = len(sys.stdin.buffer.readline()); os.write(1, b'%d\\nb\\nc' % n); os.write(1, b'd')"
    with talking(kind, code) as ours:
        ours.send(b"x" * 999_999 + b"\n")  # more than a pipe holds
        assert [next_line(ours) for _ in range(4)] == [b"1000000\n", b"b\n", b"cd", b""]


def test_a_process_that_reads_nothing_does_not_hold_us_up(kind):
    with talking(kind, "time.sleep(60)") as ours:
        ours.send(b"x" * 1_000_000 + b"\n")
        assert ours.receive(0.1) is None


def test_an_endless_line_is_cut(kind):
    with talking(kind, "while True: os.write(1, b'x' * 65536)") as ours:
        assert len(next_line(ours)) == lines.MAX_BYTES
