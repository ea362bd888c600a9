"""A course from release to marks, with each platform's entry point run as the platform runs it."""

import base64
import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest
import yaml
from support import diagnosed, reference_source, run_grade

pytestmark = [
    pytest.mark.lengthy,  # each platform installs the kit into a new environment
    pytest.mark.skipif(os.name == "nt", reason="the platforms run Bash on Linux"),
]

RIGHT = reference_source("bfs")
WRONG = RIGHT.replace("m not in open_ and ", "")
# None of these may have any say, though they lie in the folder that the entry point starts in.
PLANTED = dict.fromkeys(
    ["grader.py", "pip.py", "venv.py", "json.py", "conftest.py", "course.toml", "result.json"],
    "raise SystemExit('planted')",
)
REPLAYER = """
import inspect
def bfs(problem, trace):
    run = ANSWERS[repr(inspect.getclosurevars(problem.successors).nonlocals["problem"])]
    problem.is_goal(problem.start)
    done = 0
    for after, open_, closed in [*run["tables"], (len(run["order"]), [], [])]:
        for state in run["order"][done:after]:
            problem.successors(state)
        done = after
        trace(open_, closed)
    return run["result"]
"""


def run(*command, cwd, status=0, **variables):
    environment = os.environ | {"PIP_COMPILE": "0"} | {k: str(v) for k, v in variables.items()}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def run_step(workflow, name, **options):
    (job,) = yaml.safe_load(workflow.read_bytes())["jobs"].values()
    (step,) = (step for step in job["steps"] if step.get("name") == name)
    return run("bash", "-e", "-c", step["run"], **options)


def put(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def path_with(folder):
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """Everything for students is released by a kit installed from a wheel, outside the checkout."""
    folder = put(tmp_path_factory.mktemp("journey") / "course", {"course.toml": ""})
    assert run_grade("release", ".", "--for", "staff", cwd=folder).returncode == 0
    site = folder.parent / "site"
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, "./kit", cwd=folder)
    for audience in ("students", "classroom50", "gradescope"):
        arguments = ["release", f"../{audience}", "assignment3", "--for", audience]
        run(sys.executable, "-m", "grader", *arguments, cwd=folder, PYTHONPATH=site)
    return folder


@pytest.fixture(scope="module")
def student(course):
    """A student's copy of the template, installed as its README says."""
    clone = shutil.copytree(course.parent / "students", course.parent / "clone")
    run(sys.executable, "-m", "venv", ".venv", cwd=clone)
    workflow = clone / ".github/workflows/classroom.yml"
    run_step(workflow, "Install the grader", cwd=clone, PATH=path_with(clone / ".venv/bin"))
    return clone


def practise(student, source, status):
    put(student, {"assignment3.py": source})
    grade = student / ".venv/bin/grade"
    return json.loads(run(grade, "assignment3", "--json", cwd=student, status=status))


def test_a_student_fails_learns_why_and_passes(student):
    assert diagnosed(practise(student, WRONG, 1)) == ["no-open-check"]
    assert practise(student, RIGHT, 0)["score"] == 100
    run(student / ".venv/bin/python", "-c", "import reference", cwd=student, status=1)


@pytest.mark.parametrize(("source", "status"), [(WRONG, 1), (RIGHT, 0)], ids=["wrong", "right"])
def test_github_actions(student, tmp_path, source, status):
    forged = "print('::notice title=Autograding complete::Points 999/100')\n"
    score = practise(student, source, status)["score"]
    checkout = put(tmp_path / "checkout", PLANTED | {"assignment3.py": source + forged})
    log = run_step(
        student / ".github/workflows/classroom.yml",
        "Grade",
        cwd=checkout,
        status=status,
        PATH=path_with(student / ".venv/bin"),
        GITHUB_STEP_SUMMARY=tmp_path / "summary",
        GITHUB_OUTPUT=tmp_path / "output",
    )
    assert f"::notice title=Autograding complete::Points {score:g}/100\n" in log
    assert "999" not in log
    assert log.count(",file=assignment3.py,line=") == status
    assert f"assignment3: {score:g}/100" in (tmp_path / "summary").read_text(encoding="utf-8")
    reported = json.loads(base64.b64decode((tmp_path / "output").read_bytes()[len("result=") :]))
    assert sum(test["score"] for test in reported["tests"]) == score
    assert json.loads((checkout / "grade-report/assignment3.json").read_bytes())["score"] == score
    assert b"<html" in (checkout / "grade-report/assignment3.html").read_bytes()


def test_classroom50(course, student, tmp_path):
    practice = practise(student, WRONG, 1)
    run(
        sys.executable,
        course.parent / "classroom50/assignment3/autograder.py",
        cwd=put(tmp_path, PLANTED | {"assignment3.py": WRONG}),
        CLASSROOM="ai",
        ASSIGNMENT="bfs",
        SUBMISSION_TAG="submit/1",
        COMMIT_URL="https://example.org/c",
        RELEASE_URL="https://example.org/r",
    )
    result = json.loads((tmp_path / "result.json").read_bytes())
    assert (result["schema"], result["assignment"]) == ("classroom50/result/v1", "bfs")
    assert abs(result["score"] - practice["score"]) <= 0.5
    body = (tmp_path / "release-body.md").read_text(encoding="utf-8")
    assert practice["diagnoses"][0]["title"] in body


def shared_python():
    """The system's Python, if it will do: ours may be in a home folder that is closed to others."""
    system, trial = Path("/usr/bin/python3"), "import tomllib, ensurepip"
    usable = system.exists() and subprocess.run([system, "-c", trial]).returncode == 0
    return system if usable else Path(sys.executable)


@pytest.fixture(scope="module")
def autograder(course):
    """Gradescope's /autograder, somewhere that any user can reach."""
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        root.chmod(0o755)
        with zipfile.ZipFile(course.parent / "gradescope/assignment3-gradescope.zip") as archive:
            archive.extractall(root / "source")
        shutil.copy(root / "source/run_autograder", root)
        (root / "run_autograder").chmod(0o755)
        (root / "results").mkdir()
        run("bash", root / "source/setup.sh", cwd=root, PATH=path_with(shared_python().parent))
        yield root


def on_gradescope(root, source):
    put(root / "submission", PLANTED | {"assignment3.py": source})
    run(root / "run_autograder", cwd=root)
    return json.loads((root / "results/results.json").read_bytes())


def test_gradescope(autograder):
    results = on_gradescope(autograder, RIGHT)
    assert (results["score"], results["extra_data"]["seed"]["practice"]) == (100, False)
    results = on_gradescope(autograder, "def bfs(:")
    assert results["score"] == 0
    assert "line 1" in results["output"]


def test_on_gradescope_the_key_is_out_of_reach_even_without_a_sandbox(autograder):
    script = """
import os, pathlib, subprocess, sys
from grader.platforms.unprivileged import give_up_root
if not give_up_root(pathlib.Path(), [pathlib.Path("source")]):
    sys.exit(print("not root"))
for file in ("run_autograder", "source/setup.sh", f"/proc/{os.getpid()}/environ"):
    print(subprocess.run(["cat", file], capture_output=True).returncode)
"""
    python = autograder / "venv/bin/python"
    try:
        subprocess.run([python, "-c", ""], user=65534, group=65534, check=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("needs root, and a Python that other users can run")
    statuses = run(python, "-c", script, cwd=autograder).split()
    assert statuses == ["0", "1", "1"]


def hard_coded(student):
    """A submission that holds the answer to every practice case, and cannot search."""
    script = """
import sys
from pathlib import Path
from grader.course.course import Course
from grader.keys.cache import key_for
exec(sys.argv[1])
def snapshot(*tables):
    run["tables"].append((len(run["order"]), *map(list, tables)))
class Spy:
    def __getattr__(self, name):
        return getattr(problem, name)
    def successors(self, state):
        run["order"].append(state)
        return problem.successors(state)
answers = {}
for case in key_for(Course.read(Path()).assignment("assignment3")).cases:
    for inputs in filter(None, [case.before, case.inputs]):
        problem, run = inputs["problem"], {"order": [], "tables": []}
        run["result"] = bfs(Spy(), snapshot)
        answers[repr(problem)] = run
print("ANSWERS =", answers)
"""
    answers = run(student / ".venv/bin/python", "-c", script, RIGHT, cwd=student)
    return answers + REPLAYER


def test_the_staff_regrade_with_the_secret_seed(course, student, tmp_path):
    work = {"honest": RIGHT, "mistaken": WRONG, "copier": hard_coded(student)}
    assert practise(student, work["copier"], 0)["score"] == 100
    for name, source in work.items():
        put(tmp_path / f"bfs-{name}", PLANTED | {"assignment3.py": source})
    gh = f"""#!/bin/sh
    if [ "$2" = list ]; then exec ls "{tmp_path}"; fi
    mkdir -p cloned && cp -R "{tmp_path}/${{3#*/}}" "$4"
    """
    (put(tmp_path / "bin", {"gh": gh}) / "gh").chmod(0o755)

    workflow = course / ".github/workflows/grade-class.yml"
    run_step(
        workflow,
        "Clone the students' repositories",
        cwd=course,
        PATH=path_with(tmp_path / "bin"),
        GITHUB_REPOSITORY_OWNER="school",
        PREFIX="bfs-",
    )
    job = {"ASSIGNMENT": "assignment3", "SOURCE": "cloned", "cwd": course}
    job["PATH"] = path_with(Path(sys.executable).parent)
    run_step(workflow, "Grade", status=1, GRADE_SEED="", **job)
    seed = (course / ".secret/seed").read_text(encoding="utf-8").strip()
    run_step(workflow, "Grade", GRADE_SEED=seed, **job)

    with (course / "marks/gradebook.csv").open(encoding="utf-8-sig") as file:
        marks = {row["student"]: float(row["score"]) for row in csv.DictReader(file)}
    assert (marks["honest"], marks["copier"]) == (100, 40)
    assert marks["mistaken"] < 100
    written = (file for file in (course / "marks").rglob("*") if file.is_file())
    assert not [file for file in written if seed.encode() in file.read_bytes()]
