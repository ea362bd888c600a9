"""Bytes become text in one place, by a list of encodings that a course can change."""

import os

import pytest
from support import grader_for, reference_source, run_grade

from grader.batch import job
from grader.course.course import Course
from grader.course.staff import read_module
from grader.errors import KitError
from grader.keys.cache import key_for
from grader.messages import use_language
from grader.release.kit import released_kit
from grader.text import decode, use_encodings

RIGHT = reference_source("bfs")
# These two letters are neither UTF-8 nor a Chinese word, and a name that is misread is an error.
RUSSIAN = f"{RIGHT}\nя = ё = 1\n".encode("cp1251")


@pytest.fixture(autouse=True)
def no_course_lingers():
    yield
    use_encodings(())


def course(folder, text):
    (folder / "course.toml").write_text(f"version = 1\n{text}", encoding="utf-8")
    return Course.read(folder)


@pytest.mark.parametrize(
    ("word", "encoding"),
    [
        *((word, "gbk") for word in ("病假", "事假", "张三", "陈静")),
        *((word, "cp1252") for word in ("José", "Müller", "it’s")),
        *(("病假", encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32")),
    ],
)
def test_one_short_word_in_a_table(word, encoding):
    table = f"student,extension,comment\r\n20260001,2,{word}\r\n"
    assert decode(table.encode(encoding)) == table


def test_in_chinese_a_word_amid_english_is_chinese():
    table = "student,score,comment,assignment\nann,40,病假,Assignment 3\nbob,41,,the midterm\n"
    use_language("zh")
    try:
        assert decode(table.encode("gbk")) == table
    finally:
        use_language("en")


def test_a_given_encoding_yields_only_to_a_mark():
    assert decode("谢伟".encode("gbk"), "gbk") == "谢伟"  # these bytes are valid UTF-8 too
    assert decode("谢伟".encode("utf-8-sig"), "gbk") == "谢伟"


@pytest.mark.parametrize(
    "files",
    [
        {"assignment3.py": f"{RIGHT}\n队列 = []  # 先进先出\n".encode("gbk")},
        {"assignment3.py": f"{RIGHT}\n# José’s\n".encode("cp1252")},
        {
            "assignment3.py": b"from mine import bfs",
            "mine.py": f"# coding=gbk\n{RIGHT}\n队列 = []\n".encode("gbk"),
        },
    ],
    ids=["gbk", "cp1252", "helper"],
)
def test_an_encoding_costs_nothing(tmp_path, files):
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    document = grader_for("assignment3").grade(tmp_path / "assignment3.py").document
    assert (document["score"], document["warnings"]) == (100, [])


def test_course_settings_in_gbk(tmp_path):
    (tmp_path / "course.toml").write_bytes('version = 1\npackages = ["病假"]'.encode("gbk"))
    assert Course.read(tmp_path).settings["packages"] == ["病假"]


def test_an_unknown_encoding_is_named(tmp_path):
    with pytest.raises(KitError, match=r"course\.toml: encodings: 'ansi' is not a known encoding"):
        course(tmp_path, 'encodings = ["gbk", "ansi"]')


def test_the_list_reaches_a_worker(tmp_path):
    grader = grader_for("assignment3")
    russian = course(tmp_path, 'encodings = ["cp1251"]')
    kit = job.pack_kit(russian, grader.assignment, grader.key, [], None)
    use_encodings(())
    files = job.unpack(job.Job(kit, tmp_path / "worker")(job.pack({"assignment3.py": RUSSIAN})))
    assert "я = ё = 1" in files["source/assignment3.py"].decode()


@pytest.mark.lengthy
def test_the_list_reaches_a_released_copy(tmp_path):
    russian = course(tmp_path, 'encodings = ["cp1251"]')
    kit = released_kit(russian, [russian.assignment("assignment3")], "practice")
    copy = tmp_path / "copy"
    for name, data in (kit | {"a.py": RUSSIAN}).items():
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).write_bytes(data)
    done = run_grade("assignment3", "a.py", cwd=copy, env=os.environ | {"PYTHONPATH": str(copy)})
    assert done.returncode == 0, done.stdout + done.stderr


def authored(folder, options, name, text, encoding):
    """`grade new own`, with the text put at the start of one file, which is saved so."""
    run_grade("new", "own", *options, cwd=folder)
    file = folder / "assignments" / "own" / name
    file.write_bytes((text + file.read_text(encoding="utf-8")).encode(encoding))
    return Course.read(folder)


@pytest.mark.parametrize("encoding", ["gbk", "utf-8-sig", "utf-16"])
def test_a_handout_as_notepad_saves_it(tmp_path, encoding):
    own = authored(tmp_path, ["--search", "bfs"], "handout.md", "# 传教士与野人\r\n", encoding)
    assert own.assignment("own").handout().startswith("# 传教士与野人\n")


@pytest.mark.parametrize(
    ("line", "word", "encoding"),
    [
        ("", "过河", "gbk"),
        ("", "过河", "utf-16"),
        ("# -*- coding: big5 -*-\n", "過河", "big5"),
        ("#!/usr/bin/env python\n# coding=latin-1\n", "rivière", "latin-1"),
    ],
)
def test_staffs_python_keeps_its_words(tmp_path, line, word, encoding):
    code = f"{line}import dataclasses\n@dataclasses.dataclass\nclass Move: name: 'str' = '{word}'"
    (file := tmp_path / "cases.py").write_bytes(code.encode(encoding))
    assert read_module(file)["Move"]().name == word


@pytest.mark.lengthy
@pytest.mark.parametrize(
    "name", ["reference.py", "driver.py", "cases.py", "misconceptions.py", "skeleton.py"]
)
def test_an_assignment_with_a_file_in_gbk_is_released(tmp_path, name):
    own = authored(tmp_path, [], name, "'说明：先进先出'\n", "gbk")
    assert "assignments/own/key.json" in released_kit(own, [own.assignment("own")], "practice")


@pytest.mark.lengthy
def test_a_suite_with_a_coding_line_is_released(tmp_path):
    own = authored(tmp_path, [], "test_suite.py", "# coding: latin-1\nété = 1\n", "latin-1")
    assert "assignments/own/key.json" in released_kit(own, [own.assignment("own")], "practice")


def test_a_dataclass_finds_its_own_file_after_another_was_read(tmp_path):
    (tmp_path / "reference.py").write_text("", encoding="utf-8")
    (file := tmp_path / "cases.py").write_text(
        "from dataclasses import dataclass\nfrom typing import ClassVar\n"
        "from grader.authoring import load_reference\nload_reference(__file__)\n"
        "@dataclass\nclass Move:\n    cost: 'ClassVar[int]' = 1\n    name: str\n",
        encoding="utf-8",
    )
    assert read_module(file)["Move"]("left").name == "left"


def test_a_suite_that_pytest_could_not_import_is_named(tmp_path):
    own = authored(tmp_path, [], "test_suite.py", "'说明：先进先出'\n", "gbk")
    with pytest.raises(KitError, match=r"test_suite\.py, line 1: .*'utf-8' codec can't decode"):
        key_for(own.assignment("own"))
