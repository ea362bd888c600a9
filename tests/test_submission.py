"""Finding and reading submissions as students really save them."""

import json
import os

import pytest

from grader.submission import SubmissionError, finding, load, reading

WORK = "def bfs(problem, trace):\n    return 'mine'\n"
OTHER = WORK.replace("mine", "other")
SKELETON = '''def bfs(problem, trace):
    """Search.

Fully."""
    # TODO
    raise NotImplementedError
'''


def notebook(*sources, **top):
    cells = [
        {"cell_type": "code", "metadata": {}, "outputs": [], "source": s.splitlines(True)}
        if isinstance(s, str)
        else s
        for s in sources
    ]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4, **top})


@pytest.fixture
def submit(tmp_path):
    def submit(files, path="."):
        for name, content in files.items():
            file = tmp_path / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load(tmp_path / path, "assignment3", ["bfs"])

    return submit


def answer(submission):
    names = {}
    for chunk in submission.chunks:
        exec(chunk.source, names)
    return names["bfs"](None, None)


def refusal(submit, *arguments):
    with pytest.raises(SubmissionError) as caught:
        submit(*arguments)
    return caught.value.status, str(caught.value)


@pytest.mark.parametrize(
    "name",
    [
        "assignment3.py",
        "Assignment3 (1).py",
        "assignment3-2.py",
        "assignment3.py.py",
        "assignment3.py.txt",
        "ASSIGNMENT_03.PY",
        "张三_assignment３.py",
        "hw/hw/assignment3.py",
        "assignments/assignment3/assignment3.py",
        "search.py",
    ],
)
def test_the_file_is_found_among_clutter(submit, tmp_path, name):
    clutter = [
        ".ipynb_checkpoints/assignment3.py",
        "__MACOSX/assignment3.py",
        "._assignment3.py",
        "env/assignment3.py",
        "kit/grader/submission/assignment3.py",
        "kit/reference/bfs.py",
        "assignment4.py",
        "assignment31.py",
    ]
    files = dict.fromkeys(clutter, OTHER) | {"env/pyvenv.cfg": "", "test_assignment3.py": "x = 1"}
    submission = submit(files | {name: WORK})
    assert (submission.path, submission.warnings) == (tmp_path / name, ())


@pytest.mark.parametrize(
    "files",
    [
        {"assignment3.py": SKELETON, "assignment3.ipynb": notebook(WORK)},
        {"assignment3.py": SKELETON, "Untitled.ipynb": notebook(SKELETON, WORK)},
        {"assignment3.py": SKELETON, "assignment3 (1).py": WORK},
        {"assignment3.py": "", "assignment3.ipynb": notebook(WORK)},
        {"assignment3.py": WORK, "assignment3.ipynb": notebook(SKELETON)},
        {
            "assignment3.py": WORK,
            "assignment3.ipynb": notebook("%%writefile assignment3.py\n" + WORK, "1"),
        },
        {"assignment3.py": WORK, "assignment3.ipynb": notebook("from assignment3 import bfs")},
        {"assignment3.py": WORK, "old/assignment3.py": OTHER},
        {"assignment3 (1).py": WORK, "assignment3 (2).py": WORK},
    ],
)
def test_work_wins_over_skeletons_and_copies(submit, files):
    assert answer(submit(files)) == "mine"


def test_the_exact_name_wins_and_the_other_file_is_named(submit):
    submission = submit({"assignment3.py": WORK, "assignment3-2.py": OTHER})
    assert submission.warnings == ("Graded assignment3.py, not assignment3-2.py.",)


@pytest.mark.parametrize(
    "files",
    [
        {"assignment3.py": WORK, "assignment3.ipynb": notebook(OTHER)},
        {"assignment3 (1).py": WORK, "assignment3 (2).py": OTHER},
        {"a/assignment3.py": WORK, "b/assignment3.py": OTHER},
        {"one.py": WORK, "two.py": OTHER},
    ],
)
def test_two_candidates_are_both_listed(submit, files):
    status, message = refusal(submit, files)
    assert status == "load_error"
    assert all(name in message for name in files)


def test_nothing_to_grade_is_missing(submit):
    status, message = refusal(submit, {"notes.py": "# def bfs(problem, trace):\n"})
    assert status == "missing"
    assert "assignment3.py" in message
    assert refusal(submit, {}, "absent.py")[0] == "missing"


@pytest.mark.skipif(os.name == "nt", reason="links and pipes are POSIX")
def test_links_and_pipes_are_not_opened(submit, tmp_path):
    submit({"alice/assignment3.py": WORK, "bob/main.py": "import stolen, pipe, pal.assignment3"})
    bob = tmp_path / "bob"
    for link in ("assignment3.py", "stolen.py"):
        (bob / link).symlink_to(tmp_path / "alice/assignment3.py")
    (bob / "pal").symlink_to(tmp_path / "alice")
    os.mkfifo(bob / "pipe.py")
    assert refusal(submit, {}, "bob")[0] == "missing"
    assert (
        submit({"bob/assignment3-1.py": "import stolen, pipe, pal.assignment3"}, "bob").helpers
        == {}
    )


def test_the_search_is_bounded(submit, monkeypatch):
    monkeypatch.setattr(finding, "MAX_ENTRIES", 5)
    assert "too much" in refusal(submit, {f"data/{n}.txt": "" for n in range(6)})[1]
    assert answer(submit({"assignment3.py": WORK})) == "mine"


@pytest.mark.parametrize(
    "data",
    [
        WORK.replace("mine", "表").encode("utf-8-sig"),
        WORK.replace("mine", "表").replace("\n", "\r\n").encode(),
        WORK.replace("mine", "表").replace("\n", "\r").encode(),
        WORK.replace("mine", "表").encode("utf-16"),
        WORK.replace("mine", "表").encode("gbk"),
        ("# -*- coding: gbk -*-\n" + WORK.replace("mine", "表")).encode("gbk"),
        ("# -*- coding: gbk -*-\n" + WORK.replace("mine", "表")).encode(),
        ("# -*- coding: utf-8 -*-\n" + WORK.replace("mine", "表")).encode("gbk"),
        ("# coding: punycode\n" + WORK.replace("mine", "表")).encode(),
    ],
)
def test_scripts_as_editors_save_them(submit, data):
    assert answer(submit({"assignment3.py": data})) == "表"


def test_a_script_past_the_limit_is_refused(submit):
    status, message = refusal(submit, {"assignment3.py": b"#" * (reading.MAX_CODE_BYTES + 1)})
    assert status == "load_error"
    assert "1 MB" in message


@pytest.mark.parametrize(
    "unit",
    ["(", "-", "'", '"""\\', "1+", " ", "a = ", "%%time\n", "#\n", ":from ", "import a.", "\0"],
)
def test_hostile_source_is_only_passed_on(submit, unit):
    source = unit * (100_000 // len(unit)) + "\nimport x"
    assert submit({"a.py": source}, "a.py").chunks[0].source == source.replace("%%time", "pass")
    assert len(submit({"a.ipynb": notebook(source)}, "a.ipynb").chunks) == 1


V3 = {"nbformat": 3, "worksheets": [{"cells": [{"cell_type": "code", "input": [WORK]}]}]}


@pytest.mark.parametrize(
    "content",
    [
        notebook(WORK).encode("utf-8-sig"),
        notebook({"cell_type": "code", "id": "not allowed in 4.4", "source": WORK}),
        notebook({"cell_type": "markdown", "outputs": [], "source": OTHER}, WORK),
        notebook({"cell_type": "code", "source": None}, WORK, nbformat_minor=5),
        notebook({"cell_type": "code", "source": WORK, "outputs": [{"text": "x" * 2**21}]}),
        notebook(OTHER, "%%time\n" + WORK, "%%bash\necho (", "%matplotlib inline\n!ls\nbfs?"),
        notebook(SKELETON, "%%writefile search.py\n" + WORK),
        notebook(WORK, "%%writefile old.py\n" + OTHER),
        json.dumps({"cells": [{"cell_type": "code", "source": WORK}]}),
        json.dumps(V3),
    ],
    ids=range(10),
)
def test_notebooks_as_editors_save_them(submit, content):
    assert answer(submit({"assignment3.ipynb": content})) == "mine"


def test_cells_are_numbered_as_an_editor_shows_them(submit):
    content = notebook({"cell_type": "markdown", "source": "Hi"}, "x = 1", "%%time\ny = 2")
    chunks = submit({"assignment3.ipynb": content}).chunks
    assert [(chunk.cell, chunk.source) for chunk in chunks] == [(2, "x = 1"), (3, "\ny = 2")]


@pytest.mark.parametrize(
    "content",
    [
        "",
        "<html>",
        "[]",
        "{}",
        "3",
        '{"cells": 3}',
        '{"cells": [3]}',
        '{"cells": [{"cell_type": "code", "source": [3]}]}',
        "[" * 100_000,
        "[]," * (reading.MAX_NOTEBOOK_BRACKETS + 1),
        notebook("#" * reading.MAX_CODE_BYTES),
    ],
    ids=range(11),
)
def test_a_broken_notebook_is_a_load_error(submit, content):
    status, message = refusal(submit, {"assignment3.ipynb": content})
    assert status == "load_error"
    assert message.startswith("assignment3.ipynb")


def test_helpers_are_what_is_imported_transitively(submit):
    wanted = {
        "a.py": "def f():\n    from tools.queues import (\n        Fifo as F,  # ours\n    )\n",
        "b.py": "import a",
        "tools/__init__.py": "from . import stacks",
        "tools/stacks.py": "",
        "tools/queues.py": "from .deep.node import *",
        "tools/deep/node.py": "from ..base import Base",
        "tools/base.py": "",
    }
    unwanted = ["c.py", "tools/unused.py", "reference/bfs.py", "grader/__init__.py", "conftest.py"]
    main = "import os, a as c\ntry: import b\nexcept: 'import c'\nimport reference.bfs, grader\n"
    submission = submit({"assignment3.py": main} | wanted | dict.fromkeys(unwanted, ""))
    assert submission.helpers == {name: text.encode() for name, text in wanted.items()}


def test_written_files_are_helpers_but_never_leave_the_folder(submit):
    cells = [
        "%%writefile ./h.py\nA = 1",
        "%%file -a h.py\nB = 2",
        "%%writefile ../x.py\n",
        "import h, x",
    ]
    helpers = submit({"assignment3.ipynb": notebook(*cells), "h.py": "stale"}).helpers
    assert {name: data.split() for name, data in helpers.items()} == {
        "h.py": b"A = 1 B = 2".split()
    }


def test_a_classmates_file_is_not_a_helper(submit):
    submission = submit({"alice.py": WORK, "bob.py": "from alice import bfs"}, "bob.py")
    assert submission.helpers == {}
    assert "alice.py" in submission.warnings[0]
    own = submit({"assignment3.py": "from alice import bfs"}, "assignment3.py")
    assert list(own.helpers) == ["alice.py"]


def test_too_many_helpers_are_refused(submit):
    chain = {f"m{n}.py": f"import m{n + 1}" for n in range(101)}
    assert "100 files" in refusal(submit, chain | {"assignment3.py": "import m0"})[1]
