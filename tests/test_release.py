"""What a release holds, what it leaves out, and what it leaves alone."""

import ast
import json
import os
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest
from support import ROOT, SECRET, reference_source, run_grade

from grader.course.course import Course
from grader.course.seeds import SEED_FILE, ensure_secret_seed, fingerprint, secret_seed
from grader.errors import KitError
from grader.release import targets

CORE = [f"assignment{n}" for n in range(1, 6)]


def make_course(folder, settings=""):
    (folder / SEED_FILE).parent.mkdir(parents=True)
    (folder / SEED_FILE).write_text(f"{SECRET}\n", encoding="utf-8")
    (folder / "course.toml").write_text(settings, encoding="utf-8")
    return Course.read(folder)


@pytest.fixture
def course(tmp_path):
    return make_course(tmp_path / "course")


def run_released(repository, *arguments):
    """Runs the repository's own kit, with this environment's libraries."""
    environment = os.environ | {"PYTHONPATH": str(repository / "kit")}
    return run_grade(*arguments, cwd=repository, env=environment)


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    folder = tmp_path_factory.mktemp("everything")
    course = make_course(folder / "course")
    targets.students(course, folder / "students", [], notebook=False)
    targets.classroom50(course, folder / "classroom50", ["assignment3"])
    targets.gradescope(course, folder / "zips", ["assignment3"])
    targets.staff(course, course.folder, [])
    with zipfile.ZipFile(folder / "zips" / "assignment3-gradescope.zip") as archive:
        archive.extractall(folder / "gradescope")
    return folder


def staff_only_passages():
    """Every four lines in a row from the bodies of the references, and every edit to them."""
    for file in (ROOT / "reference").glob("*.py"):
        source = file.read_text(encoding="utf-8")
        for function in ast.parse(source).body:
            if isinstance(function, ast.FunctionDef):
                lines = source.splitlines()[function.body[0].lineno - 1 : function.end_lineno]
                yield from ("\n".join(lines[n : n + 4]) for n in range(len(lines) - 3))
    for file in (ROOT / "assignments").rglob("*.py"):
        for call in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Edit":
                texts = (it.value for it in call.args if isinstance(it, ast.Constant))
                yield from (text for text in texts if len(text) > 45)


@pytest.mark.parametrize("audience", ["students", "classroom50", "gradescope"])
def test_no_solution_misconception_or_seed_is_released(everything, audience):
    files = contents(everything / audience)
    in_assignments = {name.split("/")[-1] for name in files if "kit/assignments/" in name}
    assert not in_assignments & {"cases.py", "misconceptions.py", "uninformed.py", "draw.py"}
    assert not [name for name in files if "reference/" in name or "solutions/" in name]

    def squeezed(text):
        return "".join(text.replace("\\n", "").split())

    released = squeezed(b"".join(files.values()).decode("utf-8", "replace"))
    secrets = [*staff_only_passages(), SECRET]
    assert len(secrets) > 50
    assert [secret for secret in secrets if squeezed(secret) in released] == []

    keys = [json.loads(data) for name, data in files.items() if name.endswith("key.json")]
    seed = SECRET if audience == "gradescope" else "practice"
    assert {key["seed_fingerprint"] for key in keys} == {fingerprint(seed)}


@pytest.mark.parametrize(
    ("name", "module"), list(zip(CORE, ["backtrack", "ggs", "bfs", "dfs", "astar"], strict=True))
)
def test_the_released_kit_gives_the_reference_full_marks(everything, tmp_path, name, module):
    (tmp_path / "work.py").write_text(reference_source(module), encoding="utf-8")
    graded = run_released(everything / "students", name, tmp_path, "--json")
    assert json.loads(graded.stdout)["score"] == 100


@pytest.mark.lengthy
@pytest.mark.parametrize("name", [name for name in Course(ROOT).taught() if name not in CORE])
def test_the_released_kit_grades_the_other_skeletons_too(everything, name):
    graded = json.loads(run_released(everything / "students", name, "--json").stdout)
    assert (graded["status"], graded["score"]) == ("graded", 0)


def test_the_released_kit_knows_no_other_seed_and_cannot_release(everything, tmp_path):
    assert "no answer key" in run_released(everything / "students", CORE[2], "--seed", "x").stderr
    assert "staff" in run_released(everything / "students", "release", tmp_path).stderr


def test_the_workflows_pass_actionlint(everything):
    if not shutil.which("actionlint"):
        (pytest.fail if os.environ.get("REQUIRE_TOOLS") else pytest.skip)("needs actionlint")
    workflows = list(everything.glob("*/.github/workflows/*.yml"))
    linted = subprocess.run(["actionlint", *workflows], capture_output=True, text=True)
    assert (len(workflows), linted.returncode, linted.stdout) == (3, 0, "")


@pytest.mark.lengthy
def test_the_courses_choices_and_own_assignments_are_fixed_in_the_kit(tmp_path):
    folder, repository = tmp_path / "course", tmp_path / "students"
    shutil.copytree(ROOT / "assignments/assignment3", folder / "assignments/levels")
    (folder / "assignments/levels/notes.txt").write_text("for staff", encoding="utf-8")
    settings = """packages = ["numpy"]
        conventions.goal_test = "selection"
        assignments.levels = {public_percent = 50, limits.cpu_seconds = 3}"""
    course = make_course(folder, settings)
    targets.students(course, repository, ["levels"], notebook=False)
    assert not list(repository.rglob("notes.txt"))
    assert '"numpy"' in (repository / "kit/pyproject.toml").read_text(encoding="utf-8")

    (repository / "levels.py").write_text(reference_source("bfs"), encoding="utf-8")
    graded = json.loads(run_released(repository, "levels", "--json").stdout)
    assert graded["diagnoses"][0]["id"] == "goal-test-early"
    assert sum(test["max_score"] for test in graded["tests"] if test["hidden"]) == 50
    (repository / "levels.md").unlink()
    run_released(repository, "start", "levels")
    handout = (repository / "levels.md").read_text(encoding="utf-8")
    assert handout == course.assignment("levels").handout()
    assert "3 s of CPU" in handout


def test_a_suite_that_imports_the_reference_is_refused(course, tmp_path):
    own = course.folder / "assignments/levels"
    shutil.copytree(ROOT / "assignments/assignment3", own)
    (own / "test_more.py").write_text("from reference.bfs import bfs", encoding="utf-8")
    with pytest.raises(KitError, match=r"test_more\.py .* imports reference"):
        targets.students(course, tmp_path / "students", ["levels"], notebook=False)
    assert not (tmp_path / "students").exists()


def test_releasing_again_updates_the_kit_and_keeps_work(course, tmp_path):
    repository = tmp_path / "students"
    targets.students(course, repository, ["assignment3"], notebook=False)
    edits = {"assignment3.py": b"mine", "notes.txt": b"mine", "requirements.txt": b"mine"}
    for name, data in (edits | {"kit/grader/errors.py": b"", "kit/grader/stale.py": b""}).items():
        (repository / name).write_bytes(data)

    for names in (["assignment4"], []):
        kept = targets.students(course, repository, names, notebook=True)
        assert {file.name for file in kept} == {"assignment3.py", "requirements.txt"}
    files = contents(repository)
    assert edits.items() <= files.items()
    assert files["kit/grader/errors.py"] == (ROOT / "grader/errors.py").read_bytes()
    assert "kit/grader/stale.py" not in files
    assert b"grade assignment4" in files["README.md"]
    work = {name for name in files if name.startswith("assignment") and not name.endswith(".md")}
    assert work == {"assignment3.py", "assignment4.ipynb"}


def test_an_assignment_on_request_is_released_once_named_and_keeps_its_form(everything, course):
    assert not (everything / "students/search.py").exists()
    repository = course.folder.parent / "students"
    for notebook in (False, True):
        targets.students(course, repository, ["cs188"], notebook=notebook)
    assert [file.name for file in repository.glob("search.*")] == ["search.py"]


def test_releasing_again_from_another_folder_is_refused(course, tmp_path):
    repository, elsewhere = tmp_path / "students", tmp_path / "elsewhere"
    elsewhere.mkdir()
    targets.students(course, repository, ["assignment3"], notebook=False)
    before = contents(repository)
    done = run_grade("release", repository, cwd=elsewhere)
    assert (done.returncode, contents(repository), contents(elsewhere)) == (2, before, {})
    assert "Run this in the course folder" in done.stderr
    done = run_grade("release", repository, "--notebook", cwd=course.folder)
    assert "assignment3 is out as a script already" in done.stdout


def test_secrets_and_other_peoples_files_are_protected(course, everything, tmp_path):
    with pytest.raises(KitError, match="course folder"):
        targets.students(course, tmp_path, [], notebook=False)
    with pytest.raises(KitError, match="must not see"):
        targets.students(course, everything / "zips", [], notebook=False)
    with pytest.raises(KitError, match="students can read"):
        targets.gradescope(course, everything / "students/zips", [])
    (tmp_path / "theirs/kit").mkdir(parents=True)
    with pytest.raises(KitError, match="move it away"):
        targets.students(course, tmp_path / "theirs", ["assignment3"], notebook=False)


def test_the_secret_seed_is_made_once_and_git_ignores_it(tmp_path):
    assert secret_seed(tmp_path) is None
    seed = ensure_secret_seed(tmp_path)
    assert len(seed) == 32
    assert ensure_secret_seed(tmp_path) == secret_seed(tmp_path) == seed
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    assert subprocess.check_output(["git", "status", "--porcelain"], cwd=tmp_path) == b""
    (tmp_path / SEED_FILE).write_bytes(b"\xef\xbb\xbfours\r\n")
    assert secret_seed(tmp_path) == "ours"
    (tmp_path / SEED_FILE).write_bytes(b"")
    with pytest.raises(KitError, match="empty"):
        ensure_secret_seed(tmp_path)


def test_start_never_writes_over_work(tmp_path):
    (tmp_path / "assignment3.py").write_bytes(b"mine")
    assert "Kept assignment3.py" in run_grade("start", "assignment3", cwd=tmp_path).stdout
    files = contents(tmp_path)
    assert files["assignment3.py"] == b"mine"
    assert "宽度优先搜索" in files["assignment3.md"].decode()


def test_a_started_notebook_is_valid_and_grades_itself_and_as_a_file(tmp_path):
    for form in ([], ["--notebook"]):
        run_grade("start", "assignment3", *form, cwd=tmp_path)
    file = tmp_path / "assignment3.ipynb"
    notebook = nbformat.read(file, as_version=4)
    nbformat.validate(notebook)
    assert "## The algorithm" in notebook.cells[0].source

    (tmp_path / "tools.py").write_text("from collections import deque", encoding="utf-8")
    notebook.cells[1].source = "%%time\n" + reference_source("bfs").replace("collections", "tools")
    nbformat.write(notebook, file)
    assert run_grade("assignment3", cwd=tmp_path).returncode == 0

    kernel = """import json, sys, IPython
shell = IPython.InteractiveShell.instance()
for cell in json.load(sys.stdin): shell.run_cell(cell, store_history=True)"""
    session = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", kernel],
        input=json.dumps([cell.source for cell in notebook.cells if cell.cell_type == "code"]),
        cwd=tmp_path,
        env=os.environ | {"IPYTHONDIR": str(tmp_path / ".ipython")},
        capture_output=True,
        encoding="utf-8",
    )
    assert "100 / 100" in session.stdout
