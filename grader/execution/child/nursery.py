"""A process that has done the imports and forks a fresh student's process on request.

It never sees a submission, a case or a key, so each fork knows as little as a new process would.
"""

import gc
import os
import socket
import sys
from contextlib import suppress

from grader.execution.child import HOMES
from grader.execution.child.main import main

# Importing these takes longer than a right search takes on all its cases.
POPULAR = ("copy", "dataclasses", "heapq", "queue")


def serve() -> None:
    with suppress(ConnectionError):  # the grader was stopped in the middle of a request
        _serve()


def _serve() -> None:
    """A request is a scratch folder with two pipes, or the id of a fork to ask after."""
    import ctypes  # noqa: F401 (confinement would import it in every fork)

    needed = set(sys.modules) - {"socket", "selectors", "select", "array"}
    for name in POPULAR:
        __import__(name)
    extras = [name for name in sys.modules if name not in needed]
    grader = socket.socket(fileno=os.dup(0))
    gc.freeze()  # a collection in a fork would copy every page
    while True:
        request, pipes, _, _ = socket.recv_fds(grader, 4096, 2)
        if not request:
            return
        if not pipes:
            ended, status = os.waitpid(int(request), os.WNOHANG)
            grader.send(b"%d" % os.waitstatus_to_exitcode(status) if ended else b"running")
            continue
        if not (pid := os.fork()):
            grader.close()
            _become_student_process(os.fsdecode(request), pipes, extras)
        for pipe in pipes:
            os.close(pipe)
        grader.send(b"%d" % pid)


def _become_student_process(scratch: str, pipes: list[int], extras: list[str]) -> None:
    try:
        os.setsid()
        os.chdir(scratch)
        os.environ.update(dict.fromkeys(HOMES, scratch))
        for descriptor, pipe in enumerate(pipes):
            os.dup2(pipe, descriptor)
            os.close(pipe)
        # A new process would not have these, and a student's own module may share a name.
        for name in extras if os.listdir() else ():  # noqa: PTH208
            del sys.modules[name]
        main()
    finally:
        os._exit(1)
