"""One student's work, as students really hand it in."""

import io
import json
import struct
import tarfile
import zlib

import py7zr
import pytest
from batch_support import RIGHT, STACK, batch, gradebook, scores, write, zipped
from support import grader_for

from grader.submission.archives import gathering


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": it} for it in cells]})


def tarred(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, text in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(text.encode())
            archive.addfile(info, io.BytesIO(text.encode()))
    return packed.getvalue()


def seven_zipped(files, **options):
    packed = io.BytesIO()
    with py7zr.SevenZipFile(packed, "w", **options) as archive:
        for name, text in files.items():
            archive.writestr(text, name)
    return packed.getvalue()


def rarred(files):
    """RAR 4, stored, with names in GBK. No free program writes the format."""

    def block(kind, flags, body=b""):
        header = struct.pack("<BHH", kind, flags, 7 + len(body)) + body
        return struct.pack("<H", zlib.crc32(header) & 0xFFFF) + header

    packed = b"Rar!\x1a\x07\x00" + block(0x73, 0, bytes(6))
    for name, text in files.items():
        data, raw = text.encode(), name.replace("/", "\\").encode("gbk")
        fields = len(data), len(data), 2, zlib.crc32(data), 0x5D410000, 20, 0x30, len(raw), 0x20
        packed += block(0x74, 0x8000, struct.pack("<IIBIIBBHI", *fields) + raw) + data
    return packed + block(0x7B, 0x4000)


PACKERS = {"zip": zipped, "tar.gz": tarred, "7z": seven_zipped, "rar": rarred}


@pytest.fixture
def grade(tmp_path):
    return lambda files, name="": (
        grader_for("assignment3").grade(write(tmp_path, files) / name).document
    )


def concerns(document):
    return [(it["id"], it["subject"]) for it in document["concerns"]]


@pytest.mark.parametrize("kind", PACKERS)
def test_an_archive_of_one_student(grade, kind):
    work = {
        "作业/报告.txt": "",
        "作业/assignment3.py": "from mine import bfs",
        "作业/mine.py": RIGHT,
    }
    assert grade({f"张三.{kind}": PACKERS[kind](work)}, f"张三.{kind}")["score"] == 100
    assert grade({})["score"] == 100


@pytest.mark.parametrize("kind", PACKERS)
def test_archives_of_a_class(tmp_path, kind):
    work = {"20260001张三/assignment3.py": RIGHT, "20260002李四/assignment3.py": RIGHT}
    batch(write(tmp_path / f"全班.{kind}", PACKERS[kind](work)), tmp_path / "out", "--jobs", 1)
    assert scores(tmp_path / "out") == {"20260001张三": "100", "20260002李四": "100"}


def test_a_rar_that_was_renamed(grade):
    assert grade({"work.zip": rarred({"assignment3.py": RIGHT})})["score"] == 100


@pytest.mark.parametrize("kind", ["tar.gz", "7z", "rar"])
def test_the_limits_hold_in_every_format(grade, monkeypatch, kind):
    monkeypatch.setattr(gathering, "MAX_UNPACKED", 2**20)
    document = grade({f"a.{kind}": PACKERS[kind]({"assignment3.py": RIGHT, "b": " " * 2**21})})
    assert (document["status"], concerns(document)) == ("load_error", [("unopened", f"a.{kind}")])
    assert "passes 1 MB" in document["message"]


def test_a_password_is_named(grade):
    packed = seven_zipped({"assignment3.py": RIGHT}, password="secret")
    assert "needs a password" in grade({"a.7z": packed})["message"]


def test_a_path_in_an_archive_cannot_leave_its_folder(grade, tmp_path):
    outside = tmp_path / "outside.py"
    assert grade({"a.tgz": tarred({str(outside): "", "../assignment3.py": RIGHT})})["score"] == 100
    assert not outside.exists()


SHOWING = RIGHT.replace("    while", "    display(problem.start)\n    while", 1)
EXPORT = "#!/usr/bin/env python\n# In[1]:\n\nget_ipython().system('ls')\n{}\n# In[ ]:\n"


@pytest.mark.parametrize(
    "files",
    [
        {"assignment3.ipynb": notebook(SHOWING)},
        {"assignment3.ipynb": notebook(f"import asyncio\nawait asyncio.sleep(0.01)\n{RIGHT}")},
        {"assignment3.ipynb": notebook("!ls", RIGHT), "assignment3.py": EXPORT.format(RIGHT)},
        {"assignment3.py": f"get_ipython().run_cell_magic('time', '', {RIGHT!r})"},
        {"assignment3.py": f'%matplotlib inline\nnote = """\n!not a magic\n"""\n{RIGHT}'},
    ],
    ids=["display", "await", "export", "timed export", "script with magics"],
)
def test_what_runs_in_a_notebook_is_graded(grade, files):
    document = grade(files)
    assert (document["score"], document["warnings"]) == (100, [])


def test_an_install_line_is_skipped_with_a_warning(grade):
    document = grade({"assignment3.py": f"!pip install tqdm\n{RIGHT}"})
    assert document["score"] == 100
    assert document["warnings"][0].endswith("was skipped: !pip install tqdm")


def test_a_notebook_wins_over_its_older_export(grade):
    document = grade({"assignment3.ipynb": notebook(RIGHT), "assignment3.py": EXPORT.format(STACK)})
    assert (document["score"], concerns(document)) == (100, [("passed-over", "assignment3.py")])


def test_a_skipped_cell_is_named(grade):
    document = grade({"assignment3.ipynb": notebook("%%html\n<b>", f"%%cython\n{RIGHT}")})
    assert concerns(document) == [("skipped-cell", "2")]
    assert document["message"].startswith(
        "Cell 2 defines bfs, but was skipped: it begins with %%cy"
    )


@pytest.mark.parametrize(("wide", "plain"), ["，,", "（(", "：:", '“"', "。.", "【["])
def test_full_width_punctuation_is_shown(grade, wide, plain):
    message = grade({"assignment3.py": f"{RIGHT}\nx = 1 {wide}\n"})["message"]
    assert f"{wide} is full-width punctuation" in message
    assert message.endswith(f"type {plain}")


def test_newer_syntax_names_the_python_that_graded(grade):
    document = grade({"assignment3.py": f"{RIGHT}\ntype Node[T] = ?\n"})
    assert concerns(document)[0][0] == "newer-python"
    assert "graded with Python 3." in document["message"]


def test_a_low_mark_that_may_not_be_the_students_fault_needs_a_person(tmp_path):
    lazy = RIGHT.replace("    while", "    import no_such_package\n    while", 1)
    work = {
        "ann/assignment3.py": lazy,
        "bob": {"assignment3.py": STACK, "assignment3-Copy1.py": RIGHT},
        "cat": {"assignment3.py": STACK, "final.zip": b"PK damaged"},
        "dan/assignment3.py": f"import no_such_package\n{RIGHT}",
    }
    said = batch(write(tmp_path / "in", work), tmp_path / "out").partition("Needs a person")[2]
    assert "ann: The code imports no_such_package" in said
    assert "bob: Graded assignment3.py, not assignment3-Copy1.py" in said
    assert "cat: final.zip cannot be read" in said
    assert "dan" not in said and gradebook(tmp_path / "out")["dan"]["score"] == "100"
