"""Nothing that happens to one submission, a worker or the whole run changes anyone's score."""

import errno
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from batch_support import NOTHING, RIGHT, STACK, batch, gradebook, rows, scores, write

from grader.batch import job, pools, workers
from grader.batch.pipeline import Request, grade_class
from grader.batch.store import FILES
from grader.batch.subjects import Code
from grader.course.course import Course
from grader.errors import KitError
from grader.grading.pipeline import Grader
from grader.keys.cache import key_for
from grader.paths import SHIPPED


def on_one_case(statement):
    """Right, but for the cases whose start is a goal."""
    guard = f"    if problem.is_goal(problem.start):\n        {statement}\n"
    return RIGHT.replace("trace):\n", f"trace):\n{guard}", 1)


QUICK = [
    RIGHT,
    STACK,
    on_one_case("import os; os._exit(0)"),
    on_one_case("import ctypes; ctypes.string_at(0)"),
    on_one_case("raise KeyboardInterrupt"),
    "print 'Python 2'\n",
]
MISHAPS = [
    *QUICK,
    NOTHING,
    on_one_case("raise SystemExit"),
    on_one_case("input()"),
    on_one_case("import queue; queue.Queue().get()"),
    on_one_case("return bfs(problem, trace)"),
    on_one_case("[bytearray(10**7) for _ in range(100)]"),
    on_one_case("print('x' * 10**7)"),
    on_one_case("while True:\n            try: sum(range(99))\n            except: pass"),
    RIGHT + "\ninput()\n",
    RIGHT.replace("return routes[child]", "return 'found'"),
    RIGHT.replace("def bfs(problem, trace)", "def bfs(problem)"),
    RIGHT.replace("def bfs", "def search"),
    "",
]
HANGS = "def bfs(problem, trace):\n    while True:\n        pass\n"
posix = pytest.mark.skipif(os.name == "nt", reason="sends signals")


def distinct(kinds, size):
    return {f"s{n:03}/assignment3.py": f"{kinds[n % len(kinds)]}# {n}\n" for n in range(size)}


@contextmanager
def started(*arguments, **options):
    with subprocess.Popen([sys.executable, "-m", *map(str, arguments)], **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition, seconds=600):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def saved(out):
    return len(list(out.glob(".results/*/*.zip")))


def verdicts(document):
    return document["tests"], document["diagnoses"]


@pytest.mark.parametrize(
    "files",
    [
        pytest.param(distinct(QUICK, 12), id="12", marks=pytest.mark.lengthy),
        pytest.param(
            distinct(MISHAPS, 498) | {"s100a/a.py": HANGS, "s400a/a.py": HANGS + "#"},
            id="500",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_a_class_killed_halfway_scores_as_each_does_alone(tmp_path, files):
    source, out = write(tmp_path / "in", files), tmp_path / "out"
    with started("grader", "batch", "assignment3", source, "--out", out, "--jobs", 2) as first:
        wait_until(lambda: saved(out) >= len(files) // 2 or first.poll() is not None)
    done = saved(out)
    assert done >= len(files) // 2
    assert f"in this run: {len(files) - done}." in batch(source, out)

    assignment = Course.read(tmp_path).assignment("assignment3")
    key, book = key_for(assignment), gradebook(out)
    assert len(book) == len(files)
    alone = {}
    for name, code in files.items():
        student, kind = name.partition("/")[0], code.rpartition("# ")[0] or name
        if kind not in alone:
            alone[kind] = Grader(assignment, key).grade(source / student).document
        document = json.loads((out / "students" / student / "score.json").read_bytes())
        assert verdicts(document) == verdicts(alone[kind]), student
        assert document["status"] == alone[kind]["status"] != "grader_error"
        assert float(book[student]["score"]) == alone[kind]["score"]


def test_staff_are_told_when_the_deadline_cut_a_submission_short(tmp_path):
    limits = "[assignments.assignment3]\nlimits = { cpu_seconds = 0.2, total_seconds = 2 }\n"
    write(tmp_path, {"course.toml": limits, "in": {"ann.py": RIGHT, "bob.py": HANGS}})
    out, cut = tmp_path / "out", "Grading stopped at its deadline of 2 seconds"
    said = batch(tmp_path / "in", out, "--course", tmp_path)
    assert re.search(f"Needs a person.* bob.*{cut}", " ".join(said.split()))
    ann, bob = gradebook(out).values()
    assert (ann["score"], ann["notes"], bob["status"]) == ("100", "", "graded")
    assert bob["notes"].startswith(cut)
    assert cut in (out / "index.html").read_text(encoding="utf-8")


def default_signals():
    """A suite that is started in the background, or under nohup, hands down ignored ones."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@contextmanager
def stuck_on_bob(tmp_path, *options, signals=default_signals):
    """A batch that has graded Ann, and whose student process would spin on Bob for a minute."""
    limits = "[assignments.assignment3]\nlimits = { cpu_seconds = 60, wall_seconds = 60 }\n"
    spins = "def bfs(problem, trace):\n    open('spinning', 'w')\n    while True: pass\n"
    write(tmp_path, {"course.toml": limits, "in": {"ann.py": RIGHT, "bob.py": spins}})
    (scratch := tmp_path / "scratch").mkdir(exist_ok=True)
    arguments = "grader", "batch", "assignment3", "in", "--out", "out", "--jobs", 1, *options
    environment = os.environ | {"TMPDIR": str(scratch)}

    def is_stuck():
        return saved(tmp_path / "out") and any("spinning" in it[2] for it in os.walk(scratch))

    with started(
        *arguments, cwd=tmp_path, stderr=subprocess.PIPE, env=environment, preexec_fn=signals
    ) as process:
        wait_until(lambda: is_stuck() or process.poll() is not None)
        assert process.poll() is None, process.stderr.read()
        yield process


@contextmanager
def ending_soon(parent):
    family = psutil.Process(parent.pid).children(recursive=True)
    assert len(family) >= 2  # a worker and a student's process
    try:
        yield
        wait_until(lambda: not any(map(is_alive, family)), seconds=10)
    finally:
        for process in filter(is_alive, family):
            process.kill()


@posix
@pytest.mark.parametrize(
    ("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGHUP", 129), ("SIGKILL", -9)]
)
def test_a_stopped_batch_keeps_its_results_and_leaves_nothing_behind(tmp_path, name, status):
    with stuck_on_bob(tmp_path) as process:
        with ending_soon(process):
            process.send_signal(getattr(signal, name))
        said = process.communicate()[1].decode().strip()
    assert said.endswith("the same command resumes.") or (name, said) == ("SIGKILL", "")
    left = list((tmp_path / "scratch").iterdir())
    assert (process.returncode, saved(tmp_path / "out"), left) == (status, 1, [])


@posix
def test_under_nohup_a_batch_outlives_its_terminal(tmp_path):
    def nohup():
        default_signals()
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    with stuck_on_bob(tmp_path, signals=nohup) as process:
        process.send_signal(signal.SIGHUP)
        process.terminate()
        assert process.wait(60) == 143


def test_a_full_disk_loses_nothing(tmp_path, monkeypatch):
    source, out = write(tmp_path / "in", {"ann.py": RIGHT}), tmp_path / "out"
    batch(source, out)
    write(source, {"bob.py": NOTHING})
    write_bytes = Path.write_bytes

    def fill_up(path, data):
        if b"student,name" in data:
            write_bytes(path, data[:9])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write_bytes(path, data)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fill_up)
        with pytest.raises(KitError, match=r"No space left.*the same command resumes"):
            batch(source, out)
    assert scores(out) == {"ann": "100"}
    assert "in this run: 0." in batch(source, out)
    assert scores(out) == {"ann": "100", "bob": "0"}


def exports(out):
    return {name: (out / name).read_bytes() for name in FILES if (out / name).is_file()}


@pytest.mark.parametrize(
    ("name", "mishap"),
    [
        ("gradebook.xlsx", "open elsewhere"),
        ("canvas.csv", "open elsewhere"),
        ("index.html", "open elsewhere"),
        ("index.html", "a folder"),
        ("index.html", "Ctrl-C"),
    ],
)
def test_the_exports_are_all_new_or_all_old(tmp_path, monkeypatch, name, mishap):
    source, out = write(tmp_path / "in", {"ann.py": RIGHT}), tmp_path / "out"
    batch(source, out)
    write(out, {"moodle.csv": "of an earlier run", "adjustments.csv": "student,score\nann,55\n"})
    replace = Path.replace

    def refuse(draft, file):
        if file == out / name:
            raise (
                KeyboardInterrupt if mishap == "Ctrl-C" else PermissionError(errno.EACCES, "In use")
            )
        return replace(draft, file)

    with monkeypatch.context() as patch:
        if mishap == "a folder":
            (out / name).unlink()
            (out / name).mkdir()
        else:
            patch.setattr(Path, "replace", refuse)
        before = exports(out)
        if mishap == "Ctrl-C":
            batch(source, out, exit_code=130)
        else:
            with pytest.raises(KitError, match=f"{name} cannot be written"):
                batch(source, out)
    assert exports(out) == before
    if mishap == "a folder":
        (out / name).rmdir()
    batch(source, out)
    assert scores(out) == {"ann": "55"}
    assert not exports(out).items() & before.items()
    assert not list(out.rglob("*.tmp"))


def test_a_dead_worker_costs_nobody_a_score_and_is_never_a_zero(tmp_path, monkeypatch):
    files = {"ann.py": RIGHT + "# once", "bob.py": RIGHT + "# always", "cy.py": RIGHT}
    source, out = write(tmp_path / "in", files), tmp_path / "out"
    run, deaths = workers._Worker.run, []

    def die(worker, work):
        if b"# always" in work or (b"# once" in work and not deaths):
            deaths.append(worker.process.pid)
            worker.process.kill()
        return run(worker, work)

    with monkeypatch.context() as patch:
        patch.setattr(workers._Worker, "run", die)
        with pytest.raises(KitError, match="The grader failed on 1, left blank"):
            batch(source, out, "--jobs", 1)
    assert scores(out) == {"ann": "100", "bob": "", "cy": "100"}
    assert gradebook(out)["bob"]["status"] == "grader_error"
    assert [row["Student"] for row in rows(out / "canvas.csv")] == ["ann", "cy"]
    assert "in this run: 1." in batch(source, out)
    assert scores(out)["bob"] == "100"


def test_a_page_that_cannot_be_drawn_does_not_cost_the_score(tmp_path, monkeypatch):
    course = Course.read(tmp_path)
    assignment = course.assignment("assignment3")
    kit = job.pack_kit(course, assignment, key_for(assignment), [], None)
    monkeypatch.setattr("grader.report.html.page", lambda *arguments, staff: 1 / 0)
    files = job.unpack(job.Job(kit, tmp_path)(job.pack({"a.py": RIGHT.encode()})))
    summary = json.loads(files[job.SUMMARY])
    assert (summary["score"], summary["message"]) == (100, job.PLAIN_PAGE)
    assert b"ZeroDivisionError" in files["fault.txt"]


@pytest.mark.lengthy
def test_a_worker_needs_nothing_from_the_course_folder(tmp_path):
    own = tmp_path / "course/assignments/maze"
    shutil.copytree(SHIPPED / "assignment3", own)
    settings = '[conventions]\ngoal_test = "selection"\n'
    course = Course.read(write(tmp_path / "course", {"course.toml": settings}))
    assignment = course.assignment("maze")
    kit = job.pack_kit(course, assignment, key_for(assignment), [], job.kit_version())
    other = job.pack_kit(course, assignment, key_for(assignment), [], "another")
    shutil.rmtree(course.folder)
    early = "                if problem.is_goal(child):\n                    return routes[child]\n"
    work = job.pack({"maze.py": RIGHT.replace(early, "").encode()})
    assert json.loads(job.unpack(workers.run_job(kit, work))["score.json"])["score"] == 100
    with pytest.raises(KitError, match="another version of search-grader"):
        workers.run_job(other, work)


@contextmanager
def cluster(tmp_path, *threads):
    """Its address, and a Dask worker for each number of threads."""
    distributed = pytest.importorskip("distributed")
    place = ["--scheduler-file", tmp_path / "scheduler.json", "--host", "127.0.0.1"]
    place += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    (scratch := tmp_path / "scratch").mkdir()
    with ExitStack() as running:

        def dask(role, *options):
            environment = os.environ | {"TMPDIR": str(scratch), "TEMP": str(scratch)}
            command = started(f"distributed.cli.dask_{role}", *place, *options, env=environment)
            return running.enter_context(command)

        dask("scheduler", "--port", 0)
        members = [dask("worker", "--no-nanny", "--nthreads", count) for count in threads]
        with distributed.Client(scheduler_file=str(place[1]), timeout=120) as client:
            client.wait_for_workers(len(threads), timeout=120)
            address = client.scheduler.address
        yield address, *members


@pytest.mark.lengthy
def test_a_cluster_that_loses_a_worker_gives_the_same_gradebook(tmp_path):
    source = write(tmp_path / "in", distinct([RIGHT, STACK], 12))
    batch(source, tmp_path / "local")
    assignment = (course := Course.read(tmp_path)).assignment("assignment3")
    with cluster(tmp_path, 1, 2) as (address, doomed, _):
        code = Code(
            course,
            assignment,
            key_for(assignment),
            scheduler=address,
            progress=lambda done, total: done == 2 and doomed.kill(),
        )
        outcome = grade_class(course, code, Request(source, tmp_path / "out"))
        assert doomed.wait(60)
    assert outcome.graded == 12
    for name in ("gradebook.csv", "students/s001/score.json"):
        assert (tmp_path / "out" / name).read_bytes() == (tmp_path / "local" / name).read_bytes()


@posix
@pytest.mark.lengthy
def test_a_stopped_batch_stops_its_work_on_the_cluster(tmp_path):
    with (
        cluster(tmp_path, 1) as (address, member),
        stuck_on_bob(tmp_path, "--scheduler", address) as process,
        ending_soon(member),
    ):
        process.terminate()
        assert process.wait(60) == 143


@pytest.mark.lengthy
def test_a_cluster_that_loses_its_last_worker_says_so_and_gives_up(tmp_path):
    source, out = write(tmp_path / "in", distinct([RIGHT, STACK], 8)), tmp_path / "out"
    impatient = (
        f"import {pools.__name__} as pools, grader.cli\n"
        "pools.WAIT_FOR_WORKER_SECONDS = 2\ngrader.cli.main()"
    )
    with cluster(tmp_path, 1) as (address, only):
        command = [sys.executable, "-c", impatient, "batch", "assignment3", source, "--out", out]
        with subprocess.Popen(
            [*command, "--scheduler", address], stderr=subprocess.PIPE
        ) as process:
            try:
                wait_until(lambda: saved(out) or process.poll() is not None)
                only.kill()
                waiting, error = process.communicate(timeout=60)[1].decode().splitlines()
            finally:
                process.kill()
    assert waiting.endswith("has no workers. Waiting up to 2 seconds for one.")
    assert (process.returncode, "none came in 2 seconds" in error) == (2, True)
    assert 0 < (done := saved(out)) < 8
    assert f"in this run: {8 - done}." in batch(source, out)
