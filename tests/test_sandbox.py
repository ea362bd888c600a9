"""Each guard, tried twice in a real process: the attempt works unconfined and fails confined.

Every target (file, socket, process) is made by the test.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import venv
from importlib.util import find_spec
from pathlib import Path
from shutil import copytree

import pytest
from kernel import confinable

from grader.execution import policy as sandbox
from grader.paths import PACKAGE

pytestmark = confinable

NOBODY = 65534
EVERYTHING = ["files", "network", "signals", "processes", "memory"]
PYTHON = [sys._base_executable, "-S", "-s", "-P", "-B", "-c"]
PROBE = """
import ctypes, fcntl, json, mmap, os, resource, signal, socket, struct, sys, threading
job = json.loads(sys.stdin.readline())
sys.path[:] = job["policy"]["path"]
from grader.execution.child.confine import confine

def checked(result):
    if result == -1:
        raise OSError(ctypes.get_errno(), "refused")
    return result

libc = ctypes.CDLL(None, use_errno=True)
if job["user"] is not None:
    os.setuid(job["user"])
outcomes = {"protections": confine(job["policy"], 256) if job["confined"] else []}
for name, code in job["attempts"].items():
    try:
        exec(code, globals() | job["names"])
        outcomes[name] = "done"
    except (OSError, MemoryError, ValueError, ImportError) as error:
        outcomes[name] = type(error).__name__
print(json.dumps(outcomes), flush=True)
"""
FORBIDDEN = {
    "read": "open(secret).read()",
    "list": "os.listdir(outside)",
    "append": "open(secret, 'a').write('x')",
    "create": "open(outside + '/new', 'w')",
    "delete": "os.unlink(outside + '/spare')",
    "move in": "os.rename(outside + '/movable', 'moved')",
    "hard link": "os.link(secret, 'hard')",
    "symbolic link": "os.symlink(secret, 'soft'); open('soft').read()",
    "read through /proc": "open('/proc/self/root' + secret).read()",
    "truncate": "os.truncate(secret, 1)",
    "truncate on opening": "os.open(secret, os.O_RDONLY | os.O_TRUNC)",
    "chmod": "os.chmod(secret, 0o666)",
    "chown": "os.chown(secret, os.getuid(), -1)",
    "utime": "os.utime(secret, (0, 0))",
    "environment": "open(f'/proc/{other}/environ').read()",
    "command line": "open(f'/proc/{other}/cmdline').read()",
    "descriptor": "open(f'/proc/{other}/fd/0', 'rb')",
    "tcp": "socket.socket().connect(('127.0.0.1', tcp))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', udp))",
    "unix": "socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).sendto(b'x', unix)",
    "unix from a pair": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', unix)",
    "signal": "os.kill(other, signal.SIGCONT)",
    "signal by descriptor": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, other)",
    "prlimit": "resource.prlimit(other, resource.RLIMIT_CORE)",
    "priority": "os.setpriority(os.PRIO_PROCESS, other, 19)",
    "affinity": "os.sched_setaffinity(other, os.sched_getaffinity(0))",
    "fork": "os.waitpid(os.fork() or os._exit(0), 0)",
    "spawn": "os.waitpid(os.posix_spawn('/bin/sh', ['sh', '-c', ':'], {}), 0)",
    "outlive the grader": "checked(libc.prctl(1, 0, 0, 0, 0))",
    "memory": "mmap.mmap(-1, 4 << 30, mmap.MAP_PRIVATE, mmap.PROT_READ).close()",
    "memory in a file": "checked(libc.memfd_create(b'x', 0))",
    "large file": "open('large', 'wb').truncate(17 << 20)",
    "raise a limit": "resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 30, 1 << 30))",
}
HARMLESS = {
    "scratch": "os.mkdir('d'); open('d/a', 'w').write('x'); os.rename('d/a', 'd/b')",
    "temporary file": "import tempfile; tempfile.TemporaryFile().write(b'x')",
    "null": "open(os.devnull, 'w').write('x')",
    "threads": "import asyncio; asyncio.run(asyncio.to_thread(int))",
    "own signal": "signal.raise_signal(signal.SIGCONT); os.kill(os.getpid(), signal.SIGCONT)",
    "own limits": "resource.setrlimit(resource.RLIMIT_STACK, resource.getrlimit(3))",
    "system libraries": "import hashlib, ssl, zlib",
    "installed packages": "import psutil._psutil_linux, sortedcontainers",
    "problems": "from grader.problems import romania",
}


def job(attempts, *, confined=True, user=None, names=None, policy=None):
    return json.dumps(
        {
            "policy": policy or sandbox.plan(),
            "attempts": attempts,
            "confined": confined,
            "user": user,
            "names": names or {},
        }
    )


def probe(scratch, attempts, python=PYTHON, **options):
    text = job(attempts, **options)
    ran = subprocess.run(
        [*python, PROBE], input=text, cwd=scratch, env={}, capture_output=True, encoding="utf-8"
    )
    assert ran.returncode == 0, ran.stderr
    return json.loads(ran.stdout)


def attack(user, confined):
    with (
        tempfile.TemporaryDirectory() as folder,  # An ordinary user cannot enter root's tmp_path.
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as unix,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE, user=user) as other,
    ):
        outside = Path(folder)
        (outside / "scratch").mkdir()
        for name in ("secret", "spare", "movable"):
            (outside / name).write_bytes(b"answer")
        udp.bind(("127.0.0.1", 0))
        unix.bind(f"{folder}/socket")
        if user is not None:
            for owned in (outside, *outside.iterdir(), other.stdin.fileno()):
                os.chown(owned, user, -1)
        names = {
            "outside": folder,
            "secret": f"{folder}/secret",
            "other": other.pid,
            "tcp": tcp.getsockname()[1],
            "udp": udp.getsockname()[1],
            "unix": unix.getsockname(),
        }
        return probe(outside / "scratch", FORBIDDEN, confined=confined, user=user, names=names)


@pytest.fixture(scope="module", params=[None, NOBODY], ids=["this user", "an ordinary user"])
def outcomes(request):
    if request.param is not None and os.getuid() != 0:
        pytest.skip("this user is an ordinary one")
    return attack(request.param, confined=False), attack(request.param, confined=True)


@pytest.mark.parametrize("attempt", FORBIDDEN)
def test_an_attempt_works_until_confined(outcomes, attempt):
    free, confined = outcomes
    assert free[attempt] == "done"
    assert confined[attempt] in ("PermissionError", "OSError", "ValueError")


def test_every_protection_is_reported(outcomes):
    assert outcomes[1]["protections"] == EVERYTHING


def test_honest_code_is_not_hindered(tmp_path):
    assert probe(tmp_path, HARMLESS) == dict.fromkeys(HARMLESS, "done") | {
        "protections": EVERYTHING
    }


def test_only_the_capability_to_read_is_kept(tmp_path):
    held = "open('/proc/self/status').read().split('CapPrm:')[1].split()[0]"
    check = f"assert int({held}, 16) in (0, 4)"
    assert probe(tmp_path, {"check": check})["check"] == "done"


def test_without_seccomp_nothing_is_claimed_but_memory(tmp_path):
    assert probe(tmp_path, {}, policy=sandbox.plan() | {"seccomp": ""}) == {
        "protections": ["memory"]
    }


def test_without_landlock_files_are_not_claimed(tmp_path):
    # An outer filter makes the kernel answer as one without Landlock does.
    old_kernel = (
        f"import sys; sys.path[:] = {sandbox.plan()['path']!r}\n"
        "import errno, seccompy; rules = seccompy.Filter()\n"
        "rules.errno('landlock_create_ruleset', errno.ENOSYS); rules.load(); exec(sys.argv[1])"
    )
    found = probe(tmp_path, {"fork": FORBIDDEN["fork"]}, python=[*PYTHON, old_kernel])
    assert found == {"protections": EVERYTHING[1:], "fork": "PermissionError"}


@pytest.mark.parametrize("confined", [False, True])
def test_the_process_dies_with_its_parent(tmp_path, confined):
    # The parent waits for the child's report, which comes after confinement, and then exits.
    parent = (
        "import subprocess, sys\n"
        "child = subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE)\n"
        "assert child.stdout.readline()"
    )
    command = [*PYTHON, parent, *PYTHON, PROBE + "sys.stdin.readline(); sys.stderr.write('alive')"]
    pipes = dict.fromkeys(["stdin", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, cwd=tmp_path, encoding="utf-8", **pipes) as started:
        print(job({}, confined=confined), file=started.stdin, flush=True)
        assert started.wait() == 0
        started.stdin.close()
        assert started.stderr.read() == ("" if confined else "alive")


@pytest.mark.parametrize("editable", [True, False], ids=["editable", "normal"])
def test_staff_files_are_closed_wherever_the_kit_is_installed(tmp_path, editable):
    course, scratch, extra = tmp_path / "course", tmp_path / "scratch", tmp_path / "pythonpath"
    venv.create(course / ".venv", symlinks=True)
    (site,) = course.glob(".venv/lib/*/site-packages")
    home = course if editable else site
    copytree(PACKAGE, home / "grader")
    copytree(Path(find_spec("seccompy").origin).parent, site / "seccompy")
    (site / "kit.pth").write_text(f"{home}\n", encoding="utf-8")
    (site / "shortcut").symlink_to(course)
    closed = [
        home / "reference/bfs.py",
        home / "assignments/assignment3/cases.py",
        course / ".git/config",
        course / "course.toml",
        site / "submissions/other.py",
        extra / "notes.py",
    ]
    readable = [site / "library/__init__.py", site / "module.py", home / "grader/extra.py"]
    for path in closed + readable:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    scratch.mkdir()
    script = (
        "import json, pathlib, sys, grader.execution.policy\n"
        "print(json.dumps(grader.execution.policy.plan([*map(pathlib.Path, sys.argv[1:])])))"
    )
    command = [course / ".venv/bin/python", "-c", script, course, site / "submissions"]
    policy = json.loads(subprocess.check_output(command, cwd=course, env={"PYTHONPATH": extra}))

    attempts = {str(path): f"open({str(path)!r})" for path in closed + readable}
    attempts |= {"library": "import library, module", "reference": "import reference.bfs"}
    free = probe(scratch, attempts, policy=policy, confined=False)
    confined = probe(scratch, attempts, policy=policy)
    assert {free[name] for name in attempts} == {"done"}
    assert {name for name in attempts if confined[name] == "done"} == {
        "library",
        *map(str, readable),
    }
